"""Exploring an imported map under fog."""

import json
import re

from playwright.sync_api import expect

from e2e.pages import confrontation_board as board
from e2e.pages.library_editor import Author
from e2e.support.harness import PHONE
from tests.webapp.files.kit import uvtt

# Three rooms in a row, each 20 cm across, with a door between each two from 7.5 to 12.5 cm down.
WALLS = [[(x, top), (x, bottom)] for x in (8, 16) for top, bottom in ((0, 3), (5, 8))]
DOORS = [((x, 3), (x, 5), True) for x in (8, 16)]


def prepared(server, gm):
    author = Author(gm, server, "Confrontation 3")
    cellar = uvtt(WALLS, DOORS, size=(24, 8), image=True, lights=[{"position": {"x": 12, "y": 4}, "range": 6}])
    author.upload("cellar.dd2vtt", json.dumps(cellar | {"environment": {"ambient_light": "ff101010"}}).encode())
    gm.button("Add it to my library").click()
    gm.button("Make a scenario on it").click()
    author.open("First army")
    author.add("card", "Captain Orsolya")
    author.done()
    author.open("Second army")
    for name, group in (("Croaker", "Sentries"), ("Mire Troll", "Lair")):
        author.add("card", name)
        author.open(name)
        author.fill(Waits_in_the_group=group)
        author.done()
    author.done()
    author.open("cellar")
    author.tool("Place a card")
    author.tap((10, 10), (32, 10), (52, 10))
    return author.start()


def test_a_player_on_a_phone_explores_opens_a_door_and_hears_nothing_of_the_last_room(server, person):
    gm = prepared(server, person())
    ana = person(**PHONE).join(gm.link("Invite link"), "Ana", "First army")
    heard = ana.overhear()
    expect(ana.banner).not_to_contain_text("Explore:")
    ana.send(re.compile("^Deploy all"))
    expect(ana.banner).to_contain_text("Explore:")
    board.drag(ana, "Captain Orsolya", (18, 10))
    ana.button("Open this door").tap()
    expect(ana.banner).to_contain_text("Enemy in sight")
    gm.send(gm.button("Start the fight", gm.banner))
    expect(ana.log).to_contain_text("Round 1")
    everything = b"".join(heard)
    assert b"Croaker" in everything
    assert not re.search(rb"(?i)mire.troll|\bLair\b", everything)
