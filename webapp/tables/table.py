"""A table: its people and its current game."""

from typing import Any

from engine.core.data import Data
from engine.core.notes import Note


class Member(Data, frozen=True):
    id: str
    name: str
    seats: tuple[str, ...] = ()


class Proposal(Data, frozen=True):
    """A change that waits for the opponent's consent, with the note that says what it would do."""

    id: int
    member: str
    name: str
    change: dict[str, Any]
    note: Note


class Table(Data, frozen=True):
    title: str
    ruleset: str
    scenario: str
    # The ruleset's state.
    game: Any
    dice_used: int = 0
    members: tuple[Member, ...] = ()
    # Where players reach this server, if the GM has said.
    address: str = ""
    # The member who made a table that has no GM.
    host: str = ""
    proposal: Proposal | None = None
    proposals: int = 0

    def member(self, member_id: str) -> Member | None:
        return next((member for member in self.members if member.id == member_id), None)

    @property
    def players(self) -> dict[str, str]:
        """The name of the person in each taken seat."""
        return {seat: member.name for member in self.members for seat in member.seats}
