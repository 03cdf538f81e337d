"""Fear, leaders, rout and rallying. Rout's effects on cards, spells and healers are tested with those."""

from fractions import Fraction

import pytest

from engine.confrontation.model import commands
from engine.confrontation.rules.morale import leadership
from tests.engine.confrontation.kit import BOW, KILL, Game, blue, duel, red
from tests.engine.scripted import refused


def leader(x=10, **more):
    return red("leader", x, 50, ("leadership", 20), courage=6, discipline=7, **more)


def nerve(*friends):
    game = Game(red("a", 30, 50), *friends)
    return tuple(leadership.describe_test(game.state, game["a"], stat, "").bonus for stat in ("courage", "discipline"))


def test_friends_in_a_leaders_range_use_its_cou_and_dis_unless_it_is_in_rout():
    assert [nerve(leader(7.5)), nerve(leader(7.4)), nerve(leader(routed=True))] == [(6, 7), (3, 3), (3, 3)]


@pytest.mark.parametrize(("talent", "near"), [("standard", (4, 3)), ("musician", (3, 4))])
def test_a_standard_and_a_musician_give_1_within_10_cm(talent, near):
    assert [nerve(red("f", 42.5, 50, talent)), nerve(red("f", 42.6, 50, talent))] == [near, (3, 3)]


def test_a_war_staff_gives_2_to_both_instead():
    standard = red("flag", 25, 50, "standard")
    assert nerve(leader(), standard, red("drum", 10, 70, "musician")) == (8, 9)
    assert nerve(leader(), standard, red("drum", 10, 73, "musician")) == (7, 7)


def test_an_assailant_that_fails_against_fear_is_routed_where_it_stands():
    game = Game(red("a", 50, 50), blue("b", 60, 50, fear=7)).turn("a")
    assert game.forecast(commands.Assault(figure="a", target="b")).chances == (
        ("a stands against FEAR 7", Fraction(1, 2)),
    )
    game.assault("a", "b", 3)
    assert (game["a"].at, game["a"].routed, game["b"].reeling) == ((50, 50), True, False)


def test_a_pass_gives_immunity_up_to_that_fear():
    game = Game(
        red("a", 50, 50), blue("b", 60, 50, fear=7), blue("less", 57.5, 60, fear=7), blue("more", 57.5, 40, fear=8)
    )
    game.turn("a").assault("a", "b", 4).turn("less").assault("less", "a", how="engage")
    assert game.turn("more").assault("more", "a", 4, how="engage")["a"].routed
    assert game["a"].at == (57.5, 50), "it is held, and cannot flee"


def test_a_fear_causer_tests_its_fear_and_only_against_more():
    game = Game(red("a", 50, 50, fear=5), blue("b", 60, 50, fear=8)).turn("a").assault("a", "b", 3)
    assert [(told["who"], told["total"]) for told in game.logged("courage")] == [("a", 8)]
    assert not Game(red("a", 50, 50, fear=5), blue("b", 60, 50, fear=5)).turn("a").assault("a", "b").logged("courage")


@pytest.mark.parametrize(("charger", "target", "faces"), [({"fear": 7}, {}, [2]), ({}, {"routed": True}, [])])
def test_a_routed_figure_that_is_assaulted_flees_twice_its_mov_away(charger, target, faces):
    game = Game(red("a", 50, 50, **charger), blue("b", 60, 50, **target)).turn("a").assault("a", "b", *faces)
    assert (game["a"].at, game["b"].at) == ((57.5, 50), (80, 50))


@pytest.mark.parametrize(("y", "fate"), [(30, "standing"), (20, "fled")])
def test_activated_in_rout_it_flees_toward_the_nearest_edge_and_is_lost_off_it(y, fate):
    game = Game(red("a", 80, y, routed=True)).piles(["a"], ["blue-rear"]).settle().answer("top")
    assert (game["a"].at, game["a"].fate) == ((80, y - 20), fate)


def test_activated_in_rout_and_in_contact_it_stays():
    assert duel({"routed": True}).piles(["a"], ["blue-rear"]).settle().answer("top")["a"].at == (50, 50)


def test_in_rout_it_cannot_shoot():
    with refused("in rout, and cannot shoot"):
        Game(red("a", 50, 50, routed=True, **BOW), blue("b", 60, 50)).turn("a").fire("a", "b")


def test_in_rout_it_keeps_at_least_as_many_dice_in_defence_and_cannot_pursue():
    game = duel({"routed": True}).combat_phase(5, 2).place("blue", b=2)
    with refused("2 dice in attack; a is in rout, so at most 1 of its 2 may attack"):
        game.place("red", a=2)
    assert game.place("red", 4, *KILL, 2, a=1).state.round == 2


@pytest.mark.parametrize(
    ("numbers", "die", "routed"),
    [({}, 4, True), ({}, 5, False), ({"discipline": 6}, 2, False), ({"courage": 6}, 2, False)],
)
def test_rallying_is_the_better_of_cou_and_dis_against_8(numbers, die, routed):
    assert Game(red("a", 50, 50, routed=True, **numbers)).maintenance(die)["a"].routed == routed


def test_it_cannot_rally_while_touching_a_fear_causer():
    assert duel({"routed": True}, {"fear": 4}).maintenance().last("cowed") == {"who": "a", "by": "b"}
