"""What can be asked of a table, whatever its game. A `Change` is the GM's to make."""

from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta, field

from engine.core.content.floor_plans import Plan
from engine.core.contract import Game
from engine.core.data import MAX_NAME_LENGTH, Change, Command, Name, Reference, Speech, Text
from engine.core.dice.adjustments import MAX_DICE_BY_HAND
from engine.core.game.orders import Order
from engine.core.game.party import PartyCommand
from engine.core.house.data import HouseChange
from webapp.tables.events import Link
from webapp.tables.games import open_game
from webapp.tables.parts.fight import Pace
from webapp.tables.parts.scenes import SceneKind
from webapp.tables.table import Table

MAX_MODIFIER_BY_HAND = 100
MAX_SCENE_TEXT_LENGTH, MAX_SCENE_NOTES_LENGTH = 5000, 15_000
PageFolder = Annotated[str, Meta(max_length=250)]
SceneFolder = Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]
Places = Annotated[int, Meta(ge=-10_000, le=10_000)]
Title = Annotated[str, Meta(pattern=r"\S", max_length=80)]
SentPoint = Annotated[tuple[Annotated[float, Meta(ge=-5000, le=5000)], ...], Meta(min_length=2, max_length=3)]


class ForTheGm(Change, frozen=True):
    needs_gm: ClassVar[bool] = True


class ForTheHost(Change, frozen=True):
    """At a table with no GM, the host's to make or to propose."""


class Say(Command, frozen=True, tag="say"):
    text: Speech


class KeepRoll(Command, frozen=True, tag="keep_roll"):
    """Keeps a roll as a button in the sender's dice tray."""

    name: Name
    dice: Text
    secret: bool = False
    # 0 is a new one.
    roll: int = 0


class ForgetRoll(Command, frozen=True, tag="forget_roll"):
    roll: int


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


class RevealSeed(Command, frozen=True, tag="reveal_seed"):
    pass


class RecordWithdrawal(Command, frozen=True, tag="relinked"):
    """Comes only from the page that has just withdrawn a link."""

    link: Link


class TimeUp(Command, frozen=True, tag="time_up"):
    """Comes only from the table's timer."""

    seat: str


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


class Faces(Command, frozen=True, tag="faces"):
    # The id of the pending roll.
    roll: int = field(name="throw")
    # Left out, the server rolls.
    faces: Text | None = None


class Propose(Command, frozen=True, tag="propose"):
    """Never sent or stored. The pipeline wraps a change in this when it needs the opponent's consent."""

    change: Change


class Consent(Command, frozen=True, tag="consent"):
    proposal: int
    agree: bool


class Retract(Command, frozen=True, tag="retract"):
    # The `since` of the action meant, so that a second click cannot undo a second one. Left out, the latest.
    action: int | None = None


class SetPortrait(Command, frozen=True, tag="portrait"):
    piece: Reference
    picture: Reference = ""


class CropPortrait(Command, frozen=True, tag="crop_portrait"):
    """Slides the square that is shown along the picture's longer side: 0 is its top or left, and 100 its far end."""

    piece: Reference
    crop: Annotated[int, Meta(ge=0, le=100)]


class Bring(Command, frozen=True, tag="bring"):
    seat: Reference
    content: dict[str, Any]


class WaiveLimits(Change, frozen=True, tag="waive_limits"):
    """Brings an army that breaks a limit."""

    seat: Reference
    content: dict[str, Any]


class Recruit(Change, frozen=True, tag="recruit"):
    side: Reference
    content: dict[str, Any]
    hidden: bool = False


class Export(Change, frozen=True, tag="export"):
    pass


class Draw(Command, frozen=True, tag="draw"):
    points: Annotated[tuple[SentPoint, ...], Meta(min_length=2, max_length=500)]


class Erase(Command, frozen=True, tag="erase"):
    # Left out, every drawing that this person may erase.
    drawing: int | None = None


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


