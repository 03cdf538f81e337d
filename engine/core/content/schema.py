"""A game's part in letting people bring their own content."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NoReturn

from engine.core.content.army_lists import ArmyBuilder
from engine.core.content.columns import Cells, Column, Language
from engine.core.content.drafts import Raw
from engine.core.content.floor_plans import Plan
from engine.core.content.forms import Form
from engine.core.data import Data
from engine.core.errors import Refusal
from engine.core.messages import Words, _

# Every game has forms with the first two ids, and one with a map has the third.
SCENARIO, ROSTER, MAP = "scenario", "roster", "map"
NO_CONTENT = _("That game is played with its own scenarios and pieces, and takes none of yours.")


class ContentSchema(ABC):
    """The part of a game that gives it editors, a library and imports. It lists the forms and a roster's columns."""

    forms: Mapping[str, Form]
    # The form of what one seat plays, and of what a GM can add to a game.
    side: str
    piece: str
    # The field of a roster that holds its rows.
    entries: str
    columns: tuple[Column, ...]
    # Whether rows of one name stay so. Otherwise the later ones are numbered.
    allows_namesakes = False
    # The length of a floor plan's square, where the game's map is not made of squares.
    square = 0.0
    # For a game whose players paste their cards, and pick an army by points.
    builder: ArmyBuilder | None = None

    def stock(self) -> Iterable[tuple[str, Data]]:
        """Things to copy, each with its form, besides those in the sample scenarios."""
        return ()

    def mend(self, scenario: Raw) -> None:  # noqa: B027 - only a game with a map needs to
        """After a side or the map has been replaced, drops the places that are off the map, and suggests others."""

    def keep_to_floor(self, scenario: Raw) -> None:  # noqa: B027 - only a game with a map needs to
        """After the map has been replaced, and before `mend`, drops the places that are outside its walls."""

    def languages(self, headings: Iterable[str], read: Iterable[Cells]) -> set[Language]:
        """Those that the rows read are seen to be in, for a game where a word's meaning depends on it."""
        return set()

    @abstractmethod
    def entry(self, cells: Cells) -> tuple[Data, Sequence[Words]]:
        """A row of a roster, with remarks on whatever the rules will not apply. It may raise `BadCell`."""

    def with_emblems(self, entries: Sequence[Any]) -> Sequence[Data]:
        """The entries of one import, each with an emblem that suits it. See `choose_emblems`."""
        return entries

    @abstractmethod
    def cells(self, entry: Any) -> Cells:
        """The other way."""

    @abstractmethod
    def own(self, view: Any, seat: str) -> Data:
        """What a seat is playing, for its player to edit."""

    def from_plan(self, plan: Plan, square: float) -> Data:
        raise Refusal(_("That game is played without a map."))


class _NoForms(dict[str, Form]):
    def __missing__(self, kind: str) -> NoReturn:
        raise Refusal(NO_CONTENT)


class NoContent(ContentSchema):
    """The schema of a game that has only its samples."""

    forms = _NoForms()
    side = piece = entries = ""
    columns = ()

    def entry(self, cells: Cells) -> NoReturn:
        raise Refusal(NO_CONTENT)

    def cells(self, entry: Any) -> NoReturn:
        raise Refusal(NO_CONTENT)

    def own(self, view: Any, seat: str) -> NoReturn:
        raise Refusal(NO_CONTENT)
