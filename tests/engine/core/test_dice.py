import hashlib
import hmac
from collections import Counter

import pytest

from engine.core.dice.sources import OutOfDice, Roll, ScriptedDice, SeededDice


def roll(dice, count, sides=6):
    return dice.roll(count, sides, roller="ada", purpose="test")


def test_a_die_is_the_documented_function_of_the_seed_and_its_number():
    expected = [int(hmac.new(b"seed", b"%d:0" % n, hashlib.sha256).hexdigest(), 16) % 20 + 1 for n in range(30)]
    assert list(roll(SeededDice(b"seed"), 30, 20)) == expected


def test_rolling_goes_on_from_where_it_stopped():
    first = SeededDice(b"seed")
    assert roll(first, 4) + roll(SeededDice(b"seed", first.used), 5) == roll(SeededDice(b"seed"), 9)


def test_faces_are_evenly_spread():
    tally = Counter(roll(SeededDice(b"seed"), 12_000))
    assert sorted(tally) == [1, 2, 3, 4, 5, 6]
    # Chi-squared with 5 degrees of freedom is under 20.5 in 999 fair runs of 1,000.
    assert sum((seen - 2000) ** 2 / 2000 for seen in tally.values()) < 20.5


def test_scripted_dice_record_their_rolls_and_stop_when_they_run_out():
    dice = ScriptedDice([6, 1])
    roll(dice, 2)
    assert dice.rolls == [Roll("ada", "test", 6, (6, 1))]
    with pytest.raises(OutOfDice):
        roll(dice, 1)
    with pytest.raises(ValueError, match="cannot show 7"):
        roll(ScriptedDice([7]), 1)
