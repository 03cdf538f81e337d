"""Who has a table open, as one server tells it to the others."""

import msgspec

from engine.core.game.viewer import Viewer
from engine.core.messages import Words
from webapp.tables.access import Mode, Participant


class Presence(msgspec.Struct, frozen=True, array_like=True):
    mode: Mode
    member: str
    name: Words = ""
    seats: tuple[str, ...] = ()

    @classmethod
    def of(cls, who: Participant) -> "Presence":
        # A member's name and seats are in the table, and a message between servers must be small.
        return cls(who.mode, who.member) if who.member else cls(who.mode, "", who.name, who.viewer.seats)

    def participant(self) -> Participant:
        return Participant(self.mode, Viewer(self.seats), self.name, self.member)
