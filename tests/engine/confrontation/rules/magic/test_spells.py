from fractions import Fraction
from itertools import product

import pytest

from engine.core.rules.decisions import Answer
from tests.engine.confrontation.kit import STUN, blue, red
from tests.engine.confrontation.mystics import ALL, cast, casting, magician
from tests.engine.scripted import refused

OPPOSED = {("air", "earth"), ("water", "fire"), ("light", "darkness")}


def rival(*gems, x=70, **more):
    return blue("rival", x, 60, gems=gems, **magician(), **more)


def ways(game):
    return {
        str(choice.label): choice.id
        for decision in game.state.decisions
        if decision.kind == "oppose"
        for choice in decision.choices
    }


def test_the_nine_steps_come_in_order():
    game = casting(rival("air")).do(cast(mastery=1))
    assert (game["a"].gems, game.state.rite.difficulty, game.asked) == (("fire",), 8, [("oppose", "blue")])
    game.answer(ways(game)["Counter with 1 Air"], 2, 5, 4, *STUN)
    assert [event.kind for event in game.events] == ["cast", "opposed", "invocation", "contest", "landed", "damage"]
    assert (game.last("invocation")["total"], game["rival"].gems) == (9, ())


def test_the_incantation_is_pow_less_wounds_against_the_difficulty():
    game = casting(caster={"wound": 1}).do(cast(), 4)
    assert (game.last("invocation")["total"], game.logged("landed"), len(game["a"].gems)) == (7, [], 2)


def test_a_difficulty_can_be_a_characteristic_of_the_target():
    assert (
        casting(blue("tough", 60, 60, resilience=11), difficulty="resilience")
        .do(cast("tough"), 2)
        .last("invocation")["difficulty"]
        == 11
    )


def test_a_counter_that_matches_the_casters_total_cancels_it():
    game = casting(rival("air")).do(cast())
    game.answer(ways(game)["Counter with 1 Air"], 5, 5)
    assert (game.last("contest")["passed"], game.logged("landed")) == (True, [])


def test_1_fire_and_2_air_is_absorbed_by_1_water_and_2_earth_with_no_roll():
    cost = ("air", "air", "fire")
    game = casting(rival("earth", "earth", "water", "light"), gems=cost, cost=cost).do(cast())
    game.answer(ways(game)["Absorb with 2 Earth and 1 Water"])
    assert (game["rival"].gems, game["a"].gems, game.logged("invocation")) == (("light",), (), [])
    assert not any("Absorb" in way for way in ways(casting(rival("earth", "water"), gems=cost, cost=cost).do(cast())))


@pytest.mark.parametrize(("spell", "gem"), list(product(ALL, ALL)))
def test_the_opposition_of_the_elements(spell, gem):
    game = casting(rival(gem), gems=(spell,), cost=[spell]).do(cast())
    assert (f"Absorb with 1 {gem.title()}" in ways(game)) == (
        gem == "darkness" or bool({(spell, gem), (gem, spell)} & OPPOSED)
    )


@pytest.mark.parametrize(
    "enemy", [rival(), rival("water", x=82), rival("water", facing=0), rival("water", routed=True)]
)
def test_opposing_is_offered_only_with_gems_range_and_sight(enemy):
    assert casting(enemy).do(cast(), 2).logged("invocation")


def test_range_is_measured_last_and_wastes_the_gems():
    game = casting(range=17)
    assert "wasted" in game.forecast(cast()).remarks[0]
    game.do(cast(), 5)
    assert ([event.kind for event in game.events], len(game["a"].gems)) == (["cast", "invocation", "wasted"], 2)


@pytest.mark.parametrize(
    ("game", "command", "why"),
    [
        (casting(gems=("air",)), cast(), "Bolt costs 1 Fire; a has 1 Air"),
        (casting(), cast(mastery=3), "3 gems for mastery; a has 2 to spare"),
        (casting(red("friend", 60, 50)), cast(), "friend is in the way"),
        (casting(caster={"routed": True}), cast(), "in rout, and cannot cast"),
        (casting(), cast("a"), "targets an enemy"),
        (casting().move("a", 51, 50, "run"), cast(), "has run"),
    ],
)
def test_a_cast_that_cannot_be_made_is_refused_with_the_reason(game, command, why):
    with refused(why):
        game.do(command)


def test_frequency_limits_the_tries_and_a_walk_combines():
    game = casting(frequency=2).do(cast(), 2).do(cast(), 2)
    with refused("may be tried 2 times"):
        game.do(cast())
    assert game.move("a", 45, 50)["a"].at == (45, 50)


def test_the_forecast_gives_the_chance_for_each_further_gem_and_against_a_counter():
    game = casting(rival("air"))
    forecast = game.forecast(cast())
    assert forecast.charts[0].outcomes == (("+0", Fraction(1, 2)), ("+1", Fraction(3, 4)), ("+2", Fraction(7, 8)))
    # A 4, 5 or 6 passes, and an equal POW then fails to match it 3, 4 or 5 times in 6.
    assert [chance for _, chance in forecast.chances] == [Fraction(1, 2), Fraction(3 + 4 + 5, 36)]
    game.do(cast())
    assert [chance for _, chance in game.forecast(Answer(game.state.decisions[0].id, "no")).chances] == [
        Fraction(1, 2),
        Fraction(1, 3),
    ]


@pytest.mark.parametrize(
    ("effect", "before", "after"),
    [
        ({"does": "heal", "amount": 2}, {"wound": 3}, {"wound": 1}),
        ({"does": "move", "amount": 8}, {}, {"at": (50, 68)}),
        ({"does": "move", "amount": -4}, {}, {"at": (50, 56)}),
        ({"does": "stun"}, {}, {"stunned": True}),
        ({"does": "rout"}, {}, {"routed": True}),
        ({"does": "rally"}, {"routed": True}, {"routed": False}),
        ({"does": "poison", "amount": 4}, {}, {"poison": 4}),
    ],
)
def test_each_effect(effect, before, after):
    figure = casting(blue("t", 50, 60, **before), effects=[effect]).do(cast("t"), 5)["t"]
    assert {name: getattr(figure, name) for name in after} == after


def test_an_area_reaches_the_targets_friends_near_it():
    game = casting(
        blue("near", 70, 55.5), blue("far", 70, 44.4), red("ours", 73, 50), area=3, effects=[{"does": "stun"}]
    )
    assert game.do(cast(), 5).last("landed")["on"] == ["b", "near"]


def test_a_text_only_spell_is_paid_for_and_rolled_and_left_to_the_players():
    game = casting(effects=[], text="It sings.").do(cast(), 5)
    assert (game.last("landed")["by_hand"], len(game["a"].gems), game["b"]) == ("It sings.", 2, blue("b", 70, 50))
