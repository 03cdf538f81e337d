"""Hints and tips."""

import pytest
from playwright.sync_api import expect

from e2e.table.test_computer import GAMES, against_the_computer, make_a_move

FIRST_HINTS = dict(zip(GAMES, ("Start with a Maneuver", "Each card activates", "then a blue tile"), strict=True))


def hint(player):
    return player.page.get_by_role("note", name="A hint")


@pytest.mark.parametrize("game", GAMES)
def test_a_hint_goes_once_it_has_been_acted_on_and_stays_gone(server, person, game):
    player = against_the_computer(server, person(), game)
    expect(hint(player)).to_contain_text(FIRST_HINTS[game])
    make_a_move(player)
    expect(hint(player).filter(has_text=FIRST_HINTS[game])).to_have_count(0)
    against_the_computer(server, player, game)
    expect(player.banner).to_contain_text("Your move")
    expect(hint(player).filter(has_text=FIRST_HINTS[game])).to_have_count(0)


def test_hints_are_dismissed_one_by_one_or_for_good_and_only_the_first_scenario_has_them(server, person):
    player = against_the_computer(server, person(), "Anima Prime")
    player.button("Got it").click()
    expect(hint(player)).to_contain_text("The party wins")
    player.button("No more hints").click()
    player.page.reload()
    expect(hint(player.live())).to_have_count(0)
    player.tab("Rules")
    player.page.get_by_label("Show hints").check()
    expect(hint(player)).to_contain_text(FIRST_HINTS["Anima Prime"])
    player.host(server, "The Tide Throne").send("Party first")
    expect(hint(player)).to_have_count(0)


@pytest.mark.parametrize(
    ("game", "stat", "meaning"),
    [
        ("Anima Prime", "Defense", "How many successes"),
        ("Confrontation 3", "RES", "Taken off the damage"),
        ("Grid Tactics", "Jump", "How many levels"),
    ],
)
def test_a_stat_explains_itself_on_hover_and_on_focus(server, person, game, stat, meaning):
    player = against_the_computer(server, person(), game)
    # The hint changes when the turn comes to the player, which would move the sheet under the pointer.
    expect(hint(player)).to_contain_text(FIRST_HINTS[game])
    player.tab("Sheet")
    name, tip = player.page.locator("#sheet dt", has_text=stat), player.page.get_by_role("tooltip")
    name.hover()
    expect(tip).to_contain_text(meaning)
    player.page.keyboard.press("Escape")
    expect(tip).to_have_count(0)
    name.focus()
    expect(name).to_have_accessible_description(tip.inner_text())
    expect(tip).to_contain_text(meaning)
