from collections import Counter
from fractions import Fraction

import pytest

from engine.core.dice.modifiers import Modifier
from engine.core.dice.roll_odds import average, chance_to_pass, outcomes, totals
from engine.core.dice.rolls import RollSpec, explode, roll
from engine.core.dice.sources import OutOfDice, ScriptedDice

PLUS_2 = (Modifier("skill", 2),)
TEST = {"keep": "highest", "fails_up_to": 1, "explodes": True}


def rolled(spec, *faces):
    dice = ScriptedDice(faces)
    result = roll(spec, dice, "ana")
    assert not dice.left
    return result


def every_way(spec, faces=()):
    """Each result of `roll` with its chance, by trying every face of every die that it asks for."""
    try:
        yield rolled(spec, *faces), Fraction(1, spec.sides ** len(faces))
    except OutOfDice:
        for face in range(1, spec.sides + 1):
            yield from every_way(spec, (*faces, face))


@pytest.mark.parametrize(
    ("fields", "faces", "total", "passed"),
    [
        ({"dice": 2, "modifiers": PLUS_2}, (3, 4), 9, True),
        ({"dice": 1, "pool": PLUS_2, "keep": "successes", "success_from": 3}, (2, 3, 6), 2, True),
        ({"dice": 2, "keep": "lowest", "target": 3}, (2, 5), 2, False),
        ({"dice": 2, "reroll_up_to": 1}, (1, 4, 1), 5, True),
        ({**TEST, "modifiers": PLUS_2, "target": 3}, (1,), None, False),
        ({**TEST, "dice": 3, "target": 10}, (6, 2, 6, 1, 4), 10, True),
        ({**TEST, "target": 7}, (6, 1), None, False),
        ({**TEST, "top_from": 5, "target": 8}, (5, 2), 8, True),
        ({"sides": 100, "modifiers": PLUS_2, "target": 70, "roll_under": True}, (72,), 72, True),
        ({"sides": 100, "modifiers": PLUS_2, "target": 70, "roll_under": True}, (73,), 73, False),
    ],
)
def test_reading_a_roll(fields, faces, total, passed):
    result = rolled(RollSpec("test", **fields), *faces)
    assert (result.total, result.passed) == (total, passed)


def test_with_no_target_a_top_face_waits_for_the_players_choice():
    first = rolled(RollSpec("test", **TEST), 6)
    assert (first.total, first.exploding) == (6, 1)
    assert explode(first, ScriptedDice([3]), "ana").total == 9


@pytest.mark.parametrize(
    "fields",
    [
        {"dice": 0},
        {"dice": 3, "modifiers": PLUS_2, "target": 12},
        {"dice": 2, "reroll_up_to": 2, "top_from": 5, "target": 9},
        {"dice": 4, "keep": "successes", "success_from": 3, "target": 2},
        {"dice": 2, "keep": "successes", "success_from": 4, "reroll_up_to": 3},
        {"sides": 20, "modifiers": PLUS_2, "target": 5, "roll_under": True},
        {**TEST},
        {**TEST, "dice": 0, "target": 2},
        {**TEST, "dice": 2, "modifiers": PLUS_2, "target": 16},
        {**TEST, "dice": 2, "top_from": 5, "fails_up_to": 0, "target": 9},
        {**TEST, "dice": 2, "keep": "lowest", "top_from": 5, "target": 9},
        {**TEST, "reroll_up_to": 1, "target": 8},
    ],
    ids=str,
)
def test_the_odds_are_those_of_every_way_that_the_dice_can_fall(fields):
    spec, expected, passing = RollSpec("test", **fields), Counter(), 0
    for result, chance in every_way(spec):
        expected[result.total] += chance
        passing += chance * result.passed
    assert totals(spec).failure == expected.pop(None, 0)
    assert list(totals(spec).chances().items()) == sorted(expected.items())
    assert chance_to_pass(spec) == passing


def test_the_odds_of_a_roll_that_is_read_from_a_table():
    assert outcomes(RollSpec("test", 2), lambda faces: faces[0] == faces[1]) == {
        True: Fraction(1, 6),
        False: Fraction(5, 6),
    }


@pytest.mark.parametrize("more", [{}, {"reroll_up_to": 2}, {"top_from": 5}, {"keep": "highest", "fails_up_to": 1}])
def test_the_average_is_that_of_every_way_to_roll(more):
    spec = RollSpec("test", 2, modifiers=PLUS_2, **more)
    assert average(spec) == pytest.approx(sum((result.total or 0) * chance for result, chance in every_way(spec)))
