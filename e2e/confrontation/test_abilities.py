"""Two Characters meet, and their players use abilities by pointing at them."""

import re

from playwright.sync_api import expect

from e2e.pages.confrontation_board import awaited, badges, begin, charge, deploy, drag, stack, start
from e2e.support.harness import PHONE

LANCES, CINDERS = "The Skyreach Lances", "The Cinder Host"


def go_on_until(shown, *players):
    for _ in range(80):
        player = awaited(*players)
        if shown.count():
            return
        player.send(player.dock.locator(".question .primary").first)
    raise AssertionError("it never came")


def chip(player, who, ability):
    return (
        player.page.locator("#fray").get_by_role("group", name=f"{who}’s abilities").get_by_role("button", name=ability)
    )


def test_abilities_are_declared_and_switched_on_inside_the_steps_of_a_combat(server, person):
    ana, tom = begin(server, person, "Ash Pass", (LANCES, CINDERS), **PHONE)
    deploy(ana, tom, (LANCES, CINDERS))
    stack(ana, "Dame Ysolde")
    stack(tom, "Vashti")
    start(tom, ana)
    tom.send("Play Vashti Emberclaw")
    tom.button("Fit the table").click()
    drag(tom, "Vashti Emberclaw", (48, 30))
    tom.send("End the turn")
    ana.send("Play Dame Ysolde Varr")
    charge(ana, "Dame Ysolde Varr", "Vashti Emberclaw")

    fury = tom.button(re.compile("^War Fury"))
    go_on_until(fury, ana, tom)
    expect(tom.dock).to_contain_text("to land a blow")
    tom.send(fury)
    expect(badges(ana, "Vashti Emberclaw")).to_contain_text("War Fury")

    dice = tom.page.locator("#fray .placing .combat-die")
    go_on_until(dice, ana, tom)
    expect(dice).to_have_count(3)
    tom.send(chip(tom, "Vashti Emberclaw", "Sequence"))
    expect(dice).to_have_count(4)
    tom.send("Place the dice")
    expect(ana.log).to_contain_text("Vashti Emberclaw puts 4 in attack and 0 in defence")
    counter = ana.button("Counter-attack with 1 die")
    go_on_until(counter, ana, tom)
    ana.send(counter)
    expect(tom.log).to_contain_text(re.compile("attacks back|fails to counter-attack"))
