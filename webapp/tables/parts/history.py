"""The points in its past that a table can go back to."""

from msgspec import field

from engine.core.data import Data
from engine.core.game.events import Event


class Action(Data, frozen=True):
    """The latest thing done in the game, with its interrupts. The table at step `since` holds the one before."""

    since: int
    person: str
    # Nothing was rolled or revealed, and nobody else has taken part in it.
    retractable: bool
    # Describes it, on the Undo button.
    event: Event | None = field(name="note")
    # It went back to an earlier game, so what is answered next is no part of it.
    closed: bool = False


class RestorePoint(Data, frozen=True):
    seq: int
    name: str


class History(Data, frozen=True):
    action: Action | None = None
    restore_points: tuple[RestorePoint, ...] = ()
    # The step at which the table was last exported, or 0. With no GM, 0 again once the game has moved on.
    exported: int = 0