class SetPace(ForTheHost, frozen=True, tag="pace"):
    pace: Pace


class NextGame(ForTheHost, frozen=True, tag="next_game"):
    # A sample's id, or else a scenario of the sender's own.
    scenario: Reference = ""
    own: dict[str, Any] | None = None
    # Ends a game that is still going, as a draw.
    end: bool = False
    # Unless it is given, the players keep their pieces for a scenario of one's own, and a sample brings its own.
    same_cast: bool | None = None
    # Keeps it from the players until the GM is ready.
    prepare: bool = False


class StrikeFromChronicle(ForTheHost, frozen=True, tag="strike_from_chronicle"):
    entry: int


class Undo(Change, frozen=True, tag="undo"):
    action: int | None = None


class Restore(Change, frozen=True, tag="restore"):
    # The game goes back to how it stood just after this step.
    seq: int


class MarkPoint(Change, frozen=True, tag="restore_point"):
    name: Name


class ForgetPoint(Change, frozen=True, tag="forget_point"):
    seq: int


class SetTimer(Change, frozen=True, tag="timer"):
    seconds: Annotated[int, Meta(ge=0, le=3600)]


class SetPhysicalDice(Change, frozen=True, tag="real_dice"):
    on: bool = True


class RollChange(Change, frozen=True):
    """A player at a GM's table may ask the GM for it."""


class AdjustRoll(RollChange, frozen=True, tag="adjust_roll"):
    # A seat or a piece, and one of the game's `roll_kinds`.
    whose: Reference
    kind: Reference
    reason: Title
    dice: Annotated[int, Meta(ge=-MAX_DICE_BY_HAND, le=MAX_DICE_BY_HAND)] = 0
    modifier: Annotated[int, Meta(ge=-MAX_MODIFIER_BY_HAND, le=MAX_MODIFIER_BY_HAND)] = 0


class WithdrawAdjustment(RollChange, frozen=True, tag="withdraw_adjustment"):
    adjustment: int


class PastRollChange(RollChange, frozen=True):
    seq: int
    # Among that step's open rolls, from 0, or else among its secret ones.
    roll: Annotated[int, Meta(ge=0)] = 0
    secret: bool = False


class RollAgain(PastRollChange, frozen=True, tag="roll_again"):
    pass


class CancelRoll(PastRollChange, frozen=True, tag="cancel_roll"):
    pass


class Settle(ForTheGm, frozen=True, tag="settle"):
    pass


class SetNumber(ForTheGm, frozen=True, tag="set_number"):
    holder: Reference
    to: Annotated[float, Meta(ge=-1e6, le=1e6)]
    number: Reference = ""
    # The first release stored the number's English label instead of its id, and `fraytable verify` replays those.
    label: Reference = ""


class SceneEdit(ForTheHost, frozen=True):
    """It changes the scenes that are prepared, and leaves the game alone."""


class SaveScene(SceneEdit, frozen=True, tag="save_scene"):
    # Left out, it is a new one. Any other field that is left out stays as it is.
    scene: Reference = ""
    title: Name | None = None
    kind: SceneKind | None = None
    folder: SceneFolder | None = None
    text: Annotated[str, Meta(max_length=MAX_SCENE_TEXT_LENGTH)] | None = None
    notes: Annotated[str, Meta(max_length=MAX_SCENE_NOTES_LENGTH)] | None = None
    picture: Reference | None = None
    # For a fight: a sample's id, or else a scenario.
    sample: Reference = ""
    fight: dict[str, Any] | None = None
    # For a map, or a new open scene.
    plan: Plan | None = None
    # The scene that a new one follows.
    after: Reference = ""


class CopyScene(SceneEdit, frozen=True, tag="copy_scene"):
    scene: Reference


class MoveScene(SceneEdit, frozen=True, tag="move_scene"):
    scene: Reference
    # How many places later it goes in its folder, or earlier if this is negative.
    by: Places = 0
    # Or the scene whose place it takes, in any folder.
    to: Reference = ""


