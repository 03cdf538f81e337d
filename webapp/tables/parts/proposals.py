"""The changes that a player has asked their opponent, or the GM, to agree to."""

from typing import Any

from msgspec import field

from engine.core.data import Data
from engine.core.game.events import Event
from engine.core.messages import Words
from webapp.tables.parts.journal import MapPoint


class Proposal(Data, frozen=True):
    """A change that waits for the opponent's consent, with all that they are shown of it."""

    id: int
    member: str
    name: Words
    change: dict[str, Any]
    event: Event = field(name="note")
    # What would follow from it, up to the first roll or secret. With `open_ended`, the game would go on from there.
    consequences: tuple[Event, ...] = ()
    open_ended: bool = False
    # For going back: the latest of the events that it would undo, and the number of them all.
    undone: tuple[Event, ...] = ()
    undone_count: int = 0
    # Lines on the map.
    sketch: tuple[tuple[MapPoint, ...], ...] = ()


class Proposals(Data, frozen=True):
    open: Proposal | None = field(default=None, name="proposal")
    # How many there have been, which gives each its id.
    count: int = field(default=0, name="proposals")
