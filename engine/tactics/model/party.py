"""What lasts from battle to battle in a campaign."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from engine.api import Attendance, Data, Id, Name, Refusal
from engine.tactics.messages.party import BadParty
from engine.tactics.model.content import Prize, Sheet, Technique, Tier
from engine.tactics.model.numbers import ClassNumbers, Numbers, Price

MAX_PARTY = 20
MAX_STORE = 200
MAX_FUNDS = 999_999

Funds = Annotated[int, Meta(ge=0, le=MAX_FUNDS)]


class Member(Data, frozen=True):
    """A unit of a clan, between battles. Abilities and items go by their ids."""

    # No other unit of the party has it.
    id: str
    name: Name
    role: Name
    training: Funds = 0
    learned: tuple[str, ...] = ()
    readied: tuple[str, ...] = ()
    items: tuple[str, ...] = ()
    injured: bool = False
    # Until it has, its class and abilities can be changed for nothing.
    has_fought: bool = False
    # For a unit that was carried into the campaign: its sheet then, and its Tier. The sheet serves it as a class.
    own: Sheet | None = None
    own_tier: Tier = 1
    # Abilities that are only a name, such as house rules. They need no readying.
    passives: tuple[Technique, ...] = ()


class Reward(Data, frozen=True):
    """What a battle has earned a clan."""

    battle: str
    won: bool
    renown: Funds
    coin: Funds
    # For each of `members`.
    training: Funds
    members: tuple[str, ...]
    items: tuple[Technique, ...] = ()


class Earned(Data, frozen=True):
    """A clan's best result in a battle, for which it is not rewarded again."""

    battle: int
    won: bool


class Record(Data, frozen=True):
    """A clan in a campaign. Its id is its seat, and a `Clan` of that id is in every battle or on its bench."""

    id: str
    name: Name
    emblem: Id
    tier: Tier = 1
    attendance: Attendance = "active"
    battles: int = 0
    wins: int = 0
    renown: Funds = 0
    coin: Funds = 0
    members: tuple[Member, ...] = ()
    # The items that no unit carries.
    store: tuple[str, ...] = ()
    # What the ids of items that are not the shop's stand for.
    own_items: tuple[Technique, ...] = ()
    # The members that were picked last, which are the first to be fielded.
    picks: tuple[str, ...] = ()
    due: Reward | None = None
    earned: tuple[Earned, ...] = ()
    # The number in the id of its latest member.
    serial: int = 0

    def member(self, member_id: str) -> Member:
        for member in self.members:
            if member.id == member_id:
                return member
        raise Refusal(BadParty.no_such_unit)

    def with_member(self, changed: Member) -> "Record":
        return replace(self, members=tuple(changed if each.id == changed.id else each for each in self.members))


class Party(Data, frozen=True):
    records: tuple[Record, ...] = ()
    numbers: Numbers = Numbers()
    # Only those that the GM has changed.
    classes: tuple[ClassNumbers, ...] = ()
    prices: tuple[tuple[str, Price], ...] = ()

    def find(self, seat: str) -> Record | None:
        return next((record for record in self.records if record.id == seat), None)

    def record(self, seat: str) -> Record:
        if found := self.find(seat):
            return found
        raise Refusal(BadParty.no_such_clan)

    def with_record(self, new: Record) -> "Party":
        if self.find(new.id):
            return replace(self, records=tuple(new if each.id == new.id else each for each in self.records))
        return replace(self, records=(*self.records, new))


class Stakes(Data, frozen=True):
    """What makes a battle part of the campaign."""

    # The same whenever this scenario is played.
    battle: int = 0
    prize: Prize | None = None


NO_PARTY = Party()
