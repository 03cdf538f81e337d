from fractions import Fraction

import pytest

from engine.core.dice.adjusting import adjusted, as_adjusted, counting
from engine.core.dice.adjustments import OTHER_ROLLS, Adjustment, ComingRoll, RollKind
from engine.core.dice.roll_odds import chance_to_pass
from engine.core.dice.rolls import RollSpec

HIGH = RollSpec("test", keep="highest", target=4)
UNDER = RollSpec("test", sides=100, keep="lowest", target=30, roll_under=True)
POOL = RollSpec("test", dice=2, keep="successes", success_from=3, target=1)


def by_hand(dice=0, modifier=0):
    return Adjustment(1, "ada", "test", "Ada", "test", "why not", dice, modifier)


@pytest.mark.parametrize(
    ("spec", "adjustments", "chance"),
    [
        (HIGH, [by_hand(modifier=1)], Fraction(4, 6)),
        (HIGH, [by_hand(dice=1)], Fraction(3, 4)),
        (HIGH, [by_hand(dice=-1)], Fraction(1, 4)),
        (HIGH, [by_hand(dice=-1), by_hand(dice=1)], Fraction(1, 2)),
        (UNDER, [by_hand(modifier=10)], Fraction(40, 100)),
        (UNDER, [by_hand(dice=1)], Fraction(51, 100)),
        (UNDER, [by_hand(dice=-1)], Fraction(9, 100)),
        (POOL, [by_hand(dice=1)], Fraction(26, 27)),
        (POOL, [by_hand(dice=-3)], Fraction(2, 3)),
    ],
)
def test_more_always_helps_and_fewer_always_hinders(spec, adjustments, chance):
    assert chance_to_pass(adjusted(spec, adjustments)) == chance


def test_a_forecast_counts_adjustments_only_while_a_table_gives_them():
    with counting(lambda coming: (by_hand(modifier=2),) if coming.roller == "ada" else ()):
        assert [as_adjusted(HIGH, roller).bonus for roller in ("ada", "bo")] == [2, 0]
    assert as_adjusted(HIGH, "ada") == HIGH


def test_a_roll_that_no_kind_names_can_be_adjusted_only_if_it_gives_its_piece():
    kinds = {"other": OTHER_ROLLS, "aim": RollKind("aim")}
    rolls = [ComingRoll("red", "ada", "aim"), ComingRoll("red", "ada", "luck"), ComingRoll("red", "", "scatter")]
    assert [roll.kind_among(kinds) for roll in rolls] == ["aim", "other", None]
