"""Two players with no GM fight a whole battle, one on a laptop and one on a phone."""

import re
from math import dist

import pytest
from playwright.sync_api import expect

from e2e.pages.confrontation_board import (
    awaited,
    badges,
    begin,
    card,
    charge,
    click,
    deploy,
    drag,
    figure,
    in_step,
    is_open,
    place_of,
    stack,
    start,
)
from e2e.pages.screens import let_the_computer_finish
from e2e.support.harness import PHONE
from tests.soaks import LONG, sized

SECRETS = {
    "Ana": r"card-[123]\b|pile-watch|order-watch|(Play|Reserve) (Captain|Pikemen|Crossbows)",
    "Tom": r"card-[456]\b|pile-brood|order-brood|(Play|Reserve) (Mire Troll|Reed Runners|Darters)",
}
EVENTS = ("charges", "shoots at", "is routed by FEAR", r"Pikeman 1 against Reed Runner \d(,| and) ")
# The first pursuit is as many moves away again.
EVENTS += sized(short=(), long=("pursues",))


def still_to_happen(player):
    story = player.log.inner_text()
    return [event for event in EVENTS if not re.search(event, story)]


def names(player, selector):
    return player.page.locator(selector).evaluate_all("(all) => all.map((each) => each.ariaLabel)")


def act(player, name):
    """Shoots or charges if it can, and otherwise takes the suggested move."""
    player.button("Fit the table").click()
    click(player, name)
    expect(figure(player, name)).to_have_attribute("data-ui-selected", "")
    move = next(
        (move for move in ("Fire", "Charge", "Pursue into contact", "Move", "Pursue") if is_open(player, move)), ""
    )
    if move:
        player.act(move)


def play_on(ana, tom):
    """To the end, or in a short run until all of the events have happened."""
    acted = set()
    for _ in range(400):
        player = awaited(ana, tom)
        if player is None or not (LONG or still_to_happen(ana)):
            return
        moment = (player.page.locator("#heading").inner_text(), player.banner.inner_text())
        idle = [name for name in names(player, ".figure.lit[data-draggable]") if (moment, name) not in acted]
        # The Captain keeps away at first, or her courage would hold the line against the Troll.
        routed = "is routed" in player.log.inner_text()
        idle = [name for name in idle if routed or name != "Captain Orsolya"]
        if idle:
            acted.add((moment, idle[0]))
            act(player, idle[0])
        else:
            player.send(player.dock.locator(".question .primary").first)
    raise AssertionError("the battle did not end")


@pytest.mark.animated
def test_a_whole_battle(server, person):
    ana, tom = begin(server, person, **PHONE)
    heard = {"Ana": ana.overhear(), "Tom": tom.overhear()}
    drag(ana, "Captain Orsolya", (5, 37))
    expect(figure(tom, "Captain Orsolya")).to_have_count(0)
    deploy(ana, tom)
    assert dist(place_of(tom, "Captain Orsolya"), (5, 37)) < 0.2

    stack(ana, "Captain", "Pikemen")
    card(tom, "Mire Troll").tap()
    card(tom, "Reed Runners").tap()
    expect(tom.page.locator("[data-hand] .card").first).to_contain_text("Reed Runners")
    stack(tom, "Darters", "Reed Runners", "Mire Troll")
    start(ana, tom)
    ana.send("Reserve Captain Orsolya")
    expect(tom.page.locator("#army-watch")).to_contain_text("1 in reserve")
    tom.send("Reserve Darters")
    in_step(ana, tom)
    ana.send("Play Pikemen")
    drag(ana, "Pikeman 1", (33, 23))
    drag(ana, "Pikeman 2", (34.5, 17))
    ana.send("End the turn")
    in_step(ana, tom)
    tom.send("Play Reed Runners")
    for runner in ("Reed Runner 3", "Reed Runner 2"):
        tom.button("Fit the table").click()
        charge(tom, runner, "Pikeman 1")
    expect(ana.page.locator("#outlines .outline")).to_have_count(1)
    expect(badges(ana, "Pikeman 1")).to_contain_text("Charged")

    play_on(ana, tom)
    assert still_to_happen(ana) == []
    if not LONG:
        let_the_computer_finish(ana, tom)
    for player in (ana, tom):
        expect(player.banner).to_contain_text(re.compile(r"(Victory to .*|A draw), \d+ to \d+ in points"))
    for owner, opponent in (("Ana", "Tom"), ("Tom", "Ana")):
        assert re.search(SECRETS[owner], b"".join(heard[owner]).decode(errors="replace"))
        assert not re.search(SECRETS[owner], b"".join(heard[opponent]).decode(errors="replace"))

    ana.page.get_by_label("Keep the players’ present pieces").uncheck()
    ana.send("The Causeway")
    tom.tab("Board")
    expect(figure(tom, "Old Gharial")).to_be_attached()
