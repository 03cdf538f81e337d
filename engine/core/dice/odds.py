"""Exact probabilities, and the forecasts made of them."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import ceil
from typing import Any, TypeVar

from engine.core.data import Data
from engine.core.dice.modifiers import Modifier
from engine.core.messages import Msg, Words

A = TypeVar("A")
B = TypeVar("B")
# A chance, or a count of equally likely ways.
Weight = TypeVar("Weight", Fraction, int)
MAX_BARS = 200


@lru_cache(maxsize=64)
def dice_ways(count: int, sides: int) -> Mapping[int, int]:
    """How many of the `sides ** count` throws give each total. Whole numbers add up far faster than fractions."""
    ways = [1]
    for _ in range(count):
        # Each total comes from a run of `sides` earlier ones, which is the difference of two running sums.
        running = list(accumulate([*[0] * sides, *ways, *[0] * (sides - 1)]))
        ways = [after - before for before, after in zip(running, running[sides:], strict=False)]
    return dict(enumerate(ways, count))


def at_least(spread: Mapping[int, Weight], least: int, out_of: int = 1) -> Fraction:
    """The chance of an outcome of `least` or more. Give `out_of` for a spread that counts ways."""
    return Fraction(sum(weight for value, weight in spread.items() if value >= least), out_of)


def regroup(spread: Mapping[A, Weight], outcome: Callable[[A], B]) -> dict[B, Weight]:
    """The spread of `outcome(x)`, without the impossible ones."""
    grouped: dict[B, Weight] = {}
    for value, weight in spread.items():
        if weight:
            group = outcome(value)
            grouped[group] = grouped[group] + weight if group in grouped else weight
    return grouped


class Chart(Data, frozen=True):
    """A spread of outcomes. It has none when working them out would need a hidden number."""

    title: Words
    outcomes: tuple[tuple[Words, Fraction], ...] = ()


def chart(title: Words, spread: Mapping[Any, Weight], out_of: int = 1) -> Chart:
    """Where there are more outcomes than could be drawn, neighbours share a bar."""
    outcomes, share = list(spread), max(1, ceil(len(spread) / MAX_BARS))
    runs = (outcomes[start : start + share] for start in range(0, len(outcomes), share))
    return Chart(title, tuple((_span(run), Fraction(sum(map(spread.__getitem__, run)), out_of)) for run in runs))


def _span(run: list[Any]) -> Words:
    if len(run) > 1:
        return f"{run[0]}–{run[-1]}"
    return run[0] if isinstance(run[0], Msg) else str(run[0])


class Forecast(Data, frozen=True):
    """What a move may bring, as it is shown before the player confirms it."""

    summary: Words
    modifiers: tuple[Modifier, ...] = ()
    charts: tuple[Chart, ...] = ()
    chances: tuple[tuple[Words, Fraction], ...] = ()
    remarks: tuple[Words, ...] = ()
    # One for each target, where each has odds of its own.
    parts: tuple["Forecast", ...] = ()


@dataclass(frozen=True)
class OddsQuestion:
    """One odds route: the shape of its parameters, and the spread that answers them."""

    parameters: type[Data]
    answer: Callable[[Any], Mapping[Any, Fraction]]
    # For the calculator, which also labels each parameter by its title and opens with the example.
    title: Words = ""
    example: Data | None = None
    # What the calculator calls each outcome that is not a number.
    labels: Mapping[str, Words] = field(default_factory=dict)
