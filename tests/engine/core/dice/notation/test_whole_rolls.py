"""Comparing totals, several rolls, advantage, floors, compounding, bare labels and named numbers."""

from fractions import Fraction

import pytest

from engine.api import Malformed, dice_bounds, dice_forecast, read_dice, roll_dice
from engine.core.dice.sources import ScriptedDice

NUMBERS = {"STR": 3, "dex": -1, "Hit Points": 12, "Größe": 2, "力": 4, "शक्ति": 5}


def rolled(typed, *faces):
    dice = ScriptedDice(faces)
    result = roll_dice(read_dice(typed, NUMBERS), dice, "")
    assert dice.left == []
    return result


@pytest.mark.parametrize(
    ("typed", "faces", "total", "working"),
    [
        ("2d6", [3, 4], 7, ""),
        ("(2d6+3)*2", [3, 4], 20, "(7 + 3) × 2"),
        ("8-d6/2", [5], 6, "8 − 5 ÷ 2"),
        ("--d4", [3], 3, ""),
        ("(2d6+4)>=7", [1, 2], 1, "(3 + 4) ≥ 7"),
        ("(2d6+4)>=7", [1, 1], 0, "(2 + 4) ≥ 7"),
        ("1d6+4>=7", [3], 1, "3 + 4 ≥ 7"),
        ("2d20kh1+5 ≥ 15", [9, 2], 0, "9 + 5 ≥ 15"),
        ("d20+1>=d20+3", [9, 7], 1, "9 + 1 ≥ 7 + 3"),
        ("(2d6)==7", [3, 4], 1, "7 = 7"),
        ("(d20+5>=15)*2d6", [10, 3, 4], 7, "(10 + 5 ≥ 15) × 7"),
        ("4dF>=-1", [1, 1, 2, 3], 4, ""),
        ("{1d20+5, 1d20+3}kh1", [10, 13], 16, "13 + 3"),
        ("{d4, d6, d8}", [1, 2, 3], 6, "1 + 2 + 3"),
        ("{d4, d6, d8}dl1", [4, 2, 3], 7, "4 + 3"),
        ("{d4-3, 1}kh1", [2], 1, ""),
        ("{2d6, d12, d20}>=7", [3, 4, 6, 7], 2, "{7, 6, 7} ≥ 7"),
        ("d20 adv", [4, 17], 17, ""),
        ("d20+5 DIS", [4, 17], 9, "4 + 5"),
        ("d20adv+5", [4, 17], 22, "17 + 5"),
        ("d4+d20 advantage", [2, 4, 17], 19, "2 + 17"),
        ("d20+5>=15 adv", [4, 10], 1, "10 + 5 ≥ 15"),
        ("d6! adv", [6, 1, 5], 7, ""),
        ("4d6min2", [1, 1, 3, 6], 13, "2 + 2 + 3 + 6"),
        ("4d6max5", [1, 6, 3, 6], 14, "1 + 5 + 3 + 5"),
        ("3d6!!kh1", [6, 6, 1, 5, 6, 2], 13, ""),
        ("2d6!!", [6, 2, 3], 11, "8 + 3"),
        ("2d6!!cs>=8", [6, 2, 6, 1], 1, ""),
        ("（２ｄ６＋３）×２", [1, 1], 10, "(2 + 3) × 2"),
        ("d20+@str", [10], 13, "10 + 3"),
        ("d20+@DEX", [10], 9, "10 − 1"),
        ("d20-@dex", [10], 11, "10 − −1"),
        ("d20+@dex/2", [10], 9, "10 + −1 ÷ 2"),
        ("d4+@hitpoints+@hit_points+@{Hit Points}", [1], 37, "1 + 12 + 12 + 12"),
        ("d4+@GRÖSSE+＠力＋@शक्ति", [1], 12, "1 + 2 + 4 + 5"),
        ("(@str)d6", [1, 2, 3], 6, ""),
        ("(@str/2+1)d(2*@str)kh1", [6, 2], 6, ""),
        ("3d6>=@str", [1, 3, 5], 2, ""),
    ],
)
def test_a_roll_has_its_total_and_its_arithmetic(typed, faces, total, working):
    result = rolled(typed, *faces)
    assert (result.total, result.working) == (total, working)


def test_the_dice_of_a_roll_that_is_not_kept_do_not_count():
    assert rolled("{2d6, d12}kh1", 1, 2, 9).thrown == ((6, 1, False), (6, 2, False), (12, 9, True))


