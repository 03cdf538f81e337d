"""The part of a game that lets players paste their cards, build an army within limits, and meet in a duel."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass, field

from engine.core.content.columns import Language
from engine.core.data import Data
from engine.core.messages import Words


@dataclass(frozen=True)
class ReadEntry:
    """One entry of a roster, as it was read from text."""

    # Where it starts, counting from 1.
    line: int
    entry: Data
    # How each doubtful word was read.
    remarks: Sequence[Words] = ()


@dataclass
class ReadList:
    """What was read from a list of cards. It can be used only if it has no problems."""

    name: str = ""
    entries: list[ReadEntry] = field(default_factory=list)
    remarks: list[Words] = field(default_factory=list)
    # Each names a line that could not be read.
    problems: list[Words] = field(default_factory=list)
    # Being told its language would settle one of the problems.
    needs_language: bool = False


class ArmyBuilder(ABC):
    """Gives a game an army builder. The game's template `card.html` draws one entry of a roster."""

    @abstractmethod
    def read(self, text: str, language: Language | None) -> ReadList | None:
        """None if the text has no card in it. `language` is for the words that nothing else decides."""
