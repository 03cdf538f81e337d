"""Who is looking or acting, and who may know a thing."""

from collections.abc import Container, Iterable, Sequence

from msgspec import UNSET, UnsetType

from engine.core.data import Data
from engine.core.errors import NotYours
from engine.core.game.refusals import Refused
from engine.core.messages import Words
from engine.core.words import numbered


class Viewer(Data, frozen=True):
    """Who is looking or acting: a GM, the player of some seats or, with neither, an onlooker."""

    seats: tuple[str, ...] = ()
    gm: bool = False
    # At a table with no GM, a player may propose the changes that a GM could make.
    proposes: bool = False
    # The member of the table, who may be party to whispers.
    person: str = ""
    # A GM who is looking as these seats, and so gets none of what they keep from the GM.
    borrowed: bool = False

    @property
    def amends(self) -> bool:
        return self.gm or self.proposes

    def controls(self, seat: str) -> bool:
        return self.gm or seat in self.seats

    def sits_in(self, seat: str) -> bool:
        """Whether a page calls it "You". A shared replay looks as the GM and every seat, and sits in none."""
        return seat in self.seats and not self.gm

    def check_controls(self, seat: str, name: Words) -> None:
        if not self.controls(seat):
            raise NotYours(Refused.not_yours(name))

    def runs(self, seat: str, taken: Container[str]) -> bool:
        """A GM controls every seat, but is expected to play only the empty ones."""
        return seat in self.seats or (self.gm and seat not in taken)


class Audience(Data, frozen=True):
    """Those who share a secret."""

    seats: tuple[str, ...] = ()
    gm: bool = True
    people: tuple[str, ...] = ()
    # Its members read the event as an open one. Under fog, a mark would tell them whether the enemy sees them.
    unmarked: bool | UnsetType = UNSET

    def admits(self, viewer: Viewer) -> bool:
        if viewer.gm or (viewer.borrowed and not self.gm):
            return self.gm
        return viewer.person in self.people or any(seat in self.seats for seat in viewer.seats)


def insiders(owners: Iterable[str]) -> Audience | None:
    """Who may know what was worked out from numbers that each of these seats keeps secret."""
    seats = tuple(set(owners))
    return Audience(seats if len(seats) == 1 else ()) if seats else None


class Seat(Data, frozen=True):
    """A place at the table that a person or the computer can take. A `benched` one sits this game out."""

    id: str
    name: Words
    emblem: str = ""
    blurb: Words = ""
    gm_only: bool = False
    benched: bool = False
    # As "#rrggbb". It is shown where the seat has no emblem.
    colour: str | UnsetType = UNSET


PUBLIC = Viewer()
"""An onlooker, who has no seat."""
GM = Viewer(gm=True)
"""The viewer who sees everything, and may play for every seat."""
GM_ONLY = Audience()
"""The audience of what the players may not know."""


def inherited(
    new: Sequence[str], old: Sequence[str], others: Sequence[str] = (), played: Container[str] = ()
) -> dict[str, str]:
    """For each new seat, the old one whose player is to have it: the same if it is there, or else the next free.

    Where there are too few new seats, the old ones in `played` get them first.
    The `others` are the GM's. One that has the id of an old seat is given another.
    """
    by_claim = sorted(old, key=lambda seat: (seat not in played, seat not in new))
    placed = by_claim[: len(new)]
    free = [seat for seat in old if seat in placed and seat not in new]
    displaced = {other: numbered(other, {*new, *old, *others}) for other in others if other in old}
    return {seat: free.pop(0) if free and seat not in placed else seat for seat in new} | displaced
