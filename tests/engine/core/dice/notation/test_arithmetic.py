import re
from fractions import Fraction
from itertools import product

import pytest
from icepool import d4, d6

from engine.core.dice.notation.odds import DiceOdds, spread
from engine.core.dice.notation.reading import read_dice
from engine.core.dice.notation.rolling import roll_dice
from engine.core.dice.sources import ScriptedDice
from engine.core.errors import Malformed, Refusal


def refusal(typed):
    with pytest.raises(Malformed) as raised:
        read_dice(typed)
    return str(raised.value)


@pytest.mark.parametrize(
    ("typed", "faces", "total"),
    [
        ("3d6*5", [1, 2, 4], 35),
        ("2d6 × 10", [3, 4], 70),
        ("２ｄ６＊１０", [3, 4], 70),
        ("2d6+3*2", [3, 4], 13),
        ("(2d6+3)*2", [3, 4], 20),
        ("2*(d6-(d4+1))", [6, 2], 6),
        ("d6*d4", [5, 3], 15),
        ("4d6kh3*2", [1, 5, 3, 6], 28),
        ("3d6/2", [1, 2, 4], 3),
        ("3d6÷2*2", [1, 2, 4], 6),
        ("(d4-4)/2", [1], -2),
        ("10-d4-2", [3], 5),
        ("100/d6", [6], 16),
        ("1d20 + -1", [12], 11),
        ("3d6x", [6, 2, 3, 1], 12),
        ("3d6x>=5", [5, 2, 3, 1], 11),
        # It could not be a times sign.
        ("3d6x5kh2", [5, 2, 3, 1], 8),
        ("2d6x*2", [6, 2, 3], 22),
    ],
)
def test_arithmetic(typed, faces, total):
    dice = ScriptedDice(faces)
    assert (roll_dice(read_dice(typed), dice, "").total, dice.left) == (total, [])


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("d6/0", "divide by zero"),
        ("10/(d6-1)", "divide by zero"),
        ("10/4dF", "divide by zero"),
        ("10/4d6>=5", "divide by zero"),
        ("d6*999999*999999", "more than 1,000,000,000,000"),
        ("(2d6+3", "never closed"),
        ("2d6+3)", "never opened"),
        ("2(d6)", "needs +, −, * or / before it"),
        ("2d6 (fire)", "A label goes after #"),
        ("(2d6)kh1", "not “kh1”"),
        ("d6**2", "Something is missing"),
        ("()", "Something is missing"),
        ("2*3", "no dice"),
        ("(60d6)*(41d6)", "at most 100 dice"),
        ("d6*½", "not a plain digit"),
        ("(" * 99 + "d6" + ")" * 99, "at most 10 deep"),
    ],
)
def test_arithmetic_that_could_go_wrong_is_refused_before_any_die_is_rolled(typed, why):
    assert why in refusal(typed)


@pytest.mark.parametrize(
    ("typed", "hint"),
    [
        ("3d6x5", "Write 3d6!5 to explode, or 3d6*5 to multiply."),
        ("3D6 X 5 + 1", "Write 3d6!5+1 to explode, or 3d6*5+1 to multiply."),
        ("2d6x10+1d4x5", "Write 2d6*10+1d4*5 to multiply."),
        ("(2d6+3)x2", "Write (2d6+3)*2 to multiply."),
        ("2d6ro<3", "Write ro<=3 to include 3, or ro<=2 not to include it."),
        ("2d6!>6", "Write !>=6 to include 6."),
        (
            "2d6r<3",
            "Write ro<=2 to reroll 2 or less once, rr<=2 to keep rerolling 2 or less, "
            "ro<=3 to reroll 3 or less once or rr<=3 to keep rerolling 3 or less.",
        ),
        ("2d6dl2", "Keep at least one."),
    ],
)
def test_the_hint_fits_what_was_typed(typed, hint):
    assert refusal(typed).endswith(hint)


def test_every_spelling_that_a_hint_offers_is_accepted():
    offered = set()
    modifiers = product(("r", "ro", "rr", "!", "x", "e", "cs", ""), ("", "<", ">", "<=", "="), "013567")
    for dice, modifier in product(("2d6", "d1", "4dF"), list(map("".join, modifiers))):
        try:
            read_dice(dice + modifier)
        except Malformed as error:
            spellings = re.findall(r"(?:Write|,| or) (\S+) (?:not )?to ", str(error))
            offered |= {each if each.startswith(dice.lower()) else dice + each for each in spellings}
    assert {"2d6ro<=2", "2d6*5", "2d6!5", "2d6cs>=4"} <= offered
    for spelling in offered:
        read_dice(spelling)


@pytest.mark.parametrize(
    ("expr", "expected"),
    [("2d6*10", (2 @ d6) * 10), ("(2d6+3)×d4", (2 @ d6 + 3) * d4), ("8d6/2", (8 @ d6) // 2), ("-d6/d4", -d6 // d4)],
)
def test_the_odds_of_arithmetic_agree_with_icepool(expr, expected):
    assert spread(DiceOdds(expr)) == {total: Fraction(n, expected.denominator()) for total, n in expected.items()}


def test_odds_with_too_many_totals_to_list_are_refused():
    with pytest.raises(Refusal, match="too many outcomes"):
        spread(DiceOdds("d1000*1000+d100"))
