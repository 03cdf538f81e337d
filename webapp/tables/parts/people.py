"""Who belongs to a table, and who plays each seat."""

from engine.core.data import Data
from engine.core.messages import Words
from webapp.common.names import Names


class Member(Data, frozen=True):
    """Someone who has joined by the invite. The GM is not a member."""

    id: str
    name: Words
    seats: tuple[str, ...] = ()


class ReturnRequest(Data, frozen=True):
    """Someone who has the invite asks to be this member again. `newcomer` is the id that joining would give them."""

    id: int
    member: str
    newcomer: str
    agreed: bool = False
    # It was the member who agreed, from a device where they are still at the table.
    by_member: bool = False


class People(Data, frozen=True):
    members: tuple[Member, ...] = ()
    # The member who made a table that has no GM.
    host: str = ""
    # Where players reach this server, if the GM has said.
    address: str = ""
    locked: bool = False
    # The seats whose players are away.
    away: tuple[str, ...] = ()
    # The members of an imported table who have not yet come back to it.
    unclaimed: tuple[str, ...] = ()
    returns: tuple[ReturnRequest, ...] = ()
    # The seats that have been handed to the computer. At a solo table it plays the free ones too.
    bots: tuple[str, ...] = ()
    solo: bool = False
    # What the GM has chosen to be called, if anything. Their steps' author is still Names.gm.
    gm_name: str = ""

    @property
    def gm_shown_as(self) -> Words:
        return Names.named_gm(self.gm_name) if self.gm_name else Names.gm

    def member(self, member_id: str) -> Member | None:
        return next((member for member in self.members if member.id == member_id), None)

    @property
    def players(self) -> dict[str, Words]:
        """The name of the person in each taken seat."""
        return {seat: member.name for member in self.members for seat in member.seats}

    def opponents(self, member_id: str) -> list[str]:
        """The other members who have a seat."""
        return [member.id for member in self.members if member.seats and member.id != member_id]

    def approvers(self, member_id: str) -> list[Member]:
        """The others who can let someone back in as this member. Where there is a GM, only the GM can."""
        if not self.host:
            return []
        others = (member for member in self.members if member.id != member_id)
        return [member for member in others if member.seats or member.id == self.host]

    def approved_for(self, newcomer: str) -> ReturnRequest | None:
        return next((asked for asked in self.returns if asked.agreed and asked.newcomer == newcomer), None)

    def has_asked(self, newcomer: str) -> bool:
        return any(asked.newcomer == newcomer for asked in self.returns)
