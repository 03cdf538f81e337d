"""What dice notation means, as a tree."""

import operator
from collections.abc import Callable, Iterator
from dataclasses import dataclass

OPERATIONS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.floordiv,
    ">=": lambda a, b: int(a >= b),
    "<=": lambda a, b: int(a <= b),
    "=": lambda a, b: int(a == b),
}
COMPARISONS = (">=", "<=", "=")


@dataclass(frozen=True, kw_only=True)
class Pool:
    """Several values, of which some are kept, and then added up or counted."""

    # One of kh, kl, dh and dl, with how many.
    keep: tuple[str, int] | None = None
    # One of the `COMPARISONS`, with its number.
    successes: tuple[str, int] | None = None

    def worth(self, value: int) -> int:
        if self.successes is None:
            return value
        symbol, mark = self.successes
        return OPERATIONS[symbol](value, mark)

    def kept(self, count: int) -> range:
        """Which of that many values count, by their place from the lowest up."""
        how, many = self.keep or ("dl", 0)
        many = min(many, count)
        return {
            "kh": range(count - many, count),
            "kl": range(many),
            "dh": range(count - many),
            "dl": range(many, count),
        }[how]


@dataclass(frozen=True)
class DiceGroup(Pool):
    """Dice of one kind, such as 4d6kh3."""

    count: int
    faces: range
    reroll: frozenset[int] = frozenset()
    reroll_once: bool = False
    explode: frozenset[int] = frozenset()
    # Each extra roll is added into the die that exploded.
    compounds: bool = False
    floor: int | None = None
    ceiling: int | None = None

    @property
    def adds_dice(self) -> bool:
        return bool(self.explode) and not self.compounds

    def limited(self, value: int) -> int:
        if self.floor is not None:
            value = max(value, self.floor)
        return value if self.ceiling is None else min(value, self.ceiling)


@dataclass(frozen=True)
class Several(Pool):
    """Whole rolls, such as {d20+5, d20+3}kh1."""

    members: tuple["Formula", ...]

    @property
    def count(self) -> int:
        return len(self.members)


@dataclass(frozen=True)
class Operation:
    symbol: str
    left: "Formula"
    right: "Formula"


@dataclass(frozen=True)
class Bracketed:
    inside: "Formula"


@dataclass(frozen=True)
class Negated:
    inside: "Formula"


Formula = Operation | Bracketed | Negated | Several | DiceGroup | int


@dataclass(frozen=True)
class Expression:
    """Dice notation that has been read. Its `text` and `label` are as the log shows them."""

    formula: Formula
    text: str
    label: str

    @property
    def is_test(self) -> bool:
        """It compares a total with a number, and comes to 1 for a success or 0 for a failure."""
        formula = self.formula
        while isinstance(formula, Bracketed):
            formula = formula.inside
        return isinstance(formula, Operation) and formula.symbol in COMPARISONS


def dice_in(formula: Formula, *, bracketed: bool = True) -> Iterator[DiceGroup]:
    """In the order that they are rolled. Those within any kind of bracket can be left out."""
    match formula:
        case DiceGroup():
            yield formula
        case Operation(_, left, right):
            yield from dice_in(left, bracketed=bracketed)
            yield from dice_in(right, bracketed=bracketed)
        case Negated(inside):
            yield from dice_in(inside, bracketed=bracketed)
        case Bracketed(inside) if bracketed:
            yield from dice_in(inside)
        case Several(members) if bracketed:
            for member in members:
                yield from dice_in(member)
