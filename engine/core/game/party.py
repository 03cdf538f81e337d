"""What games share of a party: the players' pieces and records, which stay at a table from fight to fight."""

from typing import ClassVar, Literal

from engine.core.data import Change, Command, Reference
from engine.core.game.events import Facts
from engine.core.messages import Words

Attendance = Literal["active", "absent", "retired"]
"""Only an active seat is taken into the next fight. The others keep all that they have."""


class PartyCommand(Command, frozen=True):
    """Goes to `Campaign.play`, whatever the table is showing. A seat that it makes is given to its sender."""

    # Undo passes over it, so the rules' `rewound` must keep what it did. This suits writing, such as a sheet's draft.
    lasting: ClassVar[bool] = False
    # Its step lays out a new fight, which the table then shows. Any that was being set up in private waits.
    starts_fight: ClassVar[bool] = False
    # It acts on the fight, so it is closed to whoever is not being shown one.
    needs_fight: ClassVar[bool] = False


class PartyChange(PartyCommand, Change, frozen=True):
    """A `PartyCommand` that takes the GM or, where there is none, the opponent's consent."""


class SetAttendance(PartyCommand, frozen=True, tag="attendance"):
    """From the seat's player or the GM."""

    seat: Reference
    attendance: Attendance


class AttendanceSet(Facts, frozen=True, tag="attendance_set"):
    """A character or a clan became active, absent or retired."""

    who: str
    attendance: Attendance


class Rewarded(Facts, frozen=True, tag="rewarded"):
    """Somebody gained something that lasts. The chronicle lists it under the latest scene or fight."""

    who: Words
    # Such as "3 renown and 50 coin".
    reward: Words