class ArrangeSceneFolder(SceneEdit, frozen=True, tag="scene_folder"):
    folder: SceneFolder
    name: SceneFolder | None = None
    by: Places = 0


class DeleteScene(SceneEdit, frozen=True, tag="delete_scene"):
    scene: Reference


class ShowScene(ForTheHost, frozen=True, tag="show_scene"):
    # With none, the table shows no scene and no fight.
    scene: Reference
    # For a fight: only the GM sees it; it starts afresh; only its picture and text are shown.
    private: bool = False
    again: bool = False
    introduce: bool = False


class SavePage(Command, frozen=True, tag="save_page"):
    # 0 is a new one.
    page: int = 0
    # One that is left out stays as it is.
    title: Title | None = None
    text: str | None = None
    picture: Reference | None = None
    # The one that the edit started from. Left out, the edit replaces whatever is there.
    version: int | None = None
    # Only for a new page.
    folder: PageFolder = ""
    # Drops the other titles or pictures that people chose at the same time.
    settles: Literal["", "title", "picture"] = ""


class MovePage(Command, frozen=True, tag="move_page"):
    page: int
    folder: PageFolder


class MoveFolder(Command, frozen=True, tag="move_folder"):
    folder: PageFolder
    to: PageFolder


class SharePage(Command, frozen=True, tag="share_page"):
    page: int
    # A member's id, "seat:" and the id of a seat played by its key, or "everyone".
    to: Reference = "everyone"
    shown: bool = True


class LetEdit(Command, frozen=True, tag="let_edit"):
    page: int
    # Here "everyone" is all who read it.
    to: Reference = "everyone"
    edits: bool = True


class DeletePage(Command, frozen=True, tag="delete_page"):
    page: int
    for_good: bool = False


class RestorePage(Command, frozen=True, tag="restore_page"):
    page: int
    # Left out, it brings back a deleted page.
    version: int | None = None


class ShowNow(ForTheGm, frozen=True, tag="show_now"):
    # 0 stops showing.
    handout: int


TABLE_COMMANDS: tuple[type[Command], ...] = (
    Say, Sit, Stand, SetName, SetAway, Consent, Retract, SetPortrait, CropPortrait, Draw, Erase,
    Assign, RemoveMember, Lock, RenameTable, SetAddress, NextGame, Undo, Restore, MarkPoint, ForgetPoint, SetTimer,
    Settle, SetNumber, ShowNow,
    SavePage, MovePage, MoveFolder, SharePage, LetEdit, DeletePage, RestorePage,
    Bring, WaiveLimits, Recruit, Export, SetBot, SetPace, SetPhysicalDice, Faces, AnswerReturn, RevealSeed,
    SaveScene, CopyScene, MoveScene, ArrangeSceneFolder, DeleteScene, ShowScene,
    AdjustRoll, WithdrawAdjustment, RollAgain, CancelRoll, StrikeFromChronicle, KeepRoll, ForgetRoll,
)  # fmt: skip


def commands_of(game: Game) -> tuple[type[Command], ...]:
    """All that a person may send to a table of this game."""
    return (*TABLE_COMMANDS, *game.rules.commands, *game.gm.changes, *game.campaign.commands)


# These are for the table's own game, whichever is up.
OF_THE_OWN_GAME = (PartyCommand, HouseChange, Order)


def commands_at(table: Table, own: Game) -> tuple[type[Command], ...]:
    """Two games may have commands of the same name. The first is meant."""
    if not table.has_guest_up:
        return commands_of(own)
    guest = open_game(own)
    of_the_own = (kind for kind in commands_of(own) if issubclass(kind, OF_THE_OWN_GAME))
    return (*TABLE_COMMANDS, *of_the_own, *guest.rules.commands, *guest.gm.changes)
