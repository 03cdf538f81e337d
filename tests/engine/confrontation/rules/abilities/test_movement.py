"""The abilities that change how a figure moves."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from engine.confrontation.model import commands
from engine.confrontation.model.usage import Record
from tests.engine.confrontation.kit import BOW, KILL, STUN, Game, blue, red, terrain
from tests.engine.scripted import refused

WALL = {"walls": [{"a": [55, 0], "b": [55, 200]}]}
LEAVE = commands.Disengage(figure="a")


def strip(left, right, **effects):
    """It cuts the table in two."""
    return terrain(left, 0, right, 200, **effects)


def walked(game, x=60):
    return float(game.turn("a").move("a", x, 50, "run").last("moved")["cm"])


def test_a_path_leaps_a_figure_no_larger_than_the_leaper_by_itself():
    game = Game(red("a", 50, 50, "leap"), blue("b", 55, 50)).turn("a")
    assert game.forecast(commands.Move(figure="a", to="60,50")).remarks == ("It leaps over b.",)
    assert (walked(game), game["a"].record.leaps) == (10, 1)
    assert walked(Game(red("a", 50, 50, "leap"), blue("b", 55, 50, size="large"))) > 11


def test_there_are_two_leaps_in_a_round():
    def game(count, **state):
        return Game(red("a", 50, 50, "leap", **state), *(red(f"f{n}", 54 + 5 * n, 50) for n in range(count)))

    assert walked(game(2), 68) == 18
    assert walked(game(3), 68) > 18
    assert walked(game(1, record=Record(leaps=2))) > 11
    assert game(1, record=Record(leaps=2)).maintenance()["a"].record.leaps == 0


@pytest.mark.parametrize(
    ("size", "height"),
    [("small", 2), ("medium", 3), ("large", 5), ("enormous", 10), ("colossal", 15), ("gigantic", 20)],
)
def test_scenery_is_leapt_up_to_a_height_that_goes_by_size(size, height):
    def game(high):
        return Game(red("a", 48, 50, "leap", size=size), ground=strip(54, 56, blocks_movement=True, height=high))

    assert walked(game(height), 62) == 14
    with refused("No way"):
        walked(game(height + 0.5), 62)


def test_an_obstacle_must_be_shorter_across_than_mov_and_a_wall_is_never_leapt():
    def river(width):
        return Game(red("a", 50, 50, "leap"), ground=strip(53, 53 + width, blocks_movement=True, look="water"))

    assert walked(river(9.9), 66) == 16
    for game in (river(10.1), Game(red("a", 50, 50, "leap"), ground=WALL)):
        with refused("No way"):
            walked(game, 66)


def plateau(x, *abilities, look="rubble", **more):
    """It is 2 cm high and 14 across, which is more than MOV."""
    return Game(red("a", x, 50, *abilities, **more), ground=strip(53, 67, blocks_movement=True, look=look)).turn("a")


def test_a_leap_may_end_on_low_scenery_that_has_room_for_the_whole_base():
    game = plateau(50, "leap").move("a", 58, 50)
    assert (game["a"].at, game["a"].record.leaps, game.game.rules.faults(game.state)) == ((58, 50), 1, [])
    for unable, x in ((plateau(50, "leap"), 53.5), (plateau(50), 58), (plateau(50, "leap", look="water"), 58)):
        with refused("the thing"):
            unable.move("a", x, 50)


def test_it_walks_about_on_top_and_leaps_again_to_come_down():
    assert plateau(58, "leap").move("a", 64, 50)["a"].record.leaps == 0
    assert plateau(62, "leap").move("a", 70, 50)["a"].record.leaps == 1
    with refused("No way there"):
        plateau(62, "leap", record=Record(leaps=2)).move("a", 70, 50)


def test_a_leap_adds_nothing_so_a_move_that_runs_out_stops_before_the_obstacle():
    hedge = strip(59, 61, blocks_movement=True, look="hedge")
    game = Game(red("a", 50, 50, "leap"), ground=hedge, measuring="declare first").turn("a").move("a", 65, 50)
    assert game["a"].at[0] == pytest.approx(59 - 1.25, abs=0.11)
    assert game["a"].record.leaps == 0


def test_in_pursuit_an_obstacle_must_be_shorter_across_than_half_of_mov():
    def pursue(width):
        river = strip(48.7 - width, 48.7, blocks_movement=True, look="water")
        game = Game(red("a", 50, 50, "leap", move=20), blue("b", 52.5, 50), blue("c", 58, 50), ground=river)
        game.combat_phase(5, 2).place("blue", b=2).place("red", 5, *KILL, a=2)
        return game.move("a", 47.4 - width, 50, "pursue")

    assert pursue(7)["a"].at == (40.4, 50)
    with refused("a pursuit is 10"):
        pursue(9.9)
    with refused("No way"):
        pursue(10.1)


def test_it_leaps_in_rout_too():
    hedge = strip(43, 45, blocks_movement=True, look="hedge")
    game = Game(red("a", 50, 50, "leap", routed=True), blue("b", 60, 50), ground=hedge).turn("b").assault("b", "a")
    assert game["a"].at == (30, 50)


@pytest.mark.parametrize(("travelled", "strength"), [(23, 9), (20, 6), (4, 3)])
def test_impact_is_x_for_each_10_cm_begun(travelled, strength):
    game = Game(red("a", 50, 50, ("impact", 3), move=15), blue("b", 52.5 + travelled, 50)).turn("a")
    chart = game.forecast(commands.Assault(figure="a", target="b")).charts[0]
    assert chart.title == f"Impact on arrival, at STR {strength}"
    # The higher die, and STR, less RES 5.
    assert game.assault("a", "b", 1, 3).last("damage")["total"] == 3 + strength - 5


def test_impact_strikes_each_figure_at_its_front_and_none_at_its_flank():
    line = (blue("b", 70, 48.75), blue("c", 70, 51.25), red("friend", 66.25, 53.75))
    game = Game(red("a", 50, 50, ("impact", 3), size="enormous"), *line, bases="square").turn("a")
    game.assault("a", "b", *KILL, *STUN, to="66.25,50")
    assert game["a"].at == (66.25, 50)
    assert [told["who"] for told in game.logged("damage")] == ["b", "c"]
    assert game["b"].fate == "killed"


def chariot(*others, **more):
    return Game(red("a", 50, 50, "irrepressible", move=15, **more), *others, bases="square").turn("a")


def test_the_irrepressible_goes_straight_for_10_cm_and_then_turns_up_to_45_degrees():
    assert chariot().move("a", 58, 53)["a"].at == (58, 50)
    turned = chariot().move("a", 64, 53)["a"]
    assert (turned.trail, turned.facing) == (((50, 50), (60, 50), (64, 53)), 36.87)
    sharp = chariot().move("a", 61, 55)["a"]
    assert (sharp.at, sharp.facing) == (pytest.approx((63, 53), abs=1e-3), 45)


def test_it_neither_turns_on_the_spot_nor_goes_round_anything():
    with refused("turns only as it moves"):
        chariot().do(commands.Face(figure="a", toward="50,90"))
    with refused("behind it"):
        chariot(blue("b", 40, 50), **BOW).fire("a", "b")
    with refused("no clear way"):
        chariot(red("friend", 54, 50)).move("a", 59, 50)


@pytest.mark.parametrize("x", [50, 195])
def test_with_a_wall_or_the_edge_just_ahead_it_turns_on_the_spot_and_goes_on(x):
    game = Game(red("a", x, 50, "irrepressible"), ground=WALL, bases="square").turn("a")
    assert game.do(commands.Face(figure="a", toward=f"{x},90")).move("a", x, 60)["a"].at == (x, 60)


def test_it_assaults_only_what_it_can_steer_into():
    assert chariot(blue("b", 58, 52)).assault("a", "b")["a"].at == (55.5, 52)
    assert chariot(blue("b", 72, 58)).assault("a", "b")["a"].at == (69.5, 58)
    with refused("no clear way"):
        chariot(blue("b", 56, 56)).assault("a", "b")


def test_it_disengages_only_by_strength_and_never_flees():
    game = chariot(blue("b", 50, 53.125), size="large", strength=6)
    with refused("only by STR"):
        game.do(LEAVE)
    assert game.do(commands.Disengage(figure="a", by="strength"), 2)["a"].deeds == ("free",)
    assert chariot(blue("b", 60, 50), routed=True).turn("b").assault("b", "a")["a"].at == (50, 50)


def test_the_ethereal_moves_through_figures_terrain_and_walls_but_does_not_stop_in_them():
    def game():
        ground = strip(53, 57, blocks_movement=True, rough=True) | WALL
        return Game(red("a", 50, 50, "ethereal"), blue("b", 62, 50, size="enormous"), ground=ground)

    assert walked(game(), 68) == 18
    for x, obstacle in ((54, "the thing"), (62, "b")):
        with refused(f"{obstacle} is in the way"):
            walked(game(), x)


def test_the_ethereal_disengages_with_no_test():
    game = Game(red("a", 50, 50, "ethereal"), blue("b", 52.5, 50)).turn("a")
    assert game.forecast(LEAVE).chances == (("to get away", 1),)
    assert game.do(LEAVE).move("a", 58, 50)["a"].at == (58, 50)


@pytest.mark.parametrize(("word", "length"), [("Marais", 10), ("rough ground", 10), ("Wood", 14), ("Fear", 14)])
def test_immunity_to_a_kind_of_terrain_waives_its_cost(word, length):
    marsh = strip(53, 57, rough=True, look="marsh")
    assert walked(Game(red("a", 50, 50, ("immunity", word)), ground=marsh)) == length


def test_it_also_lets_a_figure_through_solid_terrain_of_that_kind():
    hedge = strip(53, 57, blocks_movement=True, look="hedge")
    assert walked(Game(red("a", 50, 50, ("immunity", "hedges")), ground=hedge)) == 10
    with refused("No way"):
        walked(Game(red("a", 50, 50, ("immunity", "rough")), ground=hedge))


def test_disengagement_caps_the_difficulty_by_initiative_only():
    def chance(*abilities, by="initiative"):
        figure = red("a", 50, 50, *abilities, size="large", strength=3)
        foes = (blue(f"b{side}", 50 + side * 3.125, 50, resilience=2) for side in (1, -1))
        return Game(figure, *foes).turn("a").forecast(commands.Disengage(figure="a", by=by)).chances[0][1]

    # 3 + d6 against 8 needs a 5, and against 6 a 3.
    assert (chance(), chance(("disengagement", 6))) == (Fraction(2, 6), Fraction(4, 6))
    assert chance(("disengagement", 9)) == chance(("disengagement", 6), by="strength") == Fraction(2, 6)


def test_rapidity_runs_charges_and_engages_at_three_times_mov_and_walks_as_usual():
    def game(x=82.5):
        return Game(red("a", 50, 50, "rapidity"), blue("b", x, 50)).turn("a")

    assert game().move("a", 50, 80, "run")["a"].at == (50, 80)
    assert [game().assault("a", "b", how=how)["a"].at for how in ("charge", "engage")] == [(80, 50)] * 2
    with refused("a charge is 30"):
        game(82.6).assault("a", "b")
    with refused("a walk is 10"):
        game().move("a", 50, 61)


def test_the_immobile_cannot_move_turn_or_flee():
    game = Game(red("a", 50, 50, "immobile"), red("friend", 20, 20, card="a"), blue("b", 40, 50, facing=0)).turn("a")
    for command in (commands.Move(figure="a", to="51,50"), commands.Face(figure="a", toward="b")):
        with refused("a is Immobile"):
            game.do(command)
    routed = Game(red("a", 50, 50, "immobile", routed=True), blue("b", 60, 50)).turn("b").assault("b", "a")
    assert routed["a"].at == (50, 50)


@pytest.mark.parametrize(("target", "reels"), [((), True), (("steadfast",), False), (("ethereal",), False)])
def test_the_steadfast_never_takes_the_charge_penalty_even_from_the_ruthless(target, reels):
    game = Game(red("a", 50, 50, "ruthless"), blue("b", 60, 50, *target, size="large")).turn("a").assault("a", "b")
    assert game["b"].reeling == reels


@pytest.mark.parametrize(("first", "reels"), [((), True), (("ethereal",), False)])
def test_an_ethereal_charger_adds_no_force_to_its_friends(first, reels):
    """A large target has Force 2, and each charger has 1."""
    game = Game(red("a", 50, 50, *first), red("c", 70, 50, card="a"), blue("b", 60, 50, size="large"))
    game.set(figures=tuple(replace(each, facing=180) if each.id == "c" else each for each in game.state.figures))
    assert game.turn("a").assault("a", "b").assault("c", "b")["b"].reeling == reels
