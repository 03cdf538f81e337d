"""Charges, Force and disengaging."""

from fractions import Fraction

import pytest

from engine.confrontation.model import commands
from tests.engine.confrontation.kit import Game, blue, duel, red
from tests.engine.scripted import refused

SIZES = {"small": 1, "medium": 1, "large": 2, "enormous": 3, "colossal": 4, "gigantic": 5}


def free(by="initiative"):
    return commands.Disengage(figure="a", by=by)


def test_a_charge_is_twice_mov_from_edge_to_edge_and_ends_in_contact():
    assert Game(red("a", 50, 50), blue("b", 72.5, 50)).turn("a").assault("a", "b")["a"].at == (70, 50)
    with refused("^21.4 cm; a charge is 20.$"):
        Game(red("a", 50, 50), blue("b", 73.9, 50)).turn("a").assault("a", "b")


def test_a_charge_makes_contact_on_the_side_pointed_at():
    game = Game(red("a", 50, 50), blue("b", 60, 50)).turn("a").assault("a", "b", to="60,47.2")
    assert (game["a"].at, game["a"].facing) == ((60, 47.5), 90)


def test_an_engagement_needs_no_sight_and_gives_no_penalty():
    game = Game(red("a", 50, 50), blue("b", 35, 50)).turn("a")
    with refused("behind it"):
        game.assault("a", "b")
    game.assault("a", "b", how="engage")
    assert (game["a"].at, game["b"].reeling) == ((37.5, 50), False)


@pytest.mark.parametrize(("size", "force"), SIZES.items())
def test_force_by_size(size, force):
    told = Game(red("a", 50, 50, size=size), blue("b", 70, 50, size=size)).turn("a").assault("a", "b").last("force")
    assert (told["force"], told["against"], told["reels"]) == (force, force, True)


@pytest.mark.parametrize(
    ("charger", "target", "size", "reels"),
    [((), (), "large", False), (("brutal",), (), "large", True), ((), ("hard-boiled",), "medium", False),
     (("brutal",), ("hard-boiled",), "medium", True), (("hard-boiled",), ("brutal",), "medium", True),
     (("ruthless",), ("hard-boiled",), "gigantic", True)],
)  # fmt: skip
def test_brutal_hard_boiled_and_ruthless(charger, target, size, reels):
    game = Game(red("a", 50, 50, *charger), blue("b", 70, 50, *target, size=size)).turn("a")
    assert game.assault("a", "b")["b"].reeling == reels


def test_force_adds_up_within_a_turn_only():
    def pair():
        return Game(red("a", 50, 47), red("a2", 50, 53), blue("b", 65, 50, size="large"))

    assert pair().turn("a", "a2").assault("a", "b").assault("a2", "b")["b"].reeling
    assert not pair().turn("a").assault("a", "b").turn("a2").assault("a2", "b")["b"].reeling


def test_the_charge_penalty_is_1_off_ini_att_and_def_until_the_round_ends():
    game = duel(b={"reeling": True}).combat_phase(5, 4).place("blue", b=1).place("red", 2, a=1).answer(1, 4, 4)
    assert [game.last(kind)["total"] for kind in ("initiative", "block", "attack")] == [6, 6, 6]
    assert not game.answer(1, 5)["b"].reeling


def test_no_more_than_four_enemies_touch_a_small_base():
    round_it = [
        red(f"r{n}", 60 + x, 50 + y) for n, (x, y) in enumerate([(2.5, 0), (1.25, 2.17), (1.25, -2.17), (-1.25, 2.17)])
    ]
    with refused("already touches 4 enemies"):
        Game(red("a", 50, 50), blue("b", 60, 50), *round_it).turn("a").assault("a", "b")


def test_declaring_first_a_charge_can_fall_short():
    game = Game(red("a", 50, 50), blue("b", 80, 50), measuring="declare first").turn("a").assault("a", "b")
    assert (game["a"].at, game["b"].reeling, game.last("fell_short")["cm"]) == ((70, 50), False, "27.5")


def test_disengaging_is_ini_against_4_and_2_for_each_opponent_less_wounds():
    game = Game(red("a", 50, 50, wound=1), blue("b", 52.5, 50), blue("b2", 47.5, 50)).turn("a")
    assert game.forecast(free()).chances[0][1] == Fraction(1, 6)
    told = game.do(free(), 5).last("disengage")
    assert (told["total"], told["difficulty"], told["passed"]) == (7, 8, False)


def test_a_figure_that_disengages_may_walk_or_engage_within_mov():
    game = (
        Game(red("a", 50, 50), blue("b", 52.5, 50), blue("far", 37, 50), blue("near", 50, 40)).turn("a").do(free(), 3)
    )
    with refused("only walk or engage"):
        game.move("a", 45, 50, "run")
    with refused("^10.5 cm; an engagement is 10"):
        game.assault("a", "far", how="engage")
    assert game.assault("a", "near", how="engage")["a"].at == (50, 42.5)
    assert duel().turn("a").do(free(), 3).move("a", 40, 50)["a"].at == (40, 50)


def test_after_a_failure_all_its_dice_go_in_defence():
    game = duel().turn("a").do(free(), 2).combat_phase(2, 5)
    assert game.last("placed") == {"who": "a", "attack": 0, "defence": 2}


@pytest.mark.parametrize(("option", "total"), [("STR", 8 - 1 + 4), ("STR minus RES", 8 - 5 - 1 + 4)])
def test_disengaging_by_str(option, total):
    game = Game(red("a", 50, 50, size="large", strength=8, wound=1), blue("b", 53.125, 50), strength_disengage=option)
    told = game.turn("a").do(free("strength"), 4).last("disengage")
    assert (told["total"], told["difficulty"]) == (total, 6)


def test_disengaging_by_str_takes_size_and_more_str_than_their_res():
    with refused("larger than all"):
        duel({"strength": 9}).turn("a").do(free("strength"))
    with refused("its 5 must exceed their RES of 5"):
        Game(red("a", 50, 50, size="large"), blue("b", 53.125, 50)).turn("a").do(free("strength"))


@pytest.mark.parametrize("measuring", ["free", "declare first"])
def test_after_disengaging_a_move_is_offered_that_leaves_the_enemy(measuring):
    game = duel(measuring=measuring).turn("a").do(free(), 3)
    [move] = [offer.command for offer in game.game.rules.offers(game.view()) if offer.key == "a.move"]
    assert game.do(move)["a"].gap(game["b"]) > 0.25
