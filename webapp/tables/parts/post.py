"""Play by post, where people come at different times."""

from typing import Literal

from msgspec import field

from engine.core.data import Data

MAX_HOURS = 30 * 24
# One is overdue once it has passed with nothing that can be done for its person. It is suspended if it passed at a
# table that everyone seems to have left.
DeadlineState = Literal["running", "reminded", "overdue", "suspended"]


class Deadline(Data, frozen=True, omit_defaults=True):
    """By when one person must act. They are named as in `awaited.py`, and times are in milliseconds since 1970."""

    person: str
    due: int
    # Their own moves put it off a little, but never past this.
    latest: int
    state: DeadlineState = "running"
    # Those that they are awaited for.
    seats: tuple[str, ...] = ()
    # The others may not know that they are awaited.
    secret: bool = False
    # Since when it has stood still, because the table waits for something else and the game has not moved.
    paused_at: int = 0

    @property
    def is_running(self) -> bool:
        return not self.paused_at and self.state in ("running", "reminded")


class StandIn(Data, frozen=True, omit_defaults=True):
    """The computer moves for a person who missed their deadline."""

    person: str
    seats: tuple[str, ...]
    # The step at which it began.
    since: int


class Post(Data, frozen=True):
    on: bool = field(default=False, name="by_post")
    # How long the table waits for a person. 0 is for ever.
    hours: int = field(default=0, name="post_hours")
    deadlines: tuple[Deadline, ...] = field(default=(), name="post_deadlines")
    stand_ins: tuple[StandIn, ...] = ()
    # Whose deadlines have passed since any person last did anything.
    missed: tuple[str, ...] = field(default=(), name="post_missed")

    def deadline_of(self, person: str) -> Deadline | None:
        return next((each for each in self.deadlines if each.person == person), None)

    def deadlines_but(self, person: str) -> tuple[Deadline, ...]:
        return tuple(each for each in self.deadlines if each.person != person)


LIVE = Post()
