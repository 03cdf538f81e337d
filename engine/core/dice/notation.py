"""Dice notation, such as (4d6kh3+2)*10: reading it, and rolling it."""

import operator
import re
import unicodedata
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

from engine.core.dice.groups import EXAMPLE, DiceGroup, ambiguous, read_group
from engine.core.dice.sources import Dice
from engine.core.errors import Malformed
from engine.core.messages import Words, _

MAX_CHARACTERS = 200
MAX_DICE = 100
# With rerolls and explosions.
MAX_THROWS = 1000
MAX_TOTAL = 10**12

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "×": operator.mul,
    "/": operator.floordiv,
}
_SYMBOLS = "+-*×/()"
_TOKEN = re.compile(f"[{re.escape(_SYMBOLS)}]|[^{re.escape(_SYMBOLS)}]+")
_LABEL = re.compile(r"[\[［]([^\]］]*)[\]］]|[#＃](.*)", re.DOTALL)
_PLAIN_SIGNS = str.maketrans({"−": "-", "–": "-", "÷": "/", "≥": ">=", "≤": "<="})
_TIMES_OR_EXPLODE = re.compile(r"x(?=[\d(])")


@dataclass(frozen=True)
class Operation:
    symbol: str
    left: "Formula"
    right: "Formula"


Formula = Operation | DiceGroup | int


@dataclass(frozen=True)
class Expression:
    """Dice notation that has been read. Its `text` and `label` are as the log shows them."""

    formula: Formula
    text: str
    label: str


@dataclass
class RolledExpression:
    total: int = 0
    # Each die's sides (0 for a Fate die), its face, and whether it counted.
    dice: list[tuple[int, int, bool]] = field(default_factory=list)


def parse(typed: str) -> Expression:
    if len(typed) > MAX_CHARACTERS:
        raise Malformed(_("A roll is at most {limit} characters long.", limit=MAX_CHARACTERS))
    labels = " ".join(bracketed or rest for bracketed, rest in _LABEL.findall(typed))
    text = _normalised(_LABEL.sub(" ", typed))
    if _TIMES_OR_EXPLODE.search(text):
        meanings = {
            _TIMES_OR_EXPLODE.sub("!", text): _("to explode"),
            _TIMES_OR_EXPLODE.sub("*", text): _("to multiply"),
        }
        raise ambiguous(text, meanings, _formula)
    return Expression(_formula(text), text.replace("df", "dF"), " ".join(labels.split()))


def roll(
    expression: Expression, dice: Dice, roller: str, purpose: Words = "chat", *, secret: bool = False
) -> RolledExpression:
    result = RolledExpression()

    def value(formula: Formula) -> int:
        if isinstance(formula, Operation):
            return OPERATIONS[formula.symbol](value(formula.left), value(formula.right))
        return (
            _roll_group(formula, dice, roller, purpose, result, secret) if isinstance(formula, DiceGroup) else formula
        )

    result.total = value(expression.formula)
    return result


def _roll_group(
    group: DiceGroup, dice: Dice, roller: str, purpose: Words, result: RolledExpression, secret: bool
) -> int:
    sides, live = 0 if group.faces[0] < 0 else len(group.faces), []

    def throw() -> int:
        if len(result.dice) >= MAX_THROWS:
            raise Malformed(_("That went on for more than {limit} dice, and was stopped.", limit=MAX_THROWS))
        face = group.faces[dice.roll(1, len(group.faces), roller=roller, purpose=purpose, secret=secret)[0] - 1]
        result.dice.append((sides, face, False))
        return face

    for _die in range(group.count):
        face = throw()
        while face in group.reroll:
            face = throw()
            if group.reroll_once:
                break
        live.append((face, len(result.dice) - 1))
        while face in group.explode:
            face = throw()
            live.append((face, len(result.dice) - 1))
    live.sort()
    kept = [live[place] for place in group.kept(len(live))]
    for face, index in kept:
        result.dice[index] = (sides, face, group.successes is None or face in group.successes)
    return sum(group.worth(face) for face, _index in kept)


