"""Rolls within a sentence, as in “I hit for [[2d6+3]] damage”."""

import re

from engine.core.data import Data
from engine.core.dice.notation.formulas import Expression, dice_in
from engine.core.dice.notation.limits import MAX_DICE
from engine.core.dice.notation.reading import looks_like_dice, read_dice
from engine.core.dice.notation.rolling import RolledDice, roll_dice
from engine.core.dice.sources import Dice
from engine.core.errors import Malformed
from engine.core.messages import _

MAX_ROLLS = 10
# A roll may have a label in single brackets.
_BRACKETED = re.compile(r"[\[［]{2}((?:[^\[\]［］]|[\[［][^\[\]［］]*+[\]］])++)[\]］]{2}")


class RolledSentence(Data, frozen=True):
    """A sentence with its rolls made. Log its three fields, and word them with `with_inline_rolls`."""

    # With each roll's total and dice in its place.
    text: str
    inline: tuple[RolledDice, ...]
    # The words before, between and after the rolls.
    around: tuple[str, ...]


def typed_in(text: str) -> list[str]:
    return [found[1] for found in _found_in(text)]


def read_sentence(text: str) -> list[Expression]:
    """Reads each roll in double brackets, such as `[[2d6]]`. It refuses what could not be rolled."""
    found = _found_in(text)
    if len(found) > MAX_ROLLS:
        raise Malformed(_("A line has at most {limit} rolls.", limit=MAX_ROLLS))
    expressions = []
    for each in found:
        try:
            expressions.append(read_dice(each[1]))
        except Malformed as refusal:
            raise Malformed(_("{roll} cannot be rolled. {why}", roll=each[0][:40], why=refusal.reason)) from None
    if sum(group.count for expression in expressions for group in dice_in(expression.formula)) > MAX_DICE:
        raise Malformed(_("A line has at most {limit} dice.", limit=MAX_DICE))
    return expressions


def roll_sentence(text: str, dice: Dice, roller: str, *, secret: bool = False) -> RolledSentence:
    """Makes each roll that `read_sentence` finds."""
    rolls = tuple(roll_dice(expression, dice, roller, secret=secret) for expression in read_sentence(text))
    found = _found_in(text)
    starts: list[int] = [each.start() for each in found]
    ends: list[int] = [each.end() for each in found]
    around = tuple(text[start:end] for start, end in zip([0, *ends], [*starts, None], strict=True))
    filled = around[0] + "".join(_plain(roll) + words for roll, words in zip(rolls, around[1:], strict=True))
    return RolledSentence(filled, rolls, around)


def _plain(roll: RolledDice) -> str:
    described = f"{roll.dice} {roll.label}".strip()
    return f"{roll.total} ({described})"


def _found_in(text: str) -> list[re.Match[str]]:
    """Other words in double brackets stay as they are."""
    return [found for found in _BRACKETED.finditer(text) if looks_like_dice(found[1])]
