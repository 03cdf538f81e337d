"""What players and the GM can ask of the party. A field that is None stays as it is."""

from typing import Annotated, ClassVar, Literal

from msgspec import Meta

from engine.anima.model.content import MAX_POWERS, Amount, Few, Kind
from engine.anima.model.options import Method
from engine.anima.model.party import SeedKind
from engine.anima.model.trait_ids import Passion
from engine.api import MAX_NAME_LENGTH, Id, Name, PartyChange, PartyCommand, Reference, SetAttendance, Text

MAX_LINE_LENGTH = 200

# A name that may still be blank.
Blank = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]
Line = Annotated[str, Meta(max_length=MAX_LINE_LENGTH)]
Level = Annotated[int, Meta(ge=1, le=5)]
PowerIds = Annotated[tuple[Reference, ...], Meta(max_length=MAX_POWERS)]


# The setting and its seeds.


class WriteSetting(PartyChange, frozen=True, tag="setting"):
    world: Text | None = None
    mood: Text | None = None
    limits: Text | None = None
    lasting: ClassVar[bool] = True


class OfferPower(PartyChange, frozen=True, tag="offer_power"):
    """Lets players choose the power of a house rule, or no longer."""

    power: Reference
    cost: Amount = 0
    offered: bool = True

    lasting: ClassVar[bool] = True


class OfferEidolon(PartyChange, frozen=True, tag="offer_eidolon"):
    """One `like` an eidolon of the party, or else a design."""

    like: Line = ""
    name: Blank = ""
    entrance: Text = ""
    level: Level = 1
    kind: Kind = "individual"
    skill: Blank = ""
    weakness: Blank = ""
    powers: PowerIds = ()

    lasting: ClassVar[bool] = True


class WithdrawEidolon(PartyChange, frozen=True, tag="withdraw_eidolon"):
    eidolon: Reference

    lasting: ClassVar[bool] = True


class WriteSeed(PartyCommand, frozen=True, tag="write_seed"):
    """Rewords its owner's open seed, or begins the next."""

    kind: SeedKind
    text: Text
    seat: Reference = ""
    lasting: ClassVar[bool] = True


class SettleSeed(PartyChange, frozen=True, tag="settle_seed"):
    seed: int
    outcome: Text = ""
    dropped: bool = False


# Sheets, finished or not.


class OfCharacter(PartyCommand, frozen=True, kw_only=True):
    """From the seat's player or the GM."""

    seat: Reference


class SheetWords(OfCharacter, frozen=True, kw_only=True):
    name: Name | None = None
    concept: Text | None = None
    mark: Line | None = None
    emblem: Id | None = None
    passion: Passion | None = None
    loves: Reference | None = None
    nemesis: Blank | None = None
    faction: Blank | None = None
    traits: Few[Blank] | None = None
    # The best first.
    skills: Few[Blank] | None = None


class WeaponChoice(OfCharacter, frozen=True, kw_only=True):
    name: Name
    # The ids of standard effects. A blank leaves its slot as it is.
    effects: Few[Reference] = ()


class EidolonChoice(OfCharacter, frozen=True, kw_only=True):
    """One that is `ready` made, or else a design."""

    ready: Reference = ""
    # The id of the eidolon whose bond it takes.
    replaces: Reference = ""
    name: Blank = ""
    entrance: Text = ""
    level: Level = 1
    kind: Kind = "individual"
    skill: Blank = ""
    weakness: Blank = ""
    powers: PowerIds = ()


class WriteStory(OfCharacter, frozen=True, kw_only=True, tag="write_story"):
    background: Text | None = None
    # Each link is a target and the text in the same place.
    targets: Few[Blank] | None = None
    links: Few[Line] = ()
    seed: Text = ""
    lasting: ClassVar[bool] = True


# Making a character.


class NewCharacter(PartyCommand, frozen=True, tag="new_character"):
    name: Name
    concept: Text = ""
    mark: Line = ""
    emblem: Id = "cowled"
    lasting: ClassVar[bool] = True


class DraftWords(SheetWords, frozen=True, kw_only=True, tag="draft_words"):
    lasting: ClassVar[bool] = True


class DraftPackage(OfCharacter, frozen=True, kw_only=True, tag="draft_package"):
    package: Reference
    lasting: ClassVar[bool] = True


class DraftPower(OfCharacter, frozen=True, kw_only=True, tag="draft_power"):
    power: Reference
    # Also takes whatever it needs.
    with_needs: bool = False
    lasting: ClassVar[bool] = True