def _normalised(typed: str) -> str:
    """In small letters and plain signs, with no spaces."""
    if odd := next((c for c in typed if c.isnumeric() and not c.isdecimal()), ""):
        raise Malformed(_("“{odd}” is not a plain digit.", odd=odd))
    text = unicodedata.normalize("NFKC", typed).translate(_PLAIN_SIGNS).lower()
    if gap := re.search(r"[^\s+-]+(?<=[\d%f!])\s+(\d+|d[\d%f]\S*)", text):
        typed = " ".join(gap[0].split())
        raise Malformed(_("“{typed}” needs a + or a − between its parts.", typed=typed))
    return "".join(text.split())


def _formula(text: str) -> Formula:
    tokens = deque(_TOKEN.findall(text))
    formula = _sum(tokens)
    if tokens:
        raise _out_of_place(tokens[0])
    count = _count_dice(formula)
    if not count:
        raise Malformed(_("There are no dice in that. {example}", example=EXAMPLE))
    if count > MAX_DICE:
        raise Malformed(_("A roll has at most {limit} dice.", limit=MAX_DICE))
    _bounds(formula)
    return formula


def _sum(tokens: deque[str]) -> Formula:
    formula = _product(tokens)
    while tokens and tokens[0] in ("+", "-"):
        formula = Operation(tokens.popleft(), formula, _product(tokens))
    return formula


def _product(tokens: deque[str]) -> Formula:
    formula = _signed(tokens)
    while tokens and tokens[0] in ("*", "×", "/"):
        formula = Operation(tokens.popleft(), formula, _signed(tokens))
    return formula


def _signed(tokens: deque[str]) -> Formula:
    if tokens and tokens[0] in ("+", "-"):
        return Operation(tokens.popleft(), 0, _operand(tokens))
    return _operand(tokens)


def _operand(tokens: deque[str]) -> Formula:
    if not tokens or tokens[0] in (*OPERATIONS, ")"):
        raise Malformed(_("Something is missing. {example}", example=EXAMPLE))
    token = tokens.popleft()
    if token != "(":
        return int(token) if re.fullmatch("[0-9]{1,6}", token) else read_group(token)
    inside = _sum(tokens)
    if not tokens:
        raise Malformed(_("A “(” is never closed. Add its “)”."))
    if (closing := tokens.popleft()) != ")":
        raise _out_of_place(closing)
    return inside


def _out_of_place(token: str) -> Malformed:
    if token == ")":
        return Malformed(_("A “)” was never opened. Add its “(”."))
    if token == "(":
        return Malformed(_("A “(” needs +, −, * or / before it. A label goes after #."))
    return Malformed(_("Only +, −, * or / can follow a “)”, not “{typed}”. A label goes after #.", typed=token[:30]))


def _count_dice(formula: Formula) -> int:
    if isinstance(formula, Operation):
        return _count_dice(formula.left) + _count_dice(formula.right)
    return formula.count if isinstance(formula, DiceGroup) else 0


def _bounds(formula: Formula) -> tuple[int, int]:
    """No result is below the first or above the second.

    A formula that could go wrong is refused unrolled, since a refusal that depended on the dice would foretell them.
    """
    if isinstance(formula, int):
        return formula, formula
    if isinstance(formula, DiceGroup):
        counts = len(formula.kept(formula.count)), len(formula.kept(MAX_THROWS if formula.explode else formula.count))
        worths = (formula.faces[0], formula.faces[-1]) if formula.successes is None else (0, 1)
        extremes = [count * worth for count in counts for worth in worths]
        return min(extremes), max(extremes)
    left, right = _bounds(formula.left), _bounds(formula.right)
    if formula.symbol == "/" and right[0] <= 0 <= right[1]:
        raise Malformed(_("That could divide by zero. Divide by something that is always 1 or more."))
    extremes = [OPERATIONS[formula.symbol](a, b) for a in left for b in right]
    if max(map(abs, extremes)) > MAX_TOTAL:
        raise Malformed(_("That could come to more than {limit}. Multiply by less.", limit=f"{MAX_TOTAL:,}"))
    return min(extremes), max(extremes)
