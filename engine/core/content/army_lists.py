"""The part of a game that lets players paste their cards, build an army within limits, and meet in a duel."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, TypeVar

from engine.core.content.columns import Language
from engine.core.data import Data
from engine.core.messages import Words

MAX_POINTS = 9999
Entry = TypeVar("Entry", bound=Data)


@dataclass(frozen=True)
class Limit:
    """How an army stands against one limit. The log stores these, so their words are named messages."""

    name: Words
    # Such as "120 of 200 points".
    measure: Words
    is_kept: bool


@dataclass(frozen=True)
class ReadEntry(Generic[Entry]):
    """One entry of a roster, as it was read from text."""

    # Where it starts, counting from 1.
    line: int
    entry: Entry
    # How each doubtful word was read.
    remarks: Sequence[Words] = ()


@dataclass
class ReadList:
    """What was read from a list of cards. It can be used only if it has no problems."""

    name: str = ""
    entries: list[ReadEntry[Any]] = field(default_factory=list)
    remarks: list[Words] = field(default_factory=list)
    # Each names a line that could not be read.
    problems: list[Words] = field(default_factory=list)
    # Being told its language would settle one of the problems.
    needs_language: bool = False


class ArmyBuilder(ABC):
    """Gives a game an army builder.

    Its roster has the field `points`, which it is built for, and each entry has a `count`. Its template `builder.html`
    has the macros `card(face, at)`, `example()` and `battlefield(scenario)`.
    """

    # What a new army is built for.
    usual_points = 400

    def at_table(self, view: Any) -> "ArmyBuilder":
        """One whose cards and limits follow that table's house rules."""
        return self

    def remarks(self, read: Sequence[Words]) -> Sequence[Words]:
        """Those of the remarks made while an entry was read that hold under this builder's rules."""
        return read

    @abstractmethod
    def read(self, text: str, language: Language | None) -> ReadList | None:
        """None if the text has no card in it. `language` is for the words that nothing else decides."""

    @abstractmethod
    def limits(self, roster: Any, points: int) -> Sequence[Limit]:
        """How an army stands against each limit of a game of these points. The first is the points themselves."""

    @abstractmethod
    def card(self, entry: Any, roster: Any) -> object:
        """What the game's macros draw one entry from. `roster` is None while any of its values is wrong."""

    @abstractmethod
    def duel(self, setting: Any, points: int) -> Data:
        """A scenario on a map, or on another scenario's, in which each player has yet to bring an army."""

    @abstractmethod
    def agreed_points(self, view: Any) -> int:
        """0 where no limits apply."""

    @abstractmethod
    def awaits_army(self, view: Any, seat: str) -> bool:
        """The seat has no army until its player brings one."""
