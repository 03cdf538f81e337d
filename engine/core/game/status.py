"""Where a game stands: whom it waits for, and how it ended."""

from msgspec import UNSET, UnsetType

from engine.core.data import Data
from engine.core.messages import Words


class Wait(Data, frozen=True):
    """The game waits for `seat` to do `task`, such as "choose an action", for the piece of this name."""

    seat: str
    task: Words
    piece: str = ""
    # While preparing, the task may be one that no offer does, such as adding an enemy. Only a GM's change does it.
    by_change: bool | UnsetType = UNSET


class Status(Data, frozen=True):
    """Where a game stands. While it is `preparing`, players may still change their sides."""

    title: str
    phase: Words
    waiting: tuple[Wait, ...]
    preparing: bool = False
    over: bool = False
    result: Words = ""
    # Seats that may act first, but are not waited for. The computer's do so at once, and give people a while to.
    invited: tuple[str, ...] = ()


class Side(Data, frozen=True):
    """Seats that win or lose together."""

    id: str
    name: Words
    seats: tuple[str, ...]


class Result(Data, frozen=True):
    """How a game ended, for the simulator."""

    # A side's id, or nothing for a draw.
    winner: str
    rounds: int
    # The side and the name of each piece that is down.
    fallen: tuple[tuple[str, str], ...] = ()
