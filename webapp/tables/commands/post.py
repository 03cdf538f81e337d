"""Play by post."""

from typing import Annotated

from msgspec import Meta

from engine.core.data import Command
from webapp.tables.commands.kinds import ForTheHost
from webapp.tables.parts.post import MAX_HOURS


class SetByPost(ForTheHost, frozen=True, tag="by_post"):
    on: bool = True
    # 0 sets no deadline.
    hours: Annotated[int, Meta(ge=0, le=MAX_HOURS)] = 0


class Remind(Command, frozen=True, tag="remind"):
    """Comes only from the server's schedule."""

    person: str


class MissDeadline(Command, frozen=True, tag="miss_deadline"):
    """Comes only from the server's schedule."""

    person: str
