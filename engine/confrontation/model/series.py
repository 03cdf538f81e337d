"""A series: the battles that two seats have fought at one table."""

from typing import Annotated

from msgspec import Meta

from engine.api import Data, Facts, PartyChange
from engine.confrontation.model.content import Troop

MAX_SERIES_LENGTH = 15


class Fought(Data, frozen=True):
    title: str
    # A seat, or nothing for a draw.
    winner: str
    # By seat: objectives held, or else points destroyed.
    scores: tuple[tuple[str, int], ...]
    by_objectives: bool = False


class Series(Data, frozen=True):
    # Before the present battle.
    fought: tuple[Fought, ...] = ()
    # It is the best of this many battles. With 0 it has no end.
    length: int = 0
    # The present battle had ended before this series began.
    follows_battle: bool = False
    # The series before, which is shown until a battle of this one has begun.
    decided: tuple[Fought, ...] = ()


class OwnArmy(Data, frozen=True):
    """A seat's army, made whole. It has no troops if the seat has never had an army of its own."""

    seat: str
    name: str
    emblem: str
    blurb: str
    troops: tuple[Troop, ...]
    # One for each figure that the GM has hidden.
    hidden: tuple[Troop, ...] = ()

    @property
    def has_troops(self) -> bool:
        return bool(self.troops or self.hidden)


class SetSeries(PartyChange, frozen=True, tag="series"):
    length: Annotated[int, Meta(ge=0, le=MAX_SERIES_LENGTH)] = 0
    # The score goes back to nil.
    afresh: bool = False


class SeriesSet(Facts, frozen=True, tag="series_set"):
    rule = "series"

    length: int
    afresh: bool
