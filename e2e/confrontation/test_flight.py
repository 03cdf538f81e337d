"""Square bases and altitude on the board."""

import re

import pytest
from playwright.sync_api import expect

from e2e.pages.confrontation_board import badges, click, drag, figure, hold, in_step, place_of, stack, start
from e2e.support.harness import PHONE

LANCES, CINDERS = "The Skyreach Lances", "The Cinder Host"


def hawk_to_act(server, person, **device):
    tom = person()
    tom.page.goto(server.url)
    tom.button("Start Ash Pass").click()
    tom.join(tom.page.url, "Tom", CINDERS)
    ana = person(**device).join(tom.link("Invite link"), "Ana", LANCES)
    for player, army in ((ana, LANCES), (tom, CINDERS)):
        in_step(ana, tom)
        player.send(f"Deploy all of {army}")
    in_step(ana, tom)
    stack(ana, "Storm Hawk")
    stack(tom, "Cinder Bat")
    start(ana, tom)
    ana.send("Play Storm Hawk")
    return ana, tom


@pytest.mark.parametrize("device", [{}, PHONE], ids=["desktop", "phone"])
def test_a_flier_climbs_in_the_move_form(server, person, device):
    ana, tom = hawk_to_act(server, person, **device)
    assert figure(ana, "Lancer 1").locator("rect.base").evaluate(
        "base => [base.width, base.height].map(side => side.baseVal.value)"
    ) == [5, 2.5]
    ana.compose("Move")
    ana.choose("Altitude", "Level 2")
    ana.button("Fit the table").click()
    click(ana, (23, 30))
    expect(ana.composer).to_contain_text("Level 2: the change takes 10 cm")
    ana.confirm()
    in_step(ana, tom)
    # It is over the watchtower.
    assert place_of(tom, "Storm Hawk") == pytest.approx((23, 30), abs=0.5)
    expect(badges(tom, "Storm Hawk")).to_contain_text("Level 2")


def test_a_drag_beyond_its_reach_on_the_ground_takes_off(server, person):
    ana, tom = hawk_to_act(server, person)
    hold(ana, "Storm Hawk", (30, 42))
    expect(ana.page.locator(".length")).to_have_text(re.compile(r"Walk 2\d(\.\d)? of 22.5 cm · Level 1"))
    ana.page.keyboard.press("Escape")
    ana.page.mouse.up()
    drag(ana, "Storm Hawk", (30, 42))
    in_step(ana, tom)
    expect(badges(tom, "Storm Hawk")).to_contain_text("Level 1")
    ana.tab("Sheet")
    expect(ana.page.locator(".sheet .numbers").first).to_contain_text("22.5 flying")
