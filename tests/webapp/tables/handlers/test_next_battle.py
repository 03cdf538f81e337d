"""In Grid Tactics, the next battle keeps hidden units, and leaves no player without a way in."""

import msgspec
import pytest
from msgspec.structs import replace

from engine.core.game.viewer import PUBLIC, Viewer
from tests.games import GAMES
from tests.webapp.kit import Browser, Group
from tests.webapp.tables.handlers.test_next_fight import cast, go_on, seats, with_a_player_in

SAMPLES = GAMES["tactics"].rules.samples


def battle(group):
    return group.live.table.game


def begin(group):
    for clan in battle(group).clans:
        if not clan.benched:
            group.api.do("gm", type="deployed", clan=clan.id)
    assert battle(group).phase == "turns"


def known_to_players(group):
    views = [group.live.view(viewer) for viewer in (PUBLIC, Viewer(("first",)), Viewer(("fourth",)))]
    return views, [entry["text"] for entry in group.api.get("display").json["log"]][-2:]


@pytest.mark.parametrize("scenario", ["mill-terraces", "crow-keep"])
def test_a_hidden_unit_goes_on_to_the_next_battle_healed_and_still_hidden(site, scenario):
    group = Group(site, "tactics")
    group.gm.do(type="hp", unit="brann", by=-5)
    group.gm.do(type="hide", unit="brann")
    go_on(group, scenario=scenario, same_cast=True)
    [brann] = battle(group).lurkers
    assert (brann.name, brann.clan, brann.hp) == ("Brann", "first", brann.sheet.hp)
    assert brann.tile in battle(group).clan("first").zone
    assert not battle(group).occupant(brann.tile)
    group.gm.do(type="hide", unit=brann.id, hidden=False)
    assert "Brann" in cast(group, "first")


@pytest.mark.parametrize("clan", ["first", "fourth"])
def test_players_cannot_tell_a_unit_that_came_along_hidden_from_one_that_was_removed(site, clan):
    def after(change):
        group = with_a_player_in(site, "fourth", "tactics", scenario="beacon-hill")
        unit = battle(group).units_of(clan)[0]
        group.gm.do(type=change, unit=unit.id)
        # The GM's clan in the next battle has a unit of the same name and id.
        *players, garrison = SAMPLES["crow-keep"].clans
        namesake = replace(garrison.units[0], id=unit.id, name=unit.name)
        garrison = replace(garrison, units=(namesake, *garrison.units[1:]))
        go_on(group, replace(SAMPLES["crow-keep"], clans=(*players, garrison)), same_cast=True)
        group.gm.do(type="bench", clan="fourth", benched=False)
        return group

    hidden, removed = after("hide"), after("remove")
    assert known_to_players(hidden) == known_to_players(removed)
    [unit] = battle(hidden).lurkers
    assert unit.clan == clan
    for other in battle(hidden).units:
        assert (other.id != unit.id, other.name != unit.name) == (True, True)
    assert not battle(hidden).occupant(unit.tile)


def test_a_clan_whose_units_are_all_hidden_is_kept(site):
    group = Group(site, "tactics")
    name, units = seats(group)["first"].name, cast(group, "first")
    while shown := battle(group).units_of("first"):
        group.gm.do(type="hide", unit=shown[0].id)
    go_on(group, scenario="crow-keep", same_cast=True)
    assert (seats(group)["first"].name, [unit.name for unit in battle(group).lurkers]) == (name, units)


def test_hidden_units_stay_behind_with_a_clan_that_is_not_kept(site):
    group = Group(site, "tactics")
    group.gm.do(type="hide", unit="brann")
    go_on(group, scenario="crow-keep", same_cast=False)
    assert battle(group).lurkers == ()


@pytest.mark.parametrize("own", [False, True])
@pytest.mark.parametrize("same_cast", [False, True])
def test_a_clan_that_has_a_player_gets_a_place_before_those_that_have_none(site, own, same_cast):
    table = site.table("tactics", scenario="beacon-hill")
    Browser(site).join(table.keys["invite"], "Cy", "fourth")
    mill = {"own": msgspec.to_builtins(SAMPLES["mill-terraces"])} if own else {"scenario": "mill-terraces"}
    table.do("gm", type="next_game", end=True, same_cast=same_cast, **mill)
    played = site.services.registry.load(table.id).table
    assert played.people.players == {"fourth": "Cy"}
    assert [clan.id for clan in played.game.clans if not clan.benched] == ["first", "fourth"]


def test_a_waiting_clan_can_be_brought_in_after_the_battle_has_begun(site):
    group = with_a_player_in(site, "fourth", "tactics", scenario="beacon-hill")
    go_on(group, scenario="mill-terraces", same_cast=True)
    begin(group)
    assert "Bring in" in group.gm.page()
    group.gm.do(type="team", clan="fourth", team=3)
    group.gm.do(type="bench", clan="fourth", benched=False)
    assert (battle(group).order[-1], battle(group).clan("fourth").team) == ("fourth", 3)
    assert group.live.game.rules.faults(battle(group)) == []


def test_a_waiting_player_may_take_a_free_clan_in_play_but_only_one(site):
    group = with_a_player_in(site, "fourth", "tactics", scenario="beacon-hill")
    go_on(group, scenario="beacon-hill")
    group.gm.do(type="bench", clan="fourth")
    begin(group)
    group.gm.do(type="assign", seat="second")
    group.cy.do(type="sit", seat="third")
    assert group.live.table.people.players["third"] == "Cy"
    assert "playing against you" in group.cy.command(type="sit", seat="second").text


def test_in_a_full_battle_a_clan_can_be_benched_in_its_turn_to_make_room(site):
    group = with_a_player_in(site, "fourth", "tactics", scenario="beacon-hill")
    *players, last = SAMPLES["beacon-hill"].clans
    go_on(
        group, replace(SAMPLES["beacon-hill"], clans=(*players[:2], *(replace(r, gm=True) for r in (players[2], last))))
    )
    begin(group)
    leaving = battle(group).order[0]
    move = next(offer for offer in group.api.get("gm").json["offers"] if offer["command"]["type"] == "move")
    group.api.do("gm", **move["command"])
    assert "Bench another first" in group.gm.command(type="bench", clan="fourth", benched=False).text
    group.gm.do(type="bench", clan=leaving)
    group.gm.do(type="bench", clan="fourth", benched=False)
    assert (battle(group).turn, leaving in battle(group).order, "fourth" in battle(group).order) == (None, False, True)
    assert group.live.game.rules.faults(battle(group)) == []
