"""Abilities that act before the battle, between turns, and in Maintenance."""

import pytest
from msgspec.structs import replace

from engine.confrontation.model import commands
from engine.confrontation.model.basics import Ability
from engine.confrontation.model.usage import Record, Usage
from engine.confrontation.rules import stats, victory
from tests.engine.confrontation.kit import Game, blue, red
from tests.engine.confrontation.mystics import magician
from tests.engine.scripted import refused


def numbers(game, name="a"):
    return [stats.value(game.state, game[name], stat) for stat in ("initiative", "courage", "discipline", "power")]


def selenite(die, **more):
    return Game(red("a", 50, 50, "selenite", **more)).turn("a").settle(die)


@pytest.mark.parametrize(
    ("die", "expected"), [(2, [3, 3, 3, 0]), (3, [4, 3, 3, 0]), (4, [4, 3, 3, 0]), (5, [3, 4, 4, 0])]
)
def test_a_selenite_rolls_once_for_the_moon(die, expected):
    assert numbers(selenite(die).maintenance()) == expected


def test_a_selenites_6_is_two_picks_and_it_masters_water():
    game = selenite(6, **magician(elements=["fire"])).answer("1").answer("0")
    assert (game["a"].gained, numbers(game)) == ((Ability("possessed"),), [3, 3, 3, 5])
    assert game["a"].profile.magic.elements == ("fire", "water")


def test_the_moon_raises_a_selenites_fear():
    game = selenite(5, fear=6)
    assert (stats.fear(game.state, game["a"]), numbers(game)[1]) == (7, 7)


def stateless(*comrades):
    friends = (red(f"friend{n}", 10, 10 + 5 * n, *abilities) for n, abilities in enumerate(comrades))
    return Game(red("a", 50, 50, "stateless"), *friends).turn("a").settle()


def test_a_stateless_figure_gains_the_commonest_ability_at_its_commonest_x():
    cries = [[("war-cry", x), "living-dead"] for x in (5, 7, 7)]
    assert stateless(*cries, ["parry", "living-dead"])["a"].gained == (Ability("war-cry", 7),)
    assert stateless(["parry"], ["dodge"]).answer("1")["a"].gained == (Ability("dodge"),)
    assert stateless(["construct"])["a"].gained == ()


def chiefs(*, blue_has=("authority",), counters=1):
    reds = (red(name, 50, 50 + 10 * n, "authority") for n, name in enumerate(("a", "second")[:counters]))
    return Game(*reds, blue("b", 90, 50, *blue_has))


@pytest.mark.parametrize(("cancels", "lead"), [("yes", "blue"), ("no", "red")])
def test_authority_may_cancel_the_enemys_second_turn(cancels, lead):
    game = chiefs().turn("a").piles(["red-rear", "a"], ["blue-rear", "b"])
    game.do(commands.EndTurn(army="red", keep_lead=True))
    assert game.asked == [("cancel", "blue")]
    assert (game.answer(cancels).state.lead, game["b"].authority_used) == (lead, cancels == "yes")


def test_a_player_whose_pass_is_cancelled_cannot_spend_a_second_counter_in_that_turn():
    game = chiefs(counters=2).piles(["a", "second"], ["b", "blue-rear"]).settle().answer("pass").answer("yes")
    assert (game.asked, "pass" in game.choices) == ([("cards", "red")], False)
    with refused("Authority to spare"):
        game.answer("top").do(commands.EndTurn(army="red", keep_lead=True))


def test_a_refusal_stands_if_the_counter_that_cancelled_it_is_cancelled():
    game = chiefs().piles(["a", "red-rear"], ["b", "blue-rear"], (1, 0)).settle().answer("refuse").answer("yes")
    assert game.asked == [("cancel", "red")]
    assert game.answer("yes").state.lead == "blue"


def deploying():
    game = chiefs(blue_has=())
    placing = tuple(replace(figure, fate="placing") for figure in game.state.figures)
    return game.set(stage="deploy", round=0, figures=placing)