@pytest.mark.parametrize(
    ("typed", "text", "label"),
    [
        ("1d20+5 Perception", "1d20+5", "Perception"),
        ("d20 + 5 adv Sleight-of-hand", "d20+5 adv", "Sleight-of-hand"),
        ("8d6 Fireball level 3", "8d6", "Fireball level 3"),
        ("d20 Dex save", "d20", "Dex save"),
        ("d20 一撃", "d20", "一撃"),
        ("d20 disarm", "d20", "disarm"),
        ("2d6 kh", "2d6kh", ""),
        ("2d6 kh red", "2d6kh", "red"),
        ("d20 Keep watch", "d20", "Keep watch"),
        ("d20 Hold", "d20", "Hold"),
        ("d20+@str # ask @tom", "d20+3", "ask @tom"),
    ],
)
def test_words_after_a_roll_are_its_label(typed, text, label):
    expression = read_dice(typed, NUMBERS)
    assert (expression.text, expression.label) == (text, label)


@pytest.mark.parametrize(
    ("typed", "why"),
    [
        ("2d6+4>=7", "Write (2d6+4)>=7 to compare the total, or 2d6cs>=3 to count each die that gets there."),
        ("d6!+4>=7", "Write (d6!+4)>=7 to compare the total, or d6!cs>=3 to count each die that gets there."),
        ("d20+d4+1>=7", "Write (d20+d4+1)>=7 to compare the total"),
        ("{3d6+1}>=4", "Write (3d6+1)>=4 to compare the total, or 3d6cs>=3"),
        ("{4d6}kh3", "Write 4d6kh3 to choose among dice"),
        ("(2d6)>7", "Write >=7 to include 7, or >=8 not to include it."),
        ("2d6 adv", "Write {2d6,2d6}kh1 to make the whole roll twice, or 3d6kh2 for one die more to choose from."),
        ("4d6 dlx 6", "to explode, or"),
        ("1d20+5 3", "needs a +"),
        ("1d20+5 kh", "“5kh” is not dice or a number"),
        ("4d6 kj3", "not a modifier"),
        ("d20 + str", "“str” is not dice or a number"),
        ("2d6 fire + 1d4 cold", "more of the roll after a label"),
        ("d20 attack +5", "more of the roll after a label"),
        ("d20 Stealth adv", "straight after the roll"),
        ("d20 avd", "straight after the roll"),
        ("d20 advantge", "straight after the roll"),
        ("d20 adv dis", "only once"),
        ("5d6>4 fire", "Write >=4 to include 4"),
        ("4d6min5max2", "above the ceiling"),
        ("{d6, d8}!", "is for dice"),
        ("{d6, d8", "never closed"),
        ("(d6, d8)kh1", "go in braces"),
        ("(d6)>=2>=1", "Compare only once"),
        ("floor(8d6/2)", "Each division rounds down"),
        ("max(d6, 3)", "{4d6, 7}kh1"),
        ("d6ra1", "“ra1” is not a modifier"),
        ("d6*1.5", "only whole numbers"),
        ("10/{d6-1, d4-1}kh1", "divide by zero"),
        ("10/(d6+1>=3)", "divide by zero"),
        ("d20+@wis", "There is no number called “wis”. Try @STR, @dex, @Hit_Points"),
        ("(d4)d6", "cannot itself be rolled"),
        ("(@dex)d6", "at least one die"),
        ("9" * 30 + "d6dl1", "at most 100 dice"),
        ("d20@str", "needs a + or a −"),
        ("999999999d6", "at most 100 dice"),
    ],
)
def test_a_refusal_says_what_to_write(typed, why):
    with pytest.raises(Malformed) as raised:
        read_dice(typed, NUMBERS)
    assert why in str(raised.value)


def test_bounds():
    assert dice_bounds(read_dice("{2d6+1, d8min4}kh1")) == (4, 13)


def test_the_forecast_of_a_test_is_its_chance():
    [(_label, chance)] = dice_forecast(read_dice("d20+5>=15 adv")).chances
    assert chance == 1 - Fraction(9, 20) ** 2


def test_the_rare_totals_of_exploding_dice_share_a_bar():
    forecast = dice_forecast(read_dice("d6!"))
    bars = dict(forecast.charts[0].outcomes)
    assert (bars["5"], bars["7"], bars["19+"], sum(bars.values())) == (
        Fraction(1, 6),
        Fraction(1, 36),
        Fraction(1, 216),
        1,
    )
    assert "6 explosions" in str(forecast.remarks[0])


def test_a_roll_that_is_too_much_to_chart_says_so():
    forecast = dice_forecast(read_dice("100d1000"))
    assert (forecast.charts, "too many outcomes" in str(forecast.remarks[0])) == ((), True)


@pytest.mark.parametrize(
    ("typed", "warns"),
    [("5+d20>=15", True), ("d20+5+d4>=15", True), ("d20+5>=15", False), ("5d6>=4+1", False), ("5+d20cs>=15", False)],
)
def test_the_chart_says_when_a_comparison_is_not_for_the_total(typed, warns):
    assert ("for one die alone" in " ".join(map(str, dice_forecast(read_dice(typed)).remarks))) == warns
