"""A bow has STR 3 and AIM 3, and a trooper RES 5. So a damage roll is its higher die less 2."""

from fractions import Fraction
from itertools import product

import pytest

from engine.confrontation.model import commands
from tests.engine.confrontation.kit import BOW, KILL, STUN, Game, blue, red, terrain
from tests.engine.confrontation.mystics import cast, magician
from tests.engine.scripted import refused

BULLS_EYE, RELOAD, ASSAULT_FIRE = ("bulls-eye.chosen.1",), ("rapid-reloading.chosen.1",), ("assault-fire.chosen.1",)


def archer(*abilities, others=(), target=(), x=70, ground=(), **more):
    figures = red("a", 50, 50, *abilities, **BOW | more), blue("b", x, 50, **dict(target)), *others
    return Game(*figures, red("mate", 20, 20, card="a"), ground=ground).turn("a")


def boxes(game, key):
    offer = game.game.rules.offer(game.view(), f"a.{key}")
    return [choice.id for param in offer.params if param.name == "uses" for choice in param.choices]


def test_a_bulls_eye_of_8_against_4_adds_4_str_and_5_if_it_is_printed():
    assert archer().fire("a", "b", 5, *STUN, uses=BULLS_EYE).last("damage")["total"] == 2 - 2 + 4
    assert archer("bulls-eye").fire("a", "b", 5, *STUN, uses=BULLS_EYE).last("damage")["total"] == 2 - 2 + 5
    assert archer("bulls-eye").fire("a", "b", 5, *STUN).last("damage")["total"] == 2 - 2


@pytest.mark.parametrize("uses", [BULLS_EYE, RELOAD])
def test_they_are_for_a_figure_that_does_nothing_but_fire(uses):
    with refused("cannot use that ability"):
        archer("rapid-reloading").move("a", 51, 50).fire("a", "b", uses=uses)
    with refused("behind it"):
        archer("rapid-reloading", x=30).fire("a", "b", uses=uses)
    with refused("does nothing but fire"):
        archer("rapid-reloading").fire("a", "b", 1, uses=uses).move("a", 51, 50)


def test_bulls_eye_does_not_go_with_rapid_reloading():
    with refused("cannot be used together"):
        archer("rapid-reloading").fire("a", "b", uses=BULLS_EYE + RELOAD)
    with refused("cannot use that ability"):
        archer("rapid-reloading").fire("a", "b", 1, uses=RELOAD).fire("a", "b", uses=BULLS_EYE)


def test_the_boxes_are_those_that_are_open():
    assert boxes(archer(), "fire") == [*BULLS_EYE]
    assert set(boxes(archer(character=True), "fire")) == {*BULLS_EYE, *RELOAD}
    assert boxes(archer().move("a", 51, 50), "fire") == boxes(archer(structure=4), "fire") == []
    assert boxes(archer(), "charge") == [*ASSAULT_FIRE]


def test_rapid_reloading_gives_two_shots_at_2_harder_and_no_third():
    game = archer("rapid-reloading", others=[blue("c", 60, 60)]).fire("a", "b", 2, uses=RELOAD).fire("a", "c", 1)
    assert [(shot["target"], shot["difficulty"]) for shot in game.logged("shot")] == [("b", 6), ("c", 6)]
    with refused("only one action"):
        game.fire("a", "b")
    with refused("only one action"):
        archer("rapid-reloading").fire("a", "b", 1).fire("a", "b")


def share_wounded(play, dice):
    """Every AIM roll is one die here, and `dice` are those that hit."""
    throws = product(dice, range(1, 7), range(1, 7))
    struck = (play(*faces)["b"] for faces in throws)
    return Fraction(sum(bool(figure.wound or figure.lost) for figure in struck), 216)


def test_the_odds_with_each_ability_are_what_every_throw_gives():
    chances = dict(archer("rapid-reloading").forecast(commands.Fire(figure="a", target="b")).chances)
    aimed = share_wounded(lambda *faces: archer().fire("a", "b", *faces, uses=BULLS_EYE), range(2, 7))
    plain = share_wounded(lambda *faces: archer().fire("a", "b", *faces), range(2, 7))
    assert chances["to wound or kill with Bull’s-eye"] == aimed > chances["to wound or kill with a plain shot"] == plain
    # Against 6, four faces hit rather than five.
    assert chances["to wound or kill with Rapid Reloading"] == 1 - (1 - plain * Fraction(4, 5)) ** 2


