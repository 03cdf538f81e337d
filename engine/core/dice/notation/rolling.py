"""Rolling an `Expression`."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from engine.core.data import Data
from engine.core.dice.notation.formulas import (
    OPERATIONS,
    Bracketed,
    DiceGroup,
    Expression,
    Formula,
    Negated,
    Operation,
    Pool,
    Several,
)
from engine.core.dice.notation.limits import MAX_THROWS
from engine.core.dice.sources import Dice
from engine.core.errors import Malformed
from engine.core.messages import Words, _

_SIGNS = {"-": "−", "*": "×", "/": "÷", ">=": "≥", "<=": "≤"}


class RolledDice(Data, frozen=True):
    """A rolled expression. Log it as the fact `roll`, and word it with `dice_roll` from `macros/dice.html`."""

    dice: str
    label: str
    total: int
    # Each die's sides (0 for a Fate die), its face, and whether it counted.
    thrown: tuple[tuple[int, int, bool], ...]
    # The arithmetic, such as "(7 + 3) + 2". There is none where the dice say it all.
    working: str = ""
    # The total is 1 for a success, and 0 for a failure.
    is_test: bool = False


def roll_dice(
    expression: Expression, dice: Dice, roller: str, purpose: Words = "chat", *, secret: bool = False
) -> RolledDice:
    """Rolls what `read_dice` read. With a `purpose` it is a roll of the game, for which real dice may be asked."""
    rolling = _Rolling(partial(dice.roll, roller=roller, purpose=purpose, secret=secret))
    result = rolling.value(expression.formula)
    working = result.working if " " in result.working else ""
    if not isinstance(expression.formula, Operation | Negated):
        # These brackets are around all of it.
        working = working[1:-1]
    return RolledDice(
        expression.text, expression.label, result.total, tuple(rolling.thrown), working, expression.is_test
    )


@dataclass(frozen=True)
class _Value:
    total: int
    working: str
    # The places of its dice among all that were thrown.
    places: range = range(0)


class _Rolling:
    def __init__(self, roll: Callable[[int, int], tuple[int, ...]]) -> None:
        self._roll = roll
        self.thrown: list[tuple[int, int, bool]] = []

    def value(self, formula: Formula) -> _Value:
        start = len(self.thrown)
        total, working = self._worked_out(formula)
        return _Value(total, working, range(start, len(self.thrown)))

    def _worked_out(self, formula: Formula) -> tuple[int, str]:
        match formula:
            case int():
                return formula, _written(formula)
            case Bracketed(inside):
                value = self.value(inside)
                return value.total, _enclosed(value.working)
            case Negated(inside):
                value = self.value(inside)
                return -value.total, f"−{value.working}"
            case Operation(symbol, left, right):
                a, b = self.value(left), self.value(right)
                return OPERATIONS[symbol](a.total, b.total), f"{a.working} {_SIGNS.get(symbol, symbol)} {b.working}"
            case Several():
                return self._several(formula)
            case DiceGroup():
                return self._group(formula)

    def _several(self, several: Several) -> tuple[int, str]:
        total, kept = self._chosen(several, [self.value(member) for member in several.members])
        if several.successes:
            symbol, mark = several.successes
            listed = ", ".join(_written(value.total) for value in kept)
            return total, f"({{{listed}}} {_SIGNS.get(symbol, symbol)} {_written(mark)})"
        return total, _enclosed(" + ".join(value.working for value in kept))

    def _group(self, group: DiceGroup) -> tuple[int, str]:
        total, kept = self._chosen(group, list(self._dice(group)))
        faces_mislead = group.compounds or group.floor is not None or group.ceiling is not None
        if faces_mislead and not group.successes:
            return total, _enclosed(" + ".join(value.working for value in kept))
        return total, _written(total)

    def _chosen(self, pool: Pool, values: list[_Value]) -> tuple[int, list[_Value]]:
        """What the pool comes to, and the values that it keeps."""
        ranked = sorted(values, key=lambda value: value.total)
        kept_ids = {id(ranked[place]) for place in pool.kept(len(values))}
        for value in values:
            if id(value) not in kept_ids or (pool.successes and not pool.worth(value.total)):
                self._discount(value.places)
        kept = [value for value in values if id(value) in kept_ids]
        return sum(pool.worth(value.total) for value in kept), kept

    def _dice(self, group: DiceGroup) -> Iterator[_Value]:
        """One die's rerolls and explosions come before the next die, which stored rolls rely on."""
        if not (group.reroll or group.explode):
            for place in self._throw(group, group.count):
                yield self._die(group, range(place, place + 1))
            return
        for _die in range(group.count):
            first = last = self._after_rerolls(group)
            while self._face(last) in group.explode:
                last = self._throw(group, 1).start
            if group.compounds:
                yield self._die(group, range(first, last + 1))
            else:
                yield from (self._die(group, range(place, place + 1)) for place in range(first, last + 1))

    def _after_rerolls(self, group: DiceGroup) -> int:
        place = self._throw(group, 1).start
        while self._face(place) in group.reroll:
            self._discount(range(place, place + 1))
            place = self._throw(group, 1).start
            if group.reroll_once:
                break
        return place

    def _die(self, group: DiceGroup, places: range) -> _Value:
        total = group.limited(sum(map(self._face, places)))
        return _Value(total, _written(total), places)

    def _throw(self, group: DiceGroup, count: int) -> range:
        start = len(self.thrown)
        if start + count > MAX_THROWS:
            raise Malformed(_("That went on for more than {limit} dice, and was stopped.", limit=MAX_THROWS))
        sides = 0 if group.faces[0] < 0 else len(group.faces)
        self.thrown += [(sides, group.faces[face - 1], True) for face in self._roll(count, len(group.faces))]
        return range(start, start + count)

    def _face(self, place: int) -> int:
        return self.thrown[place][1]

    def _discount(self, places: range) -> None:
        for place in places:
            sides, face, _counts = self.thrown[place]
            self.thrown[place] = (sides, face, False)


def _written(number: int) -> str:
    return str(number).replace("-", "−")


def _enclosed(working: str) -> str:
    return f"({working})" if " " in working else working
