import msgspec
import pytest
from msgspec.structs import replace

from engine.core.game.viewer import Viewer
from engine.registry import installed_games
from engine.tactics.model.grid import distance
from tests.engine.confrontation import fogged
from tests.games import WITH_BOTS
from tests.webapp.cellar import cellar_scenario
from tests.webapp.kit import Browser, Group


def solo(site, ruleset):
    player = Browser(site)
    player.submit("/tables", ruleset=ruleset, solo=next(iter(installed_games()[ruleset].rules.samples)), role="gm")
    return player, site.services.registry.load(player.path.split("/")[2])


@pytest.mark.parametrize("ruleset", WITH_BOTS)
def test_one_post_starts_a_game_against_the_computer_and_another_can_follow_it(site, timers, ruleset):
    player, live = solo(site, ruleset)
    # A player deploys their own side, but only a GM could begin a conflict.
    assert (player.path.split("/")[3], live.status.preparing) == ("play", ruleset in ("confrontation", "tactics"))
    timers.run()
    assert "Your move" in player.page()
    for seat in live.table.people.players:
        player.do(type="bot", seat=seat)
    assert "Your move:" not in player.page()
    timers.run()
    assert (live.status.over, live.status.waiting) == (True, ())
    ended = live.seq
    player.do(type="next_game", scenario=live.table.fight.scenario)
    timers.run(30)
    assert (live.seq, live.status.over) == (ended + 31, False)


def test_the_gms_bot_plays_only_its_own_seat_and_stops_when_switched_off(site, timers):
    group = Group(site, "tactics")
    group.gm.do(type="bot", seat="second")
    while "second" not in [wait.seat for wait in group.live.status.waiting]:
        group.api.do("first", **group.api.get("first").json["offers"][0]["command"])
    assert "the computer to" in group.ana.page()
    group.tom.do(type="bot", seat="second", on=False)
    assert timers.run() == 0
    group.tom.do(type="bot", seat="second")
    assert timers.run() > 0
    assert {wait.seat for wait in group.live.status.waiting} == {"first"}
    assert group.api.get().json["log"][-1]["by"] == "Computer"


def test_a_bot_follows_the_people_on_its_side_but_does_not_wait_for_other_bots(site, timers):
    group = Group(site, "tactics", scenario="undercroft")
    group.tom.do(type="bot", seat="second")
    assert not timers.pending()
    group.ana.do(type="explore_on", clan="first")
    group.gm.do(type="exploring_pass")
    assert timers.run() == 1
    battle = group.live.table.game
    leaders, followers = battle.standing("first"), battle.standing("second")
    assert all(min(distance(unit.tile, leader.tile) for leader in leaders) <= 3 for unit in followers)
    group.ana.do(type="bot", seat="first")
    group.gm.do(type="exploring_pause", paused=False)
    assert [timer.interval < 3 for timer in timers.pending()] == [True]


def test_with_no_gm_a_hidden_enemy_springs_though_the_table_waits_only_for_the_player(site, timers):
    scenario, _picture = cellar_scenario(site, "tactics")
    party, foes = scenario.clans
    lurker = replace(foes.units[0], start=(4, 2), hidden=True)
    scenario = replace(scenario, clans=(party, replace(foes, units=(lurker,))))
    live = site.services.registry.create(installed_games()["tactics"], scenario, {}, host="ana", solo=True)
    assert [wait.seat for wait in live.status.waiting] == ["first"]
    timers.run(1)
    assert live.table.game.turn.unit == lurker.id


def test_a_seat_is_handed_over_only_by_its_player_or_the_gm(site, timers):
    group = Group(site)
    assert [group.ana.command(type="bot", seat=seat).status_code for seat in ("odile", "adversaries", "nobody")] == [
        403,
        403,
        422,
    ]
    assert group.ana.command(type="pace", pace="fast").status_code == 403


def test_a_bot_carries_on_after_a_restart_and_waits_longer_after_an_undo(site, timers):
    table = site.table("tactics")
    for seat in table.seats:
        table.do("gm", type="bot", seat=seat)
    table.do("gm", type="pace", pace="slow")
    timers.run(5)
    table.do("gm", type="undo")
    assert [timer.interval for timer in timers.pending()] == [4]
    timers.clear()
    site.restart()
    seq = table.get().json["seq"]
    assert [timer.interval for timer in timers.pending()] == [2.5]
    timers.run(3)
    assert table.get().json["seq"] == seq + 3


def test_chat_does_not_put_a_bots_move_off(site, timers):
    table = site.table("tactics")
    for seat in table.seats:
        table.do("gm", type="bot", seat=seat)
    before = timers.pending()
    table.do("gm", type="say", text="Go on")
    assert timers.pending() == before != []


def test_the_gm_still_says_when_a_conflict_begins(site, timers):
    gm = Browser(site)
    gm.submit("/tables", ruleset="anima")
    gm.do(type="bot", seat="adversaries")
    assert timers.run() == 0


def test_bots_left_alone_are_switched_off(site, timers, monkeypatch):
    monkeypatch.setattr("webapp.tables.autopilot._MAX_MOVES_ALONE", 4)
    table = site.table("tactics")
    for seat in table.seats:
        table.do("gm", type="bot", seat=seat)
    assert timers.run() in (5, 6)
    live = site.services.registry.load(table.id)
    assert (live.status.over, [wait.seat for wait in live.status.waiting if wait.seat in live.table.people.bots]) == (
        False,
        [],
    )


def test_a_solo_tables_free_seats_rest_when_left_alone_and_wake_at_a_word(site, timers, monkeypatch):
    monkeypatch.setattr("webapp.tables.autopilot._MAX_MOVES_ALONE", 1)
    monkeypatch.setattr("webapp.tables.seeds.new_seed", lambda: b"resting")
    player, live = solo(site, "tactics")
    while live.status.waiting[0].seat == "first":
        player.do(**msgspec.to_builtins(live.game.rules.offers(live.view(Viewer(("first",))))[0].command))
    assert (timers.run(), live.status.waiting[0].seat) == (1, "second")
    player.do(type="say", text="Go on")
    assert timers.run() == 1


def test_with_no_gm_the_computer_plays_the_gms_seat_and_starts_the_fight(site, timers):
    # The rats are in the open, so they are sighted as soon as the explorers have deployed.
    live = site.services.registry.create(installed_games()["confrontation"], fogged.scenario(walls=[]), {}, host="ana")
    assert (live.table.has_gm, live.status.waiting[0].seat) == (False, "blue")
    timers.run()
    assert (live.table.game.stage, [wait.seat for wait in live.status.waiting]) == ("order", ["red"])
