"""The events of a table itself, whatever its game. templates/table/log/events.html words them."""

from collections.abc import Iterable
from typing import Any, Literal

from engine.core.dice.notation.rolling import RolledDice
from engine.core.game.events import OMITTED, Event, Facts, Omittable
from engine.core.messages import Words

Link = Literal["invite", "display", "personal"]
# Why a question took its default.
DefaultReason = Literal["away", "time", "gm"]
DeadlineOutcome = Literal["default", "computer", "rolled", "declined", "overdue", "suspended"]


class TableFacts(Facts, frozen=True, forbid_unknown_fields=False):
    """Each tag begins with "table_", which no game's may."""


class Spoken(TableFacts, frozen=True, kw_only=True):
    """A line of chat. If it has rolls within it, its `text` gives their totals."""

    inline: Omittable[tuple[RolledDice, ...]] = OMITTED
    # The words before, between and after those rolls.
    around: Omittable[tuple[str, ...]] = OMITTED
    # Who spoke, where the step's author does not say it all: a GM who has a name.
    by: Omittable[Words] = OMITTED


class Said(Spoken, frozen=True, tag="table_said"):
    text: str


class Whispered(Spoken, frozen=True, tag="table_whispered"):
    text: str
    to: Words


class Emoted(Spoken, frozen=True, tag="table_emote"):
    name: Words
    text: str


class ChatRoll(TableFacts, frozen=True, tag="table_rolled"):
    name: Words
    dice: str
    label: str
    total: int
    # Each die's sides and face, and whether it counts.
    thrown: tuple[tuple[int, int, bool], ...]
    working: str = ""
    is_test: bool = False


class Joined(TableFacts, frozen=True, tag="table_joined"):
    name: Words


class NameChanged(TableFacts, frozen=True, tag="table_name_changed"):
    was: Words
    name: Words


class Seated(TableFacts, frozen=True, tag="table_seated"):
    # Empty when the seat has become free.
    name: Words
    seat: Words


class MemberRemoved(TableFacts, frozen=True, tag="table_dismissed"):
    name: Words


class LockSet(TableFacts, frozen=True, tag="table_locked"):
    locked: bool


class LinkWithdrawn(TableFacts, frozen=True, tag="table_relinked"):
    link: Link


class AwaySet(TableFacts, frozen=True, tag="table_away"):
    seat: Words
    away: bool


class BotSet(TableFacts, frozen=True, tag="table_bot"):
    seat: Words
    on: bool


class ReturnAsked(TableFacts, frozen=True, tag="table_return_asked"):
    name: Words


class ReturnWithdrawn(TableFacts, frozen=True, tag="table_return_withdrawn"):
    name: Words


class ReturnAnswered(TableFacts, frozen=True, tag="table_return_answered"):
    name: Words
    by: Words
    agree: bool


class Returned(TableFacts, frozen=True, tag="table_returned"):
    name: Words


class Proposed(TableFacts, frozen=True, tag="table_proposed"):
    name: Words
    ruleset: str
    # The kind and the facts of the event that the change would give.
    kind_of: str
    facts: dict[str, Any]
    # How many events it would undo.
    undone: int = 0


class ProposalAnswered(TableFacts, frozen=True, tag="table_consent"):
    name: Words
    agree: bool
    # By the one who made it.
    own: bool


class ProposalOutdated(TableFacts, frozen=True, tag="table_overtaken"):
    name: Words


class NextGameProposed(TableFacts, frozen=True, tag="table_next_game"):
    title: str
    same_cast: bool
    ends: bool


class TimerSet(TableFacts, frozen=True, tag="table_timer"):
    seconds: int


class ByPostSet(TableFacts, frozen=True, tag="table_by_post"):
    on: bool
    hours: int


class DeadlineMissed(TableFacts, frozen=True, tag="table_deadline"):
    name: Words
    outcome: DeadlineOutcome


class DefaultTaken(TableFacts, frozen=True, tag="table_default"):
    seat: Words
    why: DefaultReason


class Undone(TableFacts, frozen=True, tag="table_undone"):
    # The game is as it stood after this step.
    to: int
    how: Literal["retract", "undo", "restore", "roll"]
    # Of the player who retracted, or of the restore point.
    name: Words = ""
    # The rules allow no second retraction.
    once: bool = False


class PointMarked(TableFacts, frozen=True, tag="table_point"):
    name: str


class FightLeft(TableFacts, frozen=True, tag="table_rests"):
    # It is an open scene.
    open: Omittable[bool] = OMITTED


class FightShown(TableFacts, frozen=True, tag="table_fight"):
    title: str
    blurb: str
    scene: str = ""
    # The players have been in it before.
    resumed: bool = False
    # The scene's own text, in Markdown.
    text: str = ""
    # What is resumed is an open scene.
    open: Omittable[bool] = OMITTED


class SceneShown(TableFacts, frozen=True, tag="table_scene"):
    """A picture, a map, or the introduction to a fight."""

    scene: str
    title: str


class FightAbandoned(TableFacts, frozen=True, tag="table_abandoned"):
    """Only a table with no GM is told."""

    title: str


class SideBrought(TableFacts, frozen=True, tag="table_brought"):
    name: Words
    side: str
    was: Words
    summary: Words


class LimitsBroken(TableFacts, frozen=True, tag="table_limits"):
    side: str
    summary: Words
    # Each limit's name, and how the army stands against it.
    limits: tuple[tuple[Words, Words], ...]
    waived: bool


class HandoutRevealed(TableFacts, frozen=True, tag="table_handout"):
    title: str
    # Format 1 stored only the title.
    handout: int = 0
    # The player who shared it. The GM is not named.
    player: Words = ""


class Exported(TableFacts, frozen=True, tag="table_exported"):
    pass


class Imported(TableFacts, frozen=True, tag="table_imported"):
    pass


class SeedRevealed(TableFacts, frozen=True, tag="table_seed"):
    pass


class PhysicalDiceSet(TableFacts, frozen=True, tag="table_real_dice"):
    on: bool


class FacesTyped(TableFacts, frozen=True, tag="table_typed"):
    name: Words
    shown: tuple[int, ...] = ()


class MoveDropped(TableFacts, frozen=True, tag="table_dropped"):
    """The command that was waiting for physical dice was refused once it had them."""

    reason: Words


class RollAdjusted(TableFacts, frozen=True, tag="table_adjusted"):
    who: Words
    kind: Words
    reason: str
    dice: int
    modifier: int


class AdjustmentWithdrawn(RollAdjusted, frozen=True, tag="table_adjustment_withdrawn"):
    pass


class RolledAgain(TableFacts, frozen=True, tag="table_rolled_again"):
    """The cover of a secret one has none of these."""

    who: Words = ""
    purpose: Words = ""
    shown: tuple[int, ...] = ()


class RollCancelled(RolledAgain, frozen=True, tag="table_roll_cancelled"):
    pass


# The kinds whose facts the server reads again from the log, besides wording them.
READ_BACK = (Said, Emoted, Whispered, ChatRoll, Undone, HandoutRevealed)


def is_of_the_table(event: Event) -> bool:
    return event.kind.startswith("table_")


def tells_of_the_game(event: Event) -> bool:
    return not is_of_the_table(event) or event.is_a(
        FightShown, Undone, DefaultTaken, FacesTyped, RolledAgain, RollCancelled
    )


def undone_to(events: Iterable[Event]) -> int | None:
    """The step that these events go back to, if they do."""
    return next((undone.to for event in events if (undone := event.read(Undone))), None)
