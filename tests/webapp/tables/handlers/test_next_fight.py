"""Going on to another fight drops nobody and nothing unasked."""

import re

import msgspec
import pytest
from msgspec.structs import replace

from engine.core.game.viewer import GM
from tests.games import GAMES
from tests.webapp.kit import Browser, Group


def cast(group, seat):
    game = group.live.table.game
    if group.live.table.fight.ruleset == "tactics":
        return [unit.name for unit in game.units if unit.clan == seat]
    if group.live.table.fight.ruleset == "confrontation":
        return sorted(figure.name for figure in game.figures if figure.army == seat and figure.card)
    return [fighter.name for fighter in game.fighters if fighter.seat == seat]


def seats(group):
    return {seat.id: seat for seat in group.live.game.rules.seats(group.live.view(GM))}


def go_on(group, own=None, **more):
    group.api.do("gm", type="next_game", end=True, own=own and msgspec.to_builtins(own), **more)
    assert group.live.game.rules.faults(group.live.table.game) == []


def with_a_player_in(site, seat, ruleset, **more):
    group = Group(site, ruleset, **more)
    group.cy = Browser(site)
    group.cy.join(group.api.keys["invite"], "Cy", seat)
    return group


@pytest.mark.parametrize("same_cast", [False, True])
def test_a_clan_with_no_place_waits_on_the_bench_with_its_player(site, same_cast):
    group = with_a_player_in(site, "fourth", "tactics", scenario="beacon-hill")
    clan, name = cast(group, "fourth"), seats(group)["fourth"].name
    go_on(group, scenario="crow-keep", same_cast=same_cast)
    assert group.live.table.people.players == {"first": "Ana", "second": "Tom", "fourth": "Cy"}
    assert (cast(group, "fourth"), seats(group)["fourth"].benched) == (clan, True)
    # Nobody plays the third clan.
    assert ("third" in seats(group)) == same_cast
    assert f"no place for <b>{name}</b>" in group.cy.page()

    go_on(group, scenario="beacon-hill", same_cast=True)
    assert (cast(group, "fourth"), seats(group)["fourth"].benched) == (clan, False)


def test_a_waiting_clan_is_brought_in_beside_its_team_with_a_colour_of_its_own(site):
    group = with_a_player_in(site, "fourth", "tactics", scenario="beacon-hill")
    go_on(group, scenario="crow-keep", same_cast=True)
    group.gm.do(type="bench", clan="fourth", benched=False)
    battle = group.live.table.game
    zone, others = battle.clan("fourth").zone, {t for clan in battle.clans if clan.id != "fourth" for t in clan.zone}
    assert {unit.tile for unit in battle.standing("fourth")} < set(zone) - others
    assert (group.live.game.rules.faults(battle), battle.clan("fourth").team) == ([], battle.clan("first").team)
    assert sorted(re.findall(r'<li class="floating clan-(\d)[^"]*" aria-label', group.cy.page())) == list("0123")
    assert "at most 4 clans" in group.gm.command(type="bench", clan="third", benched=False).text
    group.cy.do(type="deployed", clan="fourth")


@pytest.mark.parametrize(("ruleset", "sides"), [("tactics", "clans"), ("confrontation", "armies")])
def test_players_go_from_an_own_scenario_to_a_sample_with_their_seats_and_pieces(site, ruleset, sides):
    first, second, *_ = GAMES[ruleset].rules.samples.values()
    renamed = tuple(replace(side, id=f"own-{n}", name=f"Own {n}") for n, side in enumerate(getattr(first, sides)))
    group = Group(site, ruleset)
    own = replace(first, **{sides: renamed})
    # As a table that was started from the library has it.
    game = group.live.game.rules.start(own, own.options, None).state
    members = tuple(replace(member, seats=(f"own-{n}",)) for n, member in enumerate(group.live.table.people.members))
    group.live.table = group.live.table.with_game(game).with_people(members=members)
    before = [cast(group, f"own-{n}") for n in (0, 1)]
    go_on(group, scenario=second.id, same_cast=True)
    assert group.live.table.people.players == {"own-0": "Ana", "own-1": "Tom"}
    assert [cast(group, f"own-{n}") for n in (0, 1)] == before
    assert [(seat.name, seat.benched) for seat in seats(group).values()][:2] == [("Own 0", False), ("Own 1", False)]


