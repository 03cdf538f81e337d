"""axe finds nothing serious or critical on any page, dark or light."""

import json
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from e2e.confrontation import test_exploring as exploring
from e2e.pages import confrontation_board
from e2e.pages.library_editor import Author
from e2e.pages.open_board import OpenTable
from e2e.support.harness import LAPTOP, PHONE
from e2e.table.test_computer import GAMES, against_the_computer, make_a_move
from tests.engine.confrontation.editor.lists import ENGLISH
from tests.soaks import sized
from tests.webapp.files.kit import uvtt

AXE = Axe().axe_script
RUN = """async ([part, options]) =>
  (await axe.run(part ?? document, { ...options, resultTypes: ["violations"] })).violations"""
# axe minds only the ids that a label refers to, but a push finds each region by its id.
REPEATED_IDS = """() => [...document.querySelectorAll("[id]")]
  .filter((each) => document.getElementById(each.id) !== each).map(({ id }) => id)"""
# Only colours differ between the schemes, so a short run tries only the rules about colour a second time.
SCHEMES = {"dark": sized(short={"runOnly": ["color-contrast", "link-in-text-block"]}, long={}), "light": {}}


@pytest.fixture
def reader(person):
    # axe is injected as a script, which the CSP would refuse.
    return lambda **device: person(**(device or LAPTOP), bypass_csp=True, reduced_motion="reduce")


@pytest.fixture
def check():
    found = []

    def check(player, url=None, *, changed=None):
        """`changed` selects all that is new since the last check, and a short run looks no further."""
        part = sized(short=changed, long=None)
        if url:
            player.page.goto(url)
        if not player.page.evaluate("() => 'axe' in window"):
            player.page.evaluate(AXE)
        found.extend((player.page.url, "repeated id", each) for each in player.page.evaluate(REPEATED_IDS))
        for scheme, options in SCHEMES.items():
            player.page.emulate_media(color_scheme=scheme)
            for each in player.page.evaluate(RUN, [part, options]):
                if each["impact"] in ("serious", "critical"):
                    found.extend(
                        (player.page.url, scheme, each["id"], node["html"][:200]) for node in each["nodes"][:2]
                    )

    yield check
    assert not found, "\n".join(map(str, found))


def test_the_scenes(server, reader, check):
    gm = reader()
    gm.page.goto(server.url)
    gm.button("Run The Late Spring as its GM").click()
    panel = gm.live().campaign("Scenes")
    for button, drawn in (("Arrange", "[draggable]"), ("Wolves in the Coal Yard", "#run"), ("← All scenes", "li")):
        gm.button(button).click()
        expect(panel.locator(drawn).first).to_be_visible()
        check(gm, changed="#campaign")
    gm.button("New map").click()
    file = {"name": "Cellar.dd2vtt", "mimeType": "application/json", "buffer": json.dumps(uvtt(image=True)).encode()}
    panel.get_by_label("Import a Universal VTT file").set_input_files(file)
    gm.button("Show Cellar").click()
    expect(gm.page.locator("body")).to_have_attribute("data-layout", "map")
    gm.live().button("Close the campaign").click()
    check(gm)


@pytest.mark.parametrize("game", GAMES)
def test_every_view_of_a_table(server, reader, check, game):
    gm = reader()
    gm.page.goto(server.url)
    if game == "Confrontation 3":
        gm.page.get_by_label("I am the GM").check()
    gm.button(f"Start {GAMES[game]}").click()
    invite, display = gm.live().link("Invite link"), gm.link("Display link")
    check(gm)
    for _ in range(7):
        make_a_move(gm)
    for tab in ("Log", "Sheet", "Orders", "Rules", "GM"):
        gm.tab(tab)
        expect(gm.page.locator("[data-panel]:visible h2, .entry:visible, #game-tools:visible").first).to_be_visible()
        check(gm, changed=None if tab == "Log" else ".side")
    gm.write_page("A letter", "Come **alone** to [[A letter]].\n:::gm\nIt is a trap.\n:::", folder="Post")
    check(gm, changed="#campaign")
    gm.button("Edit", gm.page.get_by_role("article")).click()
    expect(gm.page.locator(".preview .gm-part")).to_be_visible()
    check(gm, changed="#campaign")
    expect(gm.screen().locator(".combatant").first).to_be_visible()
    check(gm)
    table = gm.page.url.removesuffix("/gm")
    for address in (f"{table}/replay-gm", f"{table}/dice", display):
        check(gm, address)

    phone = reader(**PHONE)
    check(phone, invite)
    phone.page.get_by_label("Your name").fill("Ana")
    phone.button("Join the table").click()
    check(phone.live())
    check(phone, f"{table}/handouts")


