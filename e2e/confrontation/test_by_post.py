"""By post, a player on a phone gives a figure an order and plans a turn, which is played while they are away."""

import re

import pytest
from playwright.sync_api import expect

from e2e.pages.confrontation_board import begin, click, deploy, drag, in_step, place_of, stack
from e2e.support.harness import PHONE


def test_a_turn_that_was_planned_in_secret_is_played_when_it_comes(server, person):
    ana, tom = begin(server, person, **PHONE)
    ana.tab("Seats")
    ana.send("By post")
    in_step(ana, tom)
    ana.tab("Log")
    deploy(ana, tom)
    stack(tom, "Mire Troll", "Darters")
    troll = place_of(tom, "Mire Troll")

    tom.send("Play Mire Troll")
    drag(tom, "Mire Troll", (48, 20))
    expect(tom.dock).to_contain_text("Mire Troll walks.")
    tom.send("End this planned turn")
    tom.send("Play Darters")
    drag(tom, "Darter 1", (50, 15))
    tom.compose("Fire", "Darter 1")
    tom.confirm()
    tom.send("End this planned turn")
    expect(tom.dock).to_contain_text("Darter 1 fires at")
    expect(tom.page.locator("#plans polyline")).to_have_count(3)

    click(tom, "Mire Troll")
    tom.tab("Sheet")
    tom.page.get_by_text("Orders for this figure").click()
    all_out = tom.button("All in attack", tom.page.locator("#figure-orders"))
    tom.send(all_out)
    expect(all_out).to_have_attribute("aria-pressed", "true")

    ana.catch_up(tom.seq)
    assert place_of(ana, "Mire Troll") == troll
    expect(ana.page.locator("#plans polyline")).to_have_count(0)
    stack(ana, "Captain")
    if ana.button("We start").count():
        ana.send("We start")
    ana.send(re.compile("^Play Captain"))
    ana.send("End the turn")
    assert place_of(ana, "Mire Troll") == pytest.approx((48, 20), abs=1)
    expect(ana.log).not_to_contain_text("planned")
    tom.tab("Log")
    expect(tom.log).to_contain_text("planned")
