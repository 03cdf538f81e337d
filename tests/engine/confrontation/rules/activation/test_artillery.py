"""The gun has STR 9, and a trooper RES 5. So a damage roll at full STR is its higher die + 4."""

from fractions import Fraction
from itertools import product

import pytest
from msgspec.structs import replace

from engine.confrontation.model import commands
from engine.confrontation.model.usage import Record
from tests.engine.confrontation.kit import KILL, Game, blue, red
from tests.engine.scripted import refused

# At full STR, a Light wound to the legs.
GRAZE = (1, 2)


def gun(*others, kind="light", zone=False, ground=(), **more):
    weapon = {"name": "gun", "strength": 9, "ranges": [20, 40, 60], "artillery": kind, "zone": zone}
    machine = red("gun", 50, 50, **{"aim": 3, "weapon": weapon, "structure": 8} | more)
    return Game(machine, red("mate", 20, 20, card="gun"), *others, ground=ground).turn("gun")


def crewman(x=47, **more):
    return red("gunner", x, 50, card="gun", record=Record(serves="gun"), aim=4, **more)


def totals(game):
    return [(roll["who"], roll["total"]) for roll in game.logged("damage")]


FILE = blue("b", 60, 50), blue("c", 70, 50.5), red("friend", 80, 50), blue("aside", 75, 54), blue("far", 115, 50)


def test_a_piercing_shot_loses_2_str_for_each_figure_to_its_long_range():
    assert totals(gun(*FILE).fire("gun", "b", 5, *KILL * 3)) == [("b", 10), ("c", 8), ("friend", 6)]


def test_light_artillery_runs_on_only_after_a_kill_and_heavy_after_any_wound():
    assert totals(gun(*FILE).fire("gun", "b", 5, *GRAZE)) == [("b", 6)]
    stout = blue("c", 70, 50, resilience=20)
    assert totals(gun(FILE[0], stout, FILE[2], kind="heavy").fire("gun", "b", 5, *GRAZE * 2)) == [("b", 6), ("c", -11)]


def test_a_wall_stops_a_piercing_shot():
    walled = gun(*FILE, ground={"walls": [{"a": (65, 40), "b": (65, 60)}]})
    assert totals(walled.fire("gun", "b", 5, *KILL)) == [("b", 10)]


CROWD = blue("b", 70, 50), blue("near", 70, 53.5), red("friend", 70, 44)


@pytest.mark.parametrize(("kind", "more"), [("light", []), ("heavy", [("friend", 2)])])
def test_a_zone_takes_full_str_at_the_impact_and_half_rounded_up_elsewhere(kind, more):
    game = gun(*CROWD, kind=kind, zone=True).fire("gun", "b", 5, *GRAZE * (2 + len(more)))
    assert totals(game) == [("b", 6), ("near", 2), *more]


@pytest.mark.parametrize(("x", "off"), [(70, 2), (90, 4), (110, 6)])
def test_a_miss_lands_2_4_or_6_cm_away(x, off):
    game = gun(blue("short", x - off, 50, size="small"), zone=True).fire("gun", f"{x},50", 1, 4, *GRAZE)
    assert (game.last("scattered"), totals(game)) == ({"cm": off, "way": "short"}, [("short", 6)])


def test_only_zone_artillery_aims_at_a_point_and_only_on_the_table():
    with refused("no such figure"):
        gun().fire("gun", "70,50")
    with refused("point on the table"):
        gun(zone=True).fire("gun", "70,-1")


def test_the_odds_for_a_zone_count_every_scatter():
    def game():
        return gun(blue("b", 73, 50), zone=True)

    def wounded(*faces):
        after = (game().fire("gun", "70,50", *faces, *dice)["b"] for dice in product(range(1, 7), repeat=2))
        return Fraction(sum(bool(b.wound or b.lost) for b in after), 36)

    # A miss that lands short, whichever way, is more than 2.5 cm from its base.
    expected = Fraction(5, 6) * wounded(2) + sum(wounded(1, way) for way in (1, 2, 6)) / 36
    assert dict(game().forecast(commands.Fire(figure="gun", target="70,50")).chances)["to wound or kill b"] == expected


def test_the_board_draws_the_zone_and_the_line():
    def drawn(game, target):
        return game.game.ui.overlay(game.view(), "gun", commands.Fire(figure="gun", target=target))

    zone = drawn(gun(*CROWD, zone=True), "70,51")
    assert [(ring.at, ring.radius) for ring in zone.rings if ring.kind == "area"] == [((70, 51), 2.5)]
    assert zone.picks_ground
    assert drawn(gun(*FILE), "b").line == ((50, 50), (111.25, 50))


def test_heavy_artillery_cannot_both_move_and_fire():
    with refused("cannot both move and fire"):
        gun(*FILE, kind="heavy").move("gun", 51, 50).fire("gun", "b")
    with refused("cannot both move and fire"):
        gun(*FILE, kind="heavy").fire("gun", "b", 1).move("gun", 51, 50)
    assert gun(*FILE).move("gun", 51, 50).fire("gun", "b", 1).last("shot")["difficulty"] == 5


def test_a_machine_fires_with_its_crewmans_aim_and_his_action():
    game = gun(crewman(wound=1), *FILE).fire("gun", "b", 2, *GRAZE)
    assert (game.last("shot")["total"], game["gunner"].deeds) == (4 - 1 + 2, ("fire",))


@pytest.mark.parametrize(
    "figures", [[crewman(40)], [crewman(fate="killed")], [crewman(), blue("foe", 44.5, 50)], [crewman(deeds=("run",))]]
)
def test_it_needs_a_free_crewman_beside_it(figures):
    with refused("needs a crewman"):
        gun(*figures, *FILE).fire("gun", "b")


@pytest.mark.parametrize(("left", "penalty"), [(7, 0), (6, 1), (4, 2), (2, 3)])
@pytest.mark.parametrize(("crew", "aim"), [((), 3), ((crewman(),), 4)])
def test_each_quarter_of_structure_lost_is_a_wound_level(left, penalty, crew, aim):
    game = gun(*crew, blue("b", 110, 50))
    game.state = game.state.with_figure(replace(game["gun"], structure=left))
    assert game.fire("gun", "b", 2).last("shot")["total"] == aim - penalty + 2