def test_authority_works_in_deployment_and_is_whole_again_for_the_first_round():
    assert deploying().do(commands.PassDeployment(army="red")).state.lead == "blue"
    game = deploying().do(commands.Deploy(army="red", card="a", keep_lead=True))
    assert (game.state.lead, game["a"].authority_used) == ("red", True)
    with refused("Authority to spare"):
        game.do(commands.PassDeployment(army="red"))
    assert not game.do(commands.Deploy(army="red")).do(commands.Deploy(army="blue"))["a"].authority_used


def test_cure_treats_itself_or_a_friend_in_contact_once_in_its_activation():
    def ward(*others):
        return Game(red("a", 50, 50, ("cure", 4), wound=1), red("friend", 52.5, 50, wound=2), *others).turn("a")

    assert ward().use("a", "cure", 4, target="a")["a"].wound == 0
    game = ward().use("a", "cure", 3, target="friend")
    assert game["friend"].wound == 2
    for unable in (game, ward(blue("b", 47.5, 50))):
        with refused("cannot use that ability now"):
            unable.use("a", "cure")


@pytest.mark.parametrize(
    ("wound", "die", "after"), [(0, 4, (0, "standing")), (0, 5, (1, "standing")), (3, 6, (3, "killed"))]
)
def test_the_ephemeral_waste_away(wound, die, after):
    figure = Game(red("a", 50, 50, ("ephemeral", 5), wound=wound)).maintenance(die)["a"]
    assert (figure.wound, figure.fate) == after


def test_a_mechanic_mends_a_machine_that_it_touches():
    def mended(*dice, others=()):
        machine = replace(red("gun", 52.5, 50, structure=6), structure=3)
        return Game(red("a", 50, 50, ("mechanic", 4)), machine, *others).maintenance(*dice)["gun"].structure

    assert (mended(4), mended(3), mended(others=[blue("b", 47.5, 50)])) == (4, 3, 3)


def pool():
    dead = (
        red(name, 90, 90, "reinforcement", fate="killed", wound=3, cost=cost)
        for name, cost in (("dear", 20), ("cheap", 9))
    )
    return Game(red("a", 50, 50), *dead)


def test_the_cheapest_reinforcement_comes_back_whole_beside_a_friend():
    game = pool().maintenance(5)
    with refused("within 10 cm of a friend"):
        game.do(commands.Place(figure="cheap", to="70,50"))
    game.do(commands.Place(figure="cheap", to="60,50")).do(commands.Deploy(army="red"))
    assert (game["cheap"].fate, game["cheap"].wound, game["cheap"].at) == ("standing", 0, (60, 50))
    assert victory.scores(game.state) == (0, 20)


def test_a_reinforcement_waits_on_a_3_or_4_and_is_gone_on_a_1_or_2():
    assert pool().maintenance(4).maintenance(6)["cheap"].fate == "placing"
    game = pool().maintenance(2).maintenance(6)
    assert (game["cheap"].fate, game["dear"].fate) == ("killed", "placing")


def come_back(*abilities, **state):
    game = Game(red("a", 50, 50), red("back", 90, 90, "reinforcement", *abilities, fate="killed", **state))
    return game.maintenance(5).do(commands.Deploy(army="red"))["back"]


def test_a_reinforcement_does_not_get_again_what_it_has_once_a_battle():
    """No die is scripted for a second roll for the moon."""
    used, gained = Usage(spent_for_good=("rallying-cry", "selenite")), (Ability("possessed"),)
    back = come_back("rallying-cry", "selenite", usage=used, gained=gained)
    assert (back.fate, back.usage.has_spent("rallying-cry"), back.gained) == ("standing", True, gained)


def test_a_crewman_who_comes_back_still_serves_his_machine():
    assert come_back(record=Record(serves="gun")).record.serves == "gun"
