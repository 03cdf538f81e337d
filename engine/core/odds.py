"""Exact probabilities, and the forecasts made of them."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import Any, TypeVar

from engine.core.data import Data
from engine.core.notes import Modifier

A = TypeVar("A")
B = TypeVar("B")


def binomial(trials: int, chance: Fraction) -> dict[int, Fraction]:
    return {n: comb(trials, n) * chance**n * (1 - chance) ** (trials - n) for n in range(trials + 1)}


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


@dataclass(frozen=True)
class OddsQuestion:
    """One odds route: the shape of its parameters, and the spread that answers them."""

    parameters: type[Data]
    answer: Callable[[Any], Mapping[Any, Fraction]]
