"""Joining, seats, and who plays them."""

from engine.core.data import Command, Name, Reference, Text
from webapp.tables.commands.kinds import ForTheHost
from webapp.tables.events import Link


class Join(Command, frozen=True, tag="join"):
    """Comes only from the page that an invite opens, so it is not among `TABLE_COMMANDS`."""

    member: str
    name: Name
    seat: Reference = ""


class SetName(Command, frozen=True, tag="set_name"):
    """The sender's own."""

    name: Name


class Claim(Command, frozen=True, tag="claim"):
    """A `Join` as someone who is already a member. `newcomer` is the id that a `Join` would have had."""

    member: str
    newcomer: str


class AskToReturn(Claim, frozen=True, tag="ask_to_return"):
    """From someone with only the invite, whose `Claim` needs consent first."""


class WithdrawReturn(Command, frozen=True, tag="withdraw_return"):
    """From the page on which someone waits for an answer to their `AskToReturn`."""

    newcomer: str


class AnswerReturn(Command, frozen=True, tag="answer_return"):
    request: int
    agree: bool


class RecordWithdrawal(Command, frozen=True, tag="relinked"):
    """Comes only from the page that has just withdrawn a link."""

    link: Link


class Sit(Command, frozen=True, tag="sit"):
    seat: Reference


class Stand(Command, frozen=True, tag="stand"):
    seat: Reference


class SetAway(Command, frozen=True, tag="away"):
    seat: Reference
    away: bool = True


class SetBot(Command, frozen=True, tag="bot"):
    seat: Reference
    on: bool = True


class Assign(ForTheHost, frozen=True, tag="assign"):
    seat: Reference
    member: Reference = ""


class RemoveMember(ForTheHost, frozen=True, tag="remove_member"):
    member: Reference


class Lock(ForTheHost, frozen=True, tag="lock"):
    locked: bool = True


class RenameTable(ForTheHost, frozen=True, tag="rename_table"):
    name: Name


class SetAddress(ForTheHost, frozen=True, tag="address"):
    address: Text
