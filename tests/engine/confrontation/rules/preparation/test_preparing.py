"""Infiltration, barricades and mines."""

import pytest
from msgspec.structs import replace

from engine.confrontation.model import commands
from engine.confrontation.model.state import Mine
from tests.engine.confrontation.kit import BOW, KILL, STUN, Game, blue, red
from tests.engine.confrontation.prepared import Prepared, gun, troop
from tests.engine.scripted import refused, seat


def test_infiltration_is_one_move_of_up_to_x_before_round_1():
    game = Prepared([troop("a", ("infiltration", 8), at=(20, 30), count=2)], [troop("b")]).deploy("red").deploy("blue")
    assert (game.state.round, game.waiting) == (0, [("red", "infiltrate")])
    with refused("9 cm; it may infiltrate 8"):
        game.do(commands.Infiltrate(figure="a-1", to="29,30"))
    with refused("cannot infiltrate now"):
        game.do(commands.Infiltrate(figure="a-1", to="28,30")).do(commands.Infiltrate(figure="a-1", to="29,30"))
    game.do(commands.EndInfiltration(army="red"))
    assert (game.state.round, game["a-1"].at, game["a-1"].deeds) == (1, (28, 30), ())


def test_it_may_not_infiltrate_into_contact():
    game = Prepared([troop("a", ("infiltration", 99), at=(20, 30))], [troop("b", at=(100, 30))])
    with refused("That touches b"):
        game.deploy("red").deploy("blue").do(commands.Infiltrate(figure="a-1", to="97.5,30"))


def sapped():
    return Prepared([troop("a", ("sapper", 2), at=(10, 30), **BOW)], [troop("b", at=(100, 30), **BOW)])


def test_a_sapper_sets_x_barricades_in_its_zone():
    game = sapped()
    with refused("inside its army’s zone"):
        game.put("barricade-1", 40, 30)
    game.put("barricade-1", 20, 10).deploy("red")
    set_down = [(each.fate, each.structure, each.profile.resilience) for each in game.state.figures if not each.card]
    assert (set_down, game["barricade-1"].at) == ([("standing", 4, 8)] * 2, (20, 10))


@pytest.mark.parametrize(
    ("x", "shooter", "target", "needed"), [(20, "b", "a", 8), (20, "a", "b", 8), (13, "a", "b", 7)]
)
def test_a_barricade_gives_cover_but_not_against_a_shooter_beside_it(x, shooter, target, needed):
    game = sapped().put("barricade-1", 20, 5).put("barricade-2", x, 30).deploy("red")
    game.state = game.state.with_figure(replace(game["b-1"], at=(40, 30), fate="standing"))
    forecast = game.forecast(commands.Fire(figure=f"{shooter}-1", target=f"{target}-1"))
    assert forecast.summary == f"AIM 3 against {needed}, at 27.5 cm"


def mining():
    return Prepared([gun(at=(20, 30)), troop("a", "minelayer", serves="gun")], [troop("b")])


def trap_of(game):
    return next(mine.at for mine in game.state.mines if mine.kind == "trap")


def test_counters_lie_within_20_cm_of_the_machine_and_only_their_player_knows_the_trap():
    game = mining()
    with refused("within 20 cm of gun"):
        game.do(commands.LayMine(figure="a-1", to="43,30"))
    game.do(commands.LayMine(figure="a-1", to="40,30"))
    assert game.view(seat("blue")).battle.mines == ()
    assert trap_of(game.deploy("red")) == (40, 30)
    assert [(mine.kind, mine.strength) for mine in game.view(seat("blue")).battle.mines] == [("", 0)] * 2


def test_if_neither_is_placed_a_die_says_which_is_the_trap_and_the_enemy_cannot_tell():
    low, high = mining().deploy("red", 3), mining().deploy("red", 4)
    assert trap_of(low) != trap_of(high)
    assert (low.view(seat("blue")), low.events) == (high.view(seat("blue")), high.events)


def test_a_counter_keeps_6_cm_from_an_enemy_in_its_own_zone():
    game = Prepared([troop("a", "minelayer", "scout")], [troop("b", at=(100, 30))]).deploy("blue").put("a-1", 85, 30)
    with refused("6 cm or more from b"):
        game.do(commands.LayMine(figure="a-1", to="93,30"))


def minefield(kind="trap"):
    game = Game(red("a", 50, 50), blue("near", 62, 65), blue("far", 55, 66), blue("b", 72, 50, size="small"))
    return game.turn("a").set(mines=(Mine("blue", "", (62, 54), 6, kind, laid=True),))


def test_the_trap_strikes_every_base_within_10_cm_and_a_survivor_carries_on():
    game = minefield().do(commands.Move(figure="a", to="65,50", pace="run"), *STUN * 3)
    assert [(roll["who"], roll["total"]) for roll in game.logged("damage")] == [("a", 3), ("b", 3), ("near", 3)]
    assert (game["a"].at, game.state.mines) == ((65, 50), ())


def test_a_charger_that_the_trap_kills_goes_no_further():
    game = minefield().assault("a", "b", *KILL, *STUN * 2)
    assert (game["a"].lost, game["a"].at[0] < 58, game["b"].reeling) == (True, True, False)


def test_a_decoy_does_nothing_and_a_move_that_keeps_5_cm_off_turns_nothing_up():
    assert minefield("decoy").move("a", 60, 50).last("mine") == {"who": "a", "trap": False}
    assert minefield().move("a", 56, 50).state.mines


def test_the_forecast_warns_of_a_counter():
    warned = minefield().forecast(commands.Move(figure="a", to="60,50"), seat("red"))
    assert warned.remarks == ("It turns up a counter on the way.",)
