"""What a table does to its game: pieces that are brought, numbers that are set, and the pace of play."""

from typing import Annotated, Any

from msgspec import Meta

from engine.core.data import Change, Command, Reference
from webapp.tables.commands.kinds import ForTheGm, ForTheHost
from webapp.tables.parts.fight import Pace


class Bring(Command, frozen=True, tag="bring"):
    seat: Reference
    content: dict[str, Any]


class WaiveLimits(Change, frozen=True, tag="waive_limits"):
    """Brings an army that breaks a limit."""

    seat: Reference
    content: dict[str, Any]


class Recruit(Change, frozen=True, tag="recruit"):
    side: Reference
    content: dict[str, Any]
    hidden: bool = False


class SetNumber(ForTheGm, frozen=True, tag="set_number"):
    holder: Reference
    to: Annotated[float, Meta(ge=-1e6, le=1e6)]
    number: Reference = ""
    # The first release stored the number's English label instead of its id, and `fraytable verify` replays those.
    label: Reference = ""


class SetPace(ForTheHost, frozen=True, tag="pace"):
    pace: Pace


class SetTimer(Change, frozen=True, tag="timer"):
    seconds: Annotated[int, Meta(ge=0, le=3600)]


class TimeUp(Command, frozen=True, tag="time_up"):
    """Comes only from the table's timer."""

    seat: str


class Settle(ForTheGm, frozen=True, tag="settle"):
    pass
