"""Rolls within a line of chat, as in “I hit for [[2d6+3]] damage”."""

import re
from typing import TypeVar

from msgspec.structs import replace

from engine.core.dice.notation.formulas import Expression, dice_in
from engine.core.dice.notation.limits import MAX_DICE
from engine.core.dice.notation.reading import looks_like_dice, read_dice
from engine.core.dice.notation.rolling import RolledDice, roll_dice
from engine.core.errors import Malformed
from engine.core.messages import _
from webapp.tables.access import GM_ROLE
from webapp.tables.events import Emoted, Said, Whispered
from webapp.tables.request import Request

MAX_ROLLS = 10
# A roll may have a label in single brackets.
_BRACKETED = re.compile(r"[\[［]{2}((?:[^\[\]［］]|[\[［][^\[\]［］]*+[\]］])++)[\]］]{2}")

Line = TypeVar("Line", Said, Emoted, Whispered)


def typed_in(text: str) -> list[str]:
    return [found[1] for found in _found_in(text)]


def rolled(request: Request, line: Line) -> Line:
    """The line with its rolls made. Those of a whisper are secret."""
    found = _found_in(line.text)
    if not found:
        return line
    roller, secret = request.who.viewer.person or GM_ROLE, isinstance(line, Whispered)
    rolls = tuple(roll_dice(expression, request.dice, roller, secret=secret) for expression in _read(found))
    starts: list[int] = [each.start() for each in found]
    ends: list[int] = [each.end() for each in found]
    around = tuple(line.text[start:end] for start, end in zip([0, *ends], [*starts, None], strict=True))
    text = around[0] + "".join(_plain(roll) + words for roll, words in zip(rolls, around[1:], strict=True))
    return replace(line, text=text, inline=rolls, around=around)


def _plain(roll: RolledDice) -> str:
    described = f"{roll.dice} {roll.label}".strip()
    return f"{roll.total} ({described})"


def _found_in(text: str) -> list[re.Match[str]]:
    """Other words in double brackets stay as they are."""
    return [found for found in _BRACKETED.finditer(text) if looks_like_dice(found[1])]


def _read(found: list[re.Match[str]]) -> list[Expression]:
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
