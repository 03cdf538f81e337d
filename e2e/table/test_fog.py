"""An evening under fog, from importing the map."""

import base64
import io
import json
import re

from PIL import Image
from playwright.sync_api import expect

from e2e.pages.library_editor import Author
from e2e.pages.tactics_board import Tile, await_lit, unit, where
from e2e.support.harness import PHONE
from tests.webapp.files.kit import uvtt

# Three rooms in a row, each six tiles across, with a door between each two. Only the last has any blue in it.
WALLS = [[(x, top), (x, bottom)] for x in (6, 12) for top, bottom in ((0, 2), (3, 6))]
DOORS = [((x, 2), (x, 3), True) for x in (6, 12)]
LIGHTS = [{"position": {"x": x, "y": 3}, "range": 6} for x in (3, 9, 15.137)]
ENEMIES = {"Cellar Rat": ("Rats", (6.5, 2.5)), "Gloomjaw": ("Lair", (16.5, 4.5))}


def cellar():
    picture, file = Image.new("RGB", (360, 120), (200, 120, 0)), io.BytesIO()
    picture.paste((0, 0, 255), (245, 0, 360, 120))
    picture.save(file, "PNG")
    document = uvtt(WALLS, DOORS, size=(18, 6), lights=LIGHTS) | {"image": base64.b64encode(file.getvalue()).decode()}
    return json.dumps(document).encode()


def prepared(server, gm):
    """Two clans of one unit start in the first room, and the GM's has a group in each of the others."""
    author = Author(gm, server, "Grid Tactics")
    author.upload("cellar.dd2vtt", cellar())
    expect(author.page.locator("#map-preview")).to_contain_text("3 lights", timeout=60_000)
    gm.button("Add it to my library").click()
    gm.button("Make a scenario on it").click()
    author.open("Blue clan")
    author.add("unit", "Cutpurse")
    author.done()
    author.add("clan", "")
    author.at("New clan")
    author.fill(Name="Green clan", Team=1)
    author.add("unit", "Bulwark")
    author.done()
    author.open("Orange clan")
    for name, (group, _place) in ENEMIES.items():
        author.add("unit", "")
        author.fill(Name=name, Waits_in_the_group=group)
        author.done()
    author.done()
    author.open("cellar")
    author.tool("Place a unit")
    author.tap((2.5, 2.5), *(place for _group, place in ENEMIES.values()), (2.5, 4.5))
    author.tool("Lock a door")
    author.tap((12, 2.5))
    author.tool("Uncover")
    author.drag((6.5, 4.5), (7.5, 5.5))
    author.done()
    return author.start()


def walk(player, name, *tile):
    """By dragging, which is the same for a mouse and a finger."""
    start = map(int, unit(player, name).get_attribute("data-tile").split(","))
    player.page.mouse.move(*where(player, start))
    player.page.mouse.down()
    player.page.mouse.move(*where(player, tile), steps=4)
    await_lit(player, "reach", f"{tile[0]},{tile[1]}")
    player.page.mouse.up()
    expect(unit(player, name)).to_have_attribute("data-tile", f"{tile[0]},{tile[1]}")


def known_rows(player):
    return json.loads(player.page.locator("#terrain-0-0").get_attribute("data-json"))["kinds"]


def has_blue(reply):
    """Even under transparent pixels, where the encoder leaves shades of its own."""
    pixels = Image.open(io.BytesIO(reply[reply.index(b"RIFF") :])).convert("RGBA")
    return pixels.getchannel("B").getextrema()[1] > 200


def test_two_players_explore_an_imported_map_and_hear_nothing_of_the_room_that_they_never_enter(server, person):
    gm = prepared(server, person())
    invite = gm.link("Invite link")
    ana, tom = person().join(invite, "Ana", "Blue clan"), person(**PHONE).join(invite, "Tom", "Green clan")
    heard = ana.overhear(), tom.overhear()
    expect(tom.banner).to_contain_text("Explore:")

    assert known_rows(ana)[5].startswith("........?")

    walk(ana, "Cutpurse", 4, 1)
    walk(tom, "Bulwark", 5, 2)
    tom.button("Open this door").tap()
    expect(ana.page.locator("#announcer")).to_contain_text("Cellar Rat")
    expect(tom.banner).to_contain_text("Enemy in sight")
    gm.send(gm.button("Start the fight", gm.banner))
    expect(tom.banner).not_to_contain_text("Enemy in sight")

    gm.set_number("Cellar Rat", "HP", 1)
    gm.screen(False)
    fight(gm, tom)
    expect(tom.banner).to_contain_text("Explore:")

    gm.page.get_by_title("Fog and walls").click()
    gm.button("Add", gm.page.get_by_role("group", name="Lights")).click()
    gm.send(Tile(gm, 15, 5))
    expect(gm.page.locator('[data-mark="light"]')).to_have_count(4)
    tom.button("Fit the map").click()
    walk(tom, "Bulwark", 11, 2)
    tom.button("Open this door").tap()
    expect(ana.page.locator('[data-mark="locked"]')).to_be_attached()

    picture = json.loads(gm.page.locator("#terrain").get_attribute("data-json"))["backdrop"]["picture"]
    for traffic in heard:
        everything, pieces = b"".join(traffic), [reply for reply in traffic if b"RIFF" in reply]
        assert b"Cellar Rat" in everything
        assert not re.search(rb"(?i)gloomjaw|\bLair\b|15\.137|" + picture.encode(), everything)
        assert len(pieces) >= 2
        assert not any(map(has_blue, pieces))


def fight(gm, tom):
    """Tom attacks the rat on each of his turns. The GM passes everyone else's, and takes each suggested answer."""
    for _ in range(40):
        tom.catch_up(gm.seq)
        if "Explore:" in tom.banner.inner_text():
            return
        question, attack = (
            gm.dock.locator(".question .primary"),
            tom.dock.locator('[data-offer$=".attack"]:not(.closed)'),
        )
        if question.count():
            gm.send(question.first)
        elif attack.is_visible():
            tom.act("Attack")
            gm.reach(tom.seq)
        else:
            if (for_players := gm.dock.get_by_label("Act for a player")).is_visible():
                for_players.check()
            gm.send(gm.button(re.compile("^(Wait|End turn)$"), gm.dock).first)
