"""Setting a table to play by post."""

from random import Random

import pytest

from tests.webapp.kit import Browser, Duel, Group, next_move


def made(site, url, **form):
    browser = Browser(site)
    reply = browser.submit(url, **form)
    assert reply.status_code == 200, reply.text
    return site.services.registry.load(browser.path.split("/")[2])


@pytest.mark.parametrize("ruleset", ["anima", "confrontation", "tactics"])
def test_the_game_follows_the_setting_through_undo_and_the_next_game(site, ruleset):
    group = Group(site, ruleset)
    live = group.live
    group.gm.do(**next_move(live, Random(0)))
    group.gm.do(type="by_post", on=True, hours=48)
    assert live.table.game.by_post
    assert "The table plays by post, with a deadline of 2 days." in group.ana.page()

    group.gm.do(type="undo")
    assert live.table.game.by_post
    group.gm.do(type="next_game", scenario=live.table.fight.scenario, end=True)
    assert live.table.game.by_post

    group.gm.do(type="by_post", on=False, hours=48)
    assert (live.table.game.by_post, live.table.post.hours) == (False, 0)


def test_a_player_cannot_set_it_and_a_deadline_is_at_most_thirty_days(site):
    group = Group(site)
    assert group.ana.command(type="by_post").status_code == 403
    assert "720" in group.gm.command(type="by_post", hours=721).text
    assert not group.live.table.post.on


def test_a_host_sets_it_alone_before_the_duel_begins_and_with_consent_after(site):
    duel = Duel(site)
    assert duel.tom.command(type="by_post").status_code == 403
    duel.ana.do(type="by_post")
    assert duel.live.table.post.on

    duel.play(until=lambda: not duel.live.status.preparing)
    duel.ana.do(type="by_post", hours=5)
    assert duel.live.table.post.hours == 0
    assert "with a deadline of 5 hours" in duel.tom.page()
    duel.tom.do(type="consent", proposal=1, agree=True)
    assert duel.live.table.post.hours == 5


@pytest.mark.parametrize(
    ("url", "form"),
    [
        ("/tables", {"ruleset": "anima"}),
        ("/tables", {"ruleset": "tactics", "campaign": "new"}),
        ("/duel/confrontation", {"points": "300", "battlefield": "sample"}),
    ],
)
def test_it_can_be_chosen_when_a_table_is_made(site, url, form):
    if "battlefield" in form:
        form = form | {
            "battlefield": f"sample:{next(iter(site.services.registry.game('confrontation').rules.samples))}"
        }
    table = made(site, url, post="72", **form).table
    assert (table.post.on, table.post.hours, table.game.by_post) == (True, 72, True)
    assert not made(site, url, post="", **form).table.post.on
    assert Browser(site).submit(url, post="soon", **form).status_code == 400


def test_the_short_timer_does_not_run_by_post(site, timers):
    group = Group(site)
    group.gm.do(type="timer", seconds=30)
    group.gm.do(type="real_dice")
    group.ana.do(type="maneuver", who="wren", skill=0, dice=1)
    assert len(timers.pending()) == 1
    group.gm.do(type="by_post")
    assert (timers.pending(), group.live.autopilot.deadline) == ([], 0)