def test_forms_questions_and_dialogs(server, reader, check):
    player = against_the_computer(server, reader(), "Anima Prime")
    player.compose("Maneuver")
    check(player)
    player.send("Roll now")
    check(player)
    for key in "?w":
        player.page.keyboard.press(key)
        expect(player.page.get_by_role("dialog")).to_be_visible()
        check(player, changed="dialog[open]")
        player.page.keyboard.press("Escape")
    against_the_computer(server, player, "Grid Tactics").compose("Move")
    check(player)

    ana, tom = confrontation_board.begin(server, reader)
    confrontation_board.deploy(ana, tom)
    check(ana)
    for each in (ana, tom):
        each.send("Seal the order")
    for _ in range(200):
        if (mover := confrontation_board.awaited(ana, tom)).button("Place the dice").count():
            break
        charge = mover.dock.locator(".move:not(.closed):visible", has_text="Charge")
        move = mover.dock.locator(".move:not(.closed):visible", has_text="Move")
        mover.act("Charge" if charge.count() else "Move") if charge.count() or move.count() else make_a_move(mover)
    expect(mover.button("Place the dice")).to_be_visible()
    check(mover)


def test_the_banners_of_exploring(server, reader, check):
    gm = exploring.prepared(server, reader())
    ana = reader().join(gm.link("Invite link"), "Ana", "First army")
    ana.send(re.compile("^Deploy all"))
    gm.send(gm.button("Pause them", gm.banner))
    check(gm, changed="#banner")
    gm.send(gm.button("Let them go on", gm.banner))
    expect(ana.banner).to_contain_text("Explore:")
    confrontation_board.drag(ana, "Captain Orsolya", (18, 10))
    expect(ana.button("Open this door")).to_be_visible()
    check(ana)
    ana.button("Open this door").click()
    expect(gm.button("Start the fight", gm.banner)).to_be_visible()
    check(gm)


def test_the_army_builder(server, reader, check):
    player = reader()
    check(player, f"{server.url}/duel/confrontation")
    player.page.goto(f"{server.url}/library/confrontation/paste")
    player.page.get_by_label("Your cards").fill(ENGLISH.replace("Leap", "Sly").replace("6 x", "7 x"))
    expect(player.page.get_by_label("Army limits")).to_contain_text("419 of 400")
    check(player)
    player.button("Build an army from them").click()
    expect(player.page.locator("#running-total")).to_be_visible()
    check(player)


def test_the_pages_round_the_tables(server, reader, check):
    player = reader()
    game = [f"/rules/{each_game}" for each_game in ("anima", "confrontation", "tactics", "open")]
    for path in ("/", "/odds", "/nowhere", "/join/wrong", "/library", *game, "/balance/anima?scenario=toll-bridge"):
        check(player, server.url + path)
    player.page.get_by_label("Games", exact=True).fill("2")
    player.button("Run the games").click()
    expect(player.page.locator("#state")).to_have_text("Done.", timeout=60_000)
    check(player)
    for each_game, sample in GAMES.items():
        author = Author(player, server, each_game).new("scenario", sample)
        check(player)
        player.page.get_by_role("link", name="Edit ").last.click()
        author.saved()
        check(player)
    check(author.library().person)
    author.upload("cellar.dd2vtt", json.dumps(uvtt([[(3, 0), (3, 1)]], size=(6, 4), image=True)).encode())
    expect(player.button("Add it to my library")).to_be_visible()
    check(player)
    player.button("Add it to my library").click()
    expect(player.page.get_by_label("Columns")).to_have_value("6")
    check(player)


def test_the_open_tables_board_and_its_tools(server, reader, check):
    gm = OpenTable(server, reader, "cellar").gm
    check(gm.person)
    for tool in ("Token", "Area", "Map"):
        gm.tool(tool)
        check(gm.person, changed="#board-tools")
