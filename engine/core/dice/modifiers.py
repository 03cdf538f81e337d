"""Numbers with their reasons."""

from collections.abc import Iterable

from engine.core.data import Data
from engine.core.messages import Words


class Modifier(Data, frozen=True):
    """One term of a sum, with the reason that the log and the odds give for it."""

    reason: Words
    amount: int


def total_of(modifiers: Iterable[Modifier]) -> int:
    """The sum of their amounts."""
    return sum(modifier.amount for modifier in modifiers)
