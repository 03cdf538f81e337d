"""Scouts, barricades, mines, infiltration, artillery and a shooter's abilities, by pointing."""

import io
import re

import pytest
from playwright.sync_api import expect

from e2e.pages.confrontation_board import badges, click, drag, figure, place_of
from e2e.pages.library_editor import Author
from e2e.support.harness import PHONE
from tests.engine.confrontation.kit import BOW
from tests.engine.confrontation.prepared import gun, scenario, troop
from webapp.files import packages

RED = [
    gun("Mortar", "heavy", zone=True, move=0, at=(15, 30), id="mortar"),
    troop("Loader", "minelayer", serves="Mortar", aim=3, id="loader"),
    troop("Ranger", "scout", ("sapper", 1), at=(10, 10), character=True, id="ranger", **BOW),
]
BLUE = [troop("Stalker", ("infiltration", 10), count=2, at=(100, 30), id="stalker")]


def start(person, server):
    file = io.BytesIO()
    battle = scenario(RED, BLUE, options={"bases": "square"})
    packages.write(file, packages.content_document("scenario", "confrontation", battle), (), bytes)
    author = Author(person, server, "Confrontation")
    author.upload("prepared.fraytable", file.getvalue())
    person.button("Add it to my library").click()
    return author.start()


def play_card(gm, name):
    """The GM plays both sides. Every other card does nothing."""
    for _ in range(20):
        if "lit" in figure(gm, name).get_attribute("class").split():
            return
        gm.send(gm.button(re.compile("^(Seal the order|We start|Play |End the turn)")).first)
    raise AssertionError(f"{name} never came up")


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desk", "phone"])
def test_an_army_prepares_its_ground_and_fires(server, person, device):
    gm = start(person(**device), server)
    gm.tab("Board" if device else "Log")
    drag(gm, "Ranger", (65, 12))
    drag(gm, "Barricade", (22, 45))
    click(gm, "Loader")
    gm.compose("Lay the trap")
    click(gm, (33, 34))
    expect(gm.page.locator("#under .ring.area")).to_have_attribute("cx", re.compile(r"^3[23]"))
    gm.confirm()
    expect(gm.page.locator(".mine")).to_have_text(["Trap", "Decoy"])
    gm.send("Deploy all of Red")
    gm.send("Deploy all of Blue")

    expect(badges(gm, "Ranger")).to_contain_text("In hiding")
    drag(gm, "Stalker 1", (92, 30))
    assert place_of(gm, "Stalker 1")[0] == pytest.approx(92, abs=1)
    gm.send("Leave them where they are")

    play_card(gm, "Loader")
    gm.compose("Fire", "Mortar")
    expect(gm.page.locator("#under .shot")).to_have_count(1)
    gm.button("Fit the table").click()
    click(gm, (96, 35))
    expect(gm.page.locator("#under .ring.area")).to_have_attribute("cx", re.compile(r"^9[56]"))
    expect(gm.composer).to_contain_text("to wound or kill Stalker 1")
    gm.confirm()
    expect(gm.log).to_contain_text(re.compile(r"Loader shoots at \(96, 35\)"))

    play_card(gm, "Ranger")
    gm.compose("Fire")
    expect(gm.composer).to_contain_text("to wound or kill with Bull’s-eye")
    gm.choose("Abilities", "Rapid Reloading")
    expect(gm.composer).to_contain_text("2 shots left")
    gm.confirm()
    gm.act("Fire")
    expect(gm.log).to_contain_text("Ranger is no longer in hiding")