def test_a_player_waits_when_the_next_scenario_gives_their_seat_to_the_gm(site):
    group, mill = Group(site, "tactics"), GAMES["tactics"].rules.samples["mill-terraces"]
    clan = cast(group, "second")
    go_on(group, replace(mill, clans=(mill.clans[0], replace(mill.clans[1], gm=True))))
    assert (group.live.table.people.players["second"], cast(group, "second")) == ("Tom", clan)
    assert len({seat.name for seat in seats(group).values()}) == 3
    assert len({unit.id for unit in group.live.table.game.units}) == len(group.live.table.game.units)


@pytest.mark.parametrize(("ruleset", "sides"), [("tactics", "clans"), ("confrontation", "armies")])
def test_an_own_scenario_keeps_the_players_sides_and_fills_the_free_ones(site, ruleset, sides):
    group, second = Group(site, ruleset), list(GAMES[ruleset].rules.samples.values())[1]
    anas, toms = group.api.seats
    group.gm.do(type="remove_member", member=group.ids["Tom"])
    kept, replaced = cast(group, anas), cast(group, toms)
    first, foes, *_ = getattr(second, sides)
    name = seats(group)[anas].name
    go_on(group, replace(second, **{sides: (replace(first, name="Others"), replace(foes, name=name))}))
    assert (cast(group, anas), cast(group, toms) != replaced) == (kept, True)
    assert [seat.name for seat in seats(group).values()] == [f"{name} 2", name]


def one_stranger():
    bridge = next(iter(GAMES["anima"].rules.samples.values()))
    stranger = replace(bridge.party[0], id="stranger", name="Stranger", loves="", nemesis="", eidolons=())
    return replace(bridge, party=(stranger,))


def test_the_party_goes_on_to_an_own_scenario_by_default(site):
    group = Group(site)
    party = {seat: cast(group, seat) for seat in group.api.seats}
    assert re.search(r'name="same_cast"\s+checked', group.gm.page("/library?purpose=next"))
    go_on(group, one_stranger())
    assert {seat: cast(group, seat) for seat in group.api.seats} == party


def test_a_character_with_no_place_in_a_new_party_waits_on_the_bench_as_it_was(site):
    group = Group(site)
    anas, toms, *_ = group.api.seats
    character = cast(group, toms)
    group.gm.do(type="adjust", who=toms, number="wounds", by=1)
    go_on(group, one_stranger(), same_cast=False)
    assert group.live.table.people.players == {anas: "Ana", toms: "Tom"}
    assert (cast(group, anas), cast(group, toms), seats(group)[toms].benched) == (["Stranger"], character, True)
    group.gm.do(type="bench", who=toms, benched=False)
    tom = group.live.table.game.fighter(toms)
    assert (tom.standing, tom.wounds) == (True, 1)


def test_the_buttons_after_a_battle_keep_the_players_pieces_unless_the_gm_unticks_that(site):
    group = Group(site, "tactics")
    group.gm.do(type="end")
    form = re.search(r'<form id="play-on".*?</form>', group.gm.page(), re.DOTALL)[0]
    assert re.search(r'name="same_cast" value="true"\s+checked', form)
    clan = cast(group, "first")
    group.gm.ask("commands", command='{"type": "next_game"}', scenario="crow-keep", same_cast="true")
    assert (group.live.table.fight.scenario, cast(group, "first")) == ("crow-keep", clan)
    group.gm.do(type="end")
    group.gm.ask("commands", command='{"type": "next_game"}', scenario="crow-keep")
    assert cast(group, "first") == [unit.name for unit in GAMES["tactics"].rules.samples["crow-keep"].clans[0].units]