class DropDraftPower(OfCharacter, frozen=True, kw_only=True, tag="drop_draft_power"):
    """Whatever needs it goes too."""

    power: Reference
    lasting: ClassVar[bool] = True


class DraftWeapon(WeaponChoice, frozen=True, kw_only=True, tag="draft_weapon"):
    lasting: ClassVar[bool] = True


class DraftEidolon(EidolonChoice, frozen=True, kw_only=True, tag="draft_eidolon"):
    lasting: ClassVar[bool] = True


class DiscardDraft(OfCharacter, frozen=True, kw_only=True, tag="discard_draft"):
    lasting: ClassVar[bool] = True


class FinishCharacter(OfCharacter, frozen=True, kw_only=True, tag="finish_character"):
    lasting: ClassVar[bool] = True


class WaiveSheet(PartyChange, frozen=True, tag="waive_sheet"):
    """Finishes a sheet as it stands."""

    seat: Reference
    lasting: ClassVar[bool] = True


# Growing.


class Reword(SheetWords, frozen=True, kw_only=True, tag="reword"):
    pass


class SpendPick(OfCharacter, frozen=True, kw_only=True, tag="spend_pick"):
    """With power slots, it names no power, and adds a slot."""

    power: Reference = ""


class FitWeapon(WeaponChoice, frozen=True, kw_only=True, tag="fit_weapon"):
    """A player's change to a filled slot is a request to a Soulsmith."""


class BondEidolon(EidolonChoice, frozen=True, kw_only=True, tag="bond_eidolon"):
    pass


class Equip(OfCharacter, frozen=True, kw_only=True, tag="equip"):
    """All that the power slots are to hold. It takes a player's benefit."""

    powers: PowerIds = ()


class GrantPick(PartyChange, frozen=True, tag="grant_pick"):
    seat: Reference
    # The power that it must be spent on, if any.
    power: Reference = ""


class WithdrawPick(PartyChange, frozen=True, tag="withdraw_pick"):
    seat: Reference


class SwapPower(PartyChange, frozen=True, tag="swap_power"):
    seat: Reference
    old: Reference
    new: Reference


class GiveModule(PartyChange, frozen=True, tag="give_module"):
    seat: Reference
    power: Reference


class SetMethod(PartyChange, frozen=True, tag="advancement_method"):
    seat: Reference
    # A blank follows the table's option.
    method: Method | Literal[""] = ""


class Die(OfCharacter, frozen=True, kw_only=True, tag="character_dies"):
    pass


# Character scenes.


class AskForScene(OfCharacter, frozen=True, kw_only=True, tag="ask_for_scene"):
    text: Text = ""


class JoinScene(OfCharacter, frozen=True, kw_only=True, tag="join_scene"):
    scene: int
    joined: bool = True


class OpenScene(PartyChange, frozen=True, tag="open_character_scene"):
    """One that was asked for or, with no `scene`, one for the whole party."""

    scene: int = 0
    text: Text = ""


class CloseScene(PartyChange, frozen=True, tag="close_character_scene"):
    """An open one gives its benefits. One that was only asked for is turned down."""

    scene: int


class TakeBenefit(OfCharacter, frozen=True, kw_only=True, tag="take_benefit"):
    choice: Reference


# Fights among player characters.


class MakeChallenge(OfCharacter, frozen=True, kw_only=True, tag="challenge"):
    against: Few[Reference] = ()
    allies: Few[Reference] = ()
    text: Text = ""


class AnswerChallenge(OfCharacter, frozen=True, kw_only=True, tag="answer_challenge"):
    agree: bool


class DropChallenge(PartyChange, frozen=True, tag="drop_challenge"):
    pass


class StartChallenge(PartyChange, frozen=True, tag="start_challenge"):
    starts_fight: ClassVar[bool] = True


PARTY_COMMANDS: tuple[type[PartyCommand], ...] = (
    WriteSetting, WriteSeed, SettleSeed, WriteStory, OfferPower, OfferEidolon, WithdrawEidolon,
    NewCharacter, DraftWords, DraftPackage, DraftPower, DropDraftPower, DraftWeapon, DraftEidolon,
    DiscardDraft, FinishCharacter, WaiveSheet,
    Reword, SpendPick, FitWeapon, BondEidolon, Equip, GrantPick, WithdrawPick, SwapPower, GiveModule, SetMethod,
    SetAttendance, Die, AskForScene, JoinScene, OpenScene, CloseScene, TakeBenefit,
    MakeChallenge, AnswerChallenge, DropChallenge, StartChallenge,
)  # fmt: skip
