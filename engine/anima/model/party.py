"""What a table keeps of its party from one conflict to the next, besides the characters themselves."""

from typing import Literal

from msgspec.structs import replace

from engine.anima.model.content import Sheet, Weapon
from engine.anima.model.options import Method
from engine.api import Attendance, Data

SeedKind = Literal["setting", "group", "character"]
SeedState = Literal["open", "resolved", "dropped"]


class Setting(Data, frozen=True):
    """What the group agrees on before play."""

    world: str = ""
    mood: str = ""
    limits: str = ""


class Seed(Data, frozen=True):
    id: int
    kind: SeedKind
    text: str
    # The seat of a character seed.
    owner: str = ""
    state: SeedState = "open"
    outcome: str = ""


class Link(Data, frozen=True):
    target: str
    text: str = ""


class Story(Data, frozen=True):
    """The parts of a sheet that no rule reads."""

    mark: str = ""
    background: str = ""
    links: tuple[Link, ...] = ()


class Draft(Data, frozen=True):
    """An unfinished sheet. Its traits and skills may have gaps, so they join `sheet` only when it is finished."""

    sheet: Sheet
    traits: tuple[str, ...] = ("", "", "")
    # The best first.
    skills: tuple[str, ...] = ("", "", "")


class SpareEidolon(Data, frozen=True):
    sheet: Sheet
    wounds: int = 0


class Member(Data, frozen=True):
    """The record of one player character. A ready-made one has none until something is written in it."""

    seat: str
    draft: Draft | None = None
    story: Story = Story()
    attendance: Attendance | Literal["dead"] = "active"
    # The rules put it on the bench, and take it off again as soon as it may fight.
    sidelined: bool = False
    # How many powers or slots it was made with, or 0 if it was not made at this table.
    starting: int = 0
    picks: int = 0
    # The ids of the powers that the GM has named for some of those picks.
    named: tuple[str, ...] = ()
    # None follows the table's option.
    method: Method | None = None
    # For the option of power slots. With 0, it has as many as the options start with.
    slots: int = 0
    modules: tuple[str, ...] = ()
    # A ready-made character's weapon effects and eidolons, which took none of their powers.
    given_slots: int = 0
    given_bonds: int = 0
    # Empower Eidolons lets one be exchanged.
    may_exchange: bool = False
    # The weapon as its owner has asked a Soulsmith to make it.
    refit: Weapon | None = None
    # What its powers no longer make room for.
    spare_weapon: Weapon | None = None
    spare_eidolons: tuple[SpareEidolon, ...] = ()
    # The ids of the seeds that an undo opened again while this character kept their reward.
    paid_seeds: tuple[int, ...] = ()


class CharacterScene(Data, frozen=True):
    """One that a player has asked for, or the one that is open."""

    id: int
    text: str = ""
    # The seats that are in it, the one that asked for it first.
    cast: tuple[str, ...] = ()
    open: bool = False


class Vitals(Data, frozen=True):
    """What a character or an eidolon brought into a conflict."""

    who: str
    wounds: int
    action: int
    strike: int
    charge: int
    tokens: int
    marked_traits: tuple[int, ...]
    starred_traits: tuple[int, ...] = ()


class Challenge(Data, frozen=True):
    """A fight among player characters that waits for each player's consent. It lists their seats."""

    challengers: tuple[str, ...]
    challenged: tuple[str, ...]
    agreed: tuple[str, ...]
    text: str = ""

    @property
    def seats(self) -> tuple[str, ...]:
        return *self.challengers, *self.challenged

    @property
    def unanswered(self) -> tuple[str, ...]:
        return tuple(seat for seat in self.seats if seat not in self.agreed)


class OfferedPower(Data, frozen=True):
    """A house rule's power that players may choose."""

    rule: str
    cost: int


class Party(Data, frozen=True):
    setting: Setting = Setting()
    seeds: tuple[Seed, ...] = ()
    members: tuple[Member, ...] = ()
    scenes: tuple[CharacterScene, ...] = ()
    challenge: Challenge | None = None
    # The number in the last seat that was made here.
    made: int = 0
    # The setting's own, which the GM has offered to the players.
    powers: tuple[OfferedPower, ...] = ()
    eidolons: tuple[Sheet, ...] = ()

    def member(self, seat: str) -> Member:
        for member in self.members:
            if member.seat == seat:
                return member
        return Member(seat)

    def with_member(self, new: Member) -> "Party":
        if all(member.seat != new.seat for member in self.members):
            return replace(self, members=(*self.members, new))
        return replace(self, members=tuple(new if member.seat == new.seat else member for member in self.members))

    @property
    def drafts(self) -> dict[str, Draft]:
        """By seat."""
        return {member.seat: member.draft for member in self.members if member.draft}

    @property
    def open_scene(self) -> CharacterScene | None:
        return next((scene for scene in self.scenes if scene.open), None)