def test_assault_fire_is_against_7_whatever_the_target_and_6_if_it_is_printed():
    hard = {"target": {"size": "large"}, "x": 65, "ground": terrain(60, 45, 62, 55, cover=True)}
    game = archer(**hard).assault("a", "b", 3, uses=ASSAULT_FIRE)
    assert (game.last("shot")["difficulty"], game["a"].gap(game["b"])) == (7, pytest.approx(0, abs=0.05))
    assert archer("assault-fire").assault("a", "b", 2, uses=ASSAULT_FIRE).last("shot")["difficulty"] == 6


def test_the_order_is_its_own_courage_the_shot_and_then_the_targets_courage():
    cowed = archer(target={"fear": 9}).assault("a", "b", 2, uses=ASSAULT_FIRE)
    assert (cowed["a"].routed, cowed.logged("shot")) == (True, [])
    dreadful = archer(fear=5).assault("a", "b", 1, 5, uses=ASSAULT_FIRE)
    assert (dreadful.last("shot")["passed"], dreadful["b"].braved) == (False, 5)


def test_if_the_target_dies_it_may_assault_another_with_no_second_shot():
    game = archer(others=[blue("c", 60, 60)]).assault("a", "b", 5, *KILL, uses=ASSAULT_FIRE)
    assert (game["b"].lost, game["a"].at, boxes(game, "charge")) == (True, (50, 50), [])
    assert game.assault("a", "c")["c"].reeling


def test_assault_fire_needs_sight_even_to_engage():
    with refused("behind it"):
        archer(x=35).assault("a", "b", how="engage", uses=ASSAULT_FIRE)


def test_the_odds_of_assault_fire_are_in_the_charges_forecast():
    chances = dict(archer().forecast(commands.Assault(figure="a", target="b", uses=ASSAULT_FIRE)).chances)
    assert chances["the shot hits, against 7"] == Fraction(1, 2)
    assert chances["the shot wounds or kills"] == share_wounded(lambda *f: archer().fire("a", "b", *f), (4, 5, 6))


def test_harassment_fires_in_the_middle_of_a_run_and_finishes_it():
    game = archer("harassment").move("a", 62, 50, "run").fire("a", "b", 1)
    assert game.last("shot")["difficulty"] == 5
    with refused("9 cm; a run is 8"):
        game.move("a", 53, 50, "run")
    with refused("only one move"):
        game.move("a", 54, 50, "run").move("a", 54, 50)


def test_harassment_casts_in_the_middle_of_a_run():
    game = Game(red("a", 50, 50, "harassment", gems=("fire",), **magician()), blue("b", 80, 50)).turn("a")
    assert game.move("a", 62, 50, "run").do(cast(), 1).move("a", 55, 50, "run")["a"].at == (55, 50)


def test_without_harassment_or_without_an_action_a_move_is_not_split():
    with refused("only one move"):
        archer().move("a", 52, 50).fire("a", "b", 1).move("a", 53, 50)
    with refused("only one move"):
        archer("harassment").move("a", 52, 50).move("a", 53, 50)


def test_instinctive_firing_ignores_its_walk_and_hits_a_friend_only_on_a_1():
    assert archer("instinctive-firing").move("a", 51, 50).fire("a", "b", 1).last("shot")["difficulty"] == 4
    for die, struck in ((1, "friend"), (2, "b")):
        game = archer("instinctive-firing", others=[red("friend", 72.5, 50)]).fire("a", "b", 5, die, *STUN)
        assert game.last("damage")["who"] == struck


def test_precision_rolls_a_5_again_as_a_6():
    assert archer("precision", x=100).fire("a", "b", 5, 2, *STUN).last("shot")["total"] == 3 + 6 + 2


def test_a_sharp_shooters_1_is_added():
    assert archer("sharp-shooter").fire("a", "b", 1, *STUN).last("shot")["passed"]


@pytest.mark.parametrize("x", [2, -1])
def test_target_changes_the_difficulty(x):
    game = Game(red("a", 50, 50, **BOW), blue("b", 70, 50, ("target", x))).turn("a")
    assert game.fire("a", "b", 1).last("shot")["difficulty"] == 4 + x
