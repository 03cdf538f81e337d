"""A table: its people, what they have been shown, and its current game."""

from typing import Any, Literal

from engine.core.data import Data
from engine.core.dice.sources import Roll
from engine.core.game.events import Event
from engine.core.game.viewer import Viewer

# At "rest" everyone sees the scene instead of the game. In "prepare" only the GM has the game in sight.
Stage = Literal["play", "rest", "prepare"]
# On a map. A third number is a height, for a map that has one.
Spot = tuple[float, ...]
Pace = Literal["slow", "normal", "fast", "instant"]
EVERYONE = "everyone"


class Member(Data, frozen=True):
    id: str
    name: str
    seats: tuple[str, ...] = ()


class Proposal(Data, frozen=True):
    """A change that waits for the opponent's consent, with all that they are shown of it."""

    id: int
    member: str
    name: str
    change: dict[str, Any]
    note: Event
    # What would follow from it, up to the first roll or secret. With `open_ended`, the game would go on from there.
    consequences: tuple[Event, ...] = ()
    open_ended: bool = False
    # For going back: the latest of the events that it would undo, and the number of them all.
    undone: tuple[Event, ...] = ()
    undone_count: int = 0
    # Lines on the map.
    sketch: tuple[tuple[Spot, ...], ...] = ()


class Return(Data, frozen=True):
    """Someone who has the invite asks to be this member again. `newcomer` is the id that joining would give them."""

    id: int
    member: str
    newcomer: str
    agreed: bool = False


class Action(Data, frozen=True):
    """The latest thing done in the game, with its interrupts. The table at step `since` holds the one before."""

    since: int
    person: str
    # Nothing was rolled or revealed, and nobody else has had a hand in it.
    retractable: bool
    note: Event | None
    # It went back to an earlier game, so what is answered next is no part of it.
    closed: bool = False


class RestorePoint(Data, frozen=True):
    seq: int
    name: str


class Handout(Data, frozen=True):
    id: int
    title: str
    text: str
    picture: str
    # People, or `EVERYONE`.
    shown_to: tuple[str, ...] = ()

    def is_for(self, viewer: Viewer) -> bool:
        return viewer.gm or EVERYONE in self.shown_to or viewer.person in self.shown_to


class Drawing(Data, frozen=True):
    id: int
    person: str
    points: tuple[Spot, ...]


class Seed(Data, frozen=True):
    """Its SHA-256, the first step whose dice come from it, and the seed itself once it is retired. All in hex."""

    hash: str
    since: int
    revealed: str = ""
    # Secret rolls came from it too, as they did in format 1, so only the GM is shown it.
    withheld: bool = False


class Throw(Data, frozen=True):
    """A command that waits for `count` real dice, with the rolls that it has had so far."""

    id: int
    seat: str
    roll: Roll
    count: int
    earlier: tuple[Roll, ...]
    command: dict[str, Any]
    # The viewer, name and member who sent it, and whether they manage the table.
    sender: tuple[Viewer, str, str, bool]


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
    locked: bool = False
    away: tuple[str, ...] = ()
    # Seconds that an interrupt waits before it takes its default. 0 is for ever.
    timer: int = 0
    action: Action | None = None
    restore_points: tuple[RestorePoint, ...] = ()
    stage: Stage = "play"
    scene_text: str = ""
    scene_picture: str = ""
    handouts: tuple[Handout, ...] = ()
    # The handout that is being shown now, and the step at which it was.
    spotlight: tuple[int, int] | None = None
    # A picture for a piece, by the piece's id.
    portraits: dict[str, str] = {}  # noqa: RUF012 - msgspec copies an empty default
    drawings: tuple[Drawing, ...] = ()
    # Nobody gave it a name, so it goes by its game's.
    untitled: bool = False
    # The introduction to a scenario that is not a sample.
    blurb: str = ""
    # The step at which it was last exported, or 0. With no GM, 0 again once the game has moved on.
    exported: int = 0
    # The members of an imported table who have not yet come back to it.
    unclaimed: tuple[str, ...] = ()
    # The seats that have been handed to the computer. At a solo table it plays the free ones too.
    bots: tuple[str, ...] = ()
    solo: bool = False
    pace: Pace = "normal"
    # The last is in use, and `dice_used` counts its dice.
    seeds: tuple[Seed, ...] = ()
    # People roll real dice, and type the faces.
    physical: bool = False
    throw: Throw | None = None
    # The step that set up the current game.
    began: int = 1
    # The version of the ruleset's state that `game` is in.
    game_version: int = 1
    # When each question on the timer takes its default, in milliseconds since 1970.
    deadlines: dict[str, int] = {}  # noqa: RUF012 - msgspec copies an empty default
    returns: tuple[Return, ...] = ()

    def member(self, member_id: str) -> Member | None:
        return next((member for member in self.members if member.id == member_id), None)

    @property
    def players(self) -> dict[str, str]:
        """The name of the person in each taken seat."""
        return {seat: member.name for member in self.members for seat in member.seats}

    def curtained(self, viewer: Viewer) -> bool:
        """This viewer sees the scene, and nothing of the game but their own sheets."""
        return self.stage == "rest" or (self.stage == "prepare" and not viewer.gm)
