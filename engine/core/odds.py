"""Exact probabilities, and the forecasts made of them."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import comb
from typing import Any, TypeVar

from engine.core.data import Data
from engine.core.notes import Modifier

A = TypeVar("A")
B = TypeVar("B")


def binomial(trials: int, chance: Fraction) -> dict[int, Fraction]:
    return {n: comb(trials, n) * chance**n * (1 - chance) ** (trials - n) for n in range(trials + 1)}


@lru_cache(maxsize=256)
def dice_sum(count: int, sides: int) -> Mapping[int, Fraction]:
    ways = [1]
    for _ in range(count):
        ways = [sum(ways[max(0, n - sides + 1) : n + 1]) for n in range(len(ways) + sides - 1)]
    return {count + n: Fraction(way, sides**count) for n, way in enumerate(ways)}


def at_least(spread: Mapping[int, Fraction], least: int) -> Fraction:
    return sum((chance for value, chance in spread.items() if value >= least), Fraction())


def regroup(spread: Mapping[A, Fraction], outcome: Callable[[A], B]) -> dict[B, Fraction]:
    """The spread of `outcome(x)`, without the impossible ones."""
    grouped: defaultdict[B, Fraction] = defaultdict(Fraction)
    for value, chance in spread.items():
        if chance:
            grouped[outcome(value)] += chance
    return dict(grouped)


class Chart(Data, frozen=True):
    """A spread of outcomes. It has none when working them out would need a hidden number."""

    title: str
    outcomes: tuple[tuple[str, Fraction], ...] = ()


def chart(title: str, spread: Mapping[Any, Fraction]) -> Chart:
    return Chart(title, tuple((str(outcome), chance) for outcome, chance in spread.items()))


class Forecast(Data, frozen=True):
    summary: str
    modifiers: tuple[Modifier, ...] = ()
    charts: tuple[Chart, ...] = ()
    chances: tuple[tuple[str, Fraction], ...] = ()
    remarks: tuple[str, ...] = ()
    # One for each target, where each has odds of its own.
    parts: tuple["Forecast", ...] = ()


@dataclass(frozen=True)
class OddsQuestion:
    """One odds route: the shape of its parameters, and the spread that answers them."""

    parameters: type[Data]
    answer: Callable[[Any], Mapping[Any, Fraction]]
    # For the calculator, which also labels each parameter by its title and opens with the example.
    title: str = ""
    example: Data | None = None
