"""The part of a game that says what its pages show."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from types import MappingProxyType
from typing import Any, Generic

from engine.core.data import Command, Data
from engine.core.game.rules import Rules, View
from engine.core.messages import Words


class Region(Data, frozen=True):
    """A part of a page. It is drawn from `value` alone, so it is sent only when that changes."""

    template: str
    value: Any


class Sighting(Data, frozen=True):
    """What the board shows of a piece, or of the ground if `piece` is empty, in words under a heading."""

    piece: str
    group: Words
    words: Words


Place = tuple[float, float]


class Ui(ABC, Generic[View]):
    # It is played on a map, where people can point and draw.
    mapped = False
    # Tables of numbers for its templates to print.
    charts: Mapping[str, object] = MappingProxyType({})

    def __init__(self, rules: Rules[Any, View, Any, Any]) -> None:
        self.rules = rules

    def overlay(self, view: View, piece: str, command: Command | None) -> object:
        """What a board script should light up for a selected piece, or for a command being put together."""
        return None

    def point(self, view: View, piece: str, places: Sequence[str]) -> object:
        """What it would mean to drag a piece through these places on the board, for a board script to show."""
        return None

    @abstractmethod
    def board_text(self, view: View) -> list[Sighting]:
        """For those who cannot see the board."""

    def sketch(self, before: View, after: View) -> list[tuple[Place, ...]]:
        """Lines on the map that show where a proposed change would put the pieces."""
        return []

    def measure(self, view: View, a: Place, b: Place) -> Words:
        """What a ruler between two places on the map reads. Nothing, where measuring is not allowed."""
        return ""

    @abstractmethod
    def regions(self, view: View, players: Mapping[str, str]) -> dict[str, Region]:
        """Parts of the page by element id: `board`, `game-prompts`, a GM's `game-tools`, and any within them.

        `players` names the person in each taken seat.
        """

    @abstractmethod
    def sheet(self, view: View, piece: str) -> Region:
        """One piece in full."""
