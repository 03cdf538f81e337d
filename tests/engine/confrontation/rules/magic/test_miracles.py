from fractions import Fraction

import pytest

from tests.engine.confrontation.kit import STUN, blue, red
from tests.engine.confrontation.mystics import call, calling, priest
from tests.engine.scripted import refused


def censor(faith=2, x=70, **more):
    return blue("censor", x, 60, held_faith=faith, **priest(), **more)


def test_the_six_steps_come_in_order():
    game = calling(censor()).do(call(bond=2))
    assert (game["a"].faith, game.state.rite.difficulty, game.asked) == (0, 8, [("oppose", "blue")])
    game.answer("censure:censor", 1, 5, 2, 4, *STUN)
    assert [event.kind for event in game.events] == ["call", "censuring", "invocation", "contest", "landed", "damage"]
    assert (game.last("invocation")["total"], game["censor"].faith) == (2 + 1 + 1 + 5, 0)


def test_censure_that_matches_the_callers_total_cancels_it():
    game = calling(censor()).do(call()).answer("censure:censor", 5, 5)
    assert (game.last("contest")["passed"], game.logged("landed")) == (True, [])


@pytest.mark.parametrize("enemy", [censor(faith=1), censor(x=82), censor(facing=0), censor(routed=True)])
def test_censure_is_offered_only_with_the_fervour_range_and_sight(enemy):
    assert calling(enemy).do(call(), 2).logged("invocation")


@pytest.mark.parametrize(("war_monk", "wound", "total"), [(False, 0, 5), (True, 0, 6), (True, 2, 4)])
def test_a_faithful_in_combat_has_1_less_and_wounds_count(war_monk, wound, total):
    game = calling(blue("near", 47.5, 50), war_monk=war_monk, caller={"wound": wound})
    assert game.do(call(), 2).last("invocation")["total"] == total


@pytest.mark.parametrize(
    ("game", "command", "why"),
    [
        (calling(faith=1), call(), "Bolt costs 2 faith; a has 1"),
        (calling(), call(bond=3), "3 faith for the bond; a has 2 to spare"),
        (calling(creation=3), call(), "needs Creation 3; a has 2"),
        (calling(alteration=2), call(), "needs Alteration 2; a has 1"),
        (calling(destruction=2), call(), "needs Destruction 2; a has 1"),
        (calling(red("friend", 60, 50)), call(), "friend is in the way"),
        (calling(range=17), call(), "17.5 cm; the range of Bolt is 17"),
        (calling(caller={"routed": True}), call(), "in rout, and cannot call"),
    ],
)
def test_a_call_that_cannot_be_made_is_refused_with_the_reason(game, command, why):
    with refused(why):
        game.do(command)


def test_the_forecast_gives_the_chance_for_each_further_point_of_faith():
    outcomes = calling(difficulty=9).forecast(call()).charts[0].outcomes
    assert outcomes == tuple((f"+{n}", 1 - Fraction(2, 3) ** (n + 1)) for n in range(3))
