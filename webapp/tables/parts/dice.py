"""Where a table's dice come from."""

from typing import Any

from msgspec import field

from engine.core.data import Data
from engine.core.dice.adjustments import Adjustment, ComingRoll
from engine.core.dice.awaiting import RollBrief
from engine.core.dice.sources import Roll
from engine.core.game.viewer import Viewer
from engine.core.messages import Words


class Seed(Data, frozen=True):
    """Its SHA-256, the first step whose dice come from it, and the seed itself once it is retired. All in hex."""

    hash: str
    since: int
    revealed: str = ""
    # Secret rolls came from it too, as they did in format 1, so only the GM is shown it.
    withheld: bool = False


class PendingRoll(Data, frozen=True):
    """A command that waits for `count` physical dice, with the rolls that it has had so far."""

    id: int
    seat: str
    roll: Roll
    count: int
    earlier: tuple[Roll, ...]
    command: dict[str, Any]
    # The viewer, name and member who sent it, and whether they manage the table.
    sender: tuple[Viewer, Words, str, bool]
    brief: RollBrief = RollBrief()


class MadeRoll(Data, frozen=True, omit_defaults=True):
    """One roll of a game with all its throws, such as those of dice that explode."""

    of: ComingRoll
    throws: tuple[Roll, ...] = ()
    adjustments: tuple[Adjustment, ...] = ()

    @property
    def faces(self) -> tuple[int, ...]:
        return tuple(face for throw in self.throws for face in throw.faces)

    @property
    def secret(self) -> bool:
        return any(throw.secret for throw in self.throws)


class PlayedStep(Data, frozen=True):
    """A command that was played on the table as it stood `after` a step, and its rolls in order."""

    after: int
    command: dict[str, Any]
    rolls: tuple[MadeRoll, ...] = ()


class SavedRoll(Data, frozen=True, omit_defaults=True):
    """A roll that one person keeps as a button. The GM is the person with no id."""

    id: int
    person: str
    name: str
    dice: str
    secret: bool = False

    @property
    def chat_line(self) -> str:
        return f"/{'gmroll' if self.secret else 'roll'} {self.dice} # {self.name}"


class TableDice(Data, frozen=True):
    # The last is in use.
    seeds: tuple[Seed, ...] = ()
    # How many dice the seed in use has given.
    used: int = field(default=0, name="dice_used")
    # People roll their own dice, and type the faces.
    physical: bool = False
    pending: PendingRoll | None = field(default=None, name="throw")
    adjustments: tuple[Adjustment, ...] = ()
    # The latest command to be played again. Its step lists only the dice that were new.
    repeated: PlayedStep | None = None
    saved_rolls: tuple[SavedRoll, ...] = ()

    def saved_by(self, person: str) -> list[SavedRoll]:
        return [roll for roll in self.saved_rolls if roll.person == person]

    @property
    def waiting_adjustments(self) -> tuple[Adjustment, ...]:
        return self.adjustments and tuple(each for each in self.adjustments if not each.used_at)
