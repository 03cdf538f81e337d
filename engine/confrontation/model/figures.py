"""A figure, and what it has done this round."""

from typing import Literal

from engine.api import (
    Data,
)
from engine.confrontation.model.bases import SHAPES
from engine.confrontation.model.basics import SIZES, Ability
from engine.confrontation.model.content import Profile
from engine.confrontation.model.footprint import Footprint, Shape, placed
from engine.confrontation.model.geometry import Point
from engine.confrontation.model.magic import Gems
from engine.confrontation.model.usage import Condition, Record, Usage

# What a figure can do in a round. "free" and "stuck" are succeeding and failing to disengage.
Deed = Literal[
    "turn", "walk", "run", "cover", "charge", "engage", "fire", "cast", "call", "free", "stuck", "flee", "pursue"
]

# Each of these takes a figure's whole activation.
EXCLUSIVE_MOVES: tuple[Deed, ...] = ("cover", "charge", "engage")
ACTIONS: tuple[Deed, ...] = ("fire", "cast", "call")
MOVES: tuple[Deed, ...] = ("walk", "run", "stuck", "flee", *EXCLUSIVE_MOVES)


class Figure(Data, frozen=True, cache_hash=True):
    id: str
    name: str
    army: str
    card: str
    profile: Profile
    at: Point
    facing: float
    # "coming" has yet to arrive, "placing" is being deployed, and "fallen" is dead but may rise.
    fate: Literal["coming", "placing", "standing", "hidden", "fallen", "killed", "fled"] = "standing"
    # 1 to 3 are Light, Serious and Critical.
    wound: int = 0
    structure: int = 0
    routed: bool = False
    stunned: bool = False
    # Has the charge penalty.
    reeling: bool = False
    # The STR of the poison in it.
    poison: int = 0
    # The highest FEAR that it has stood against.
    braved: int = 0
    risen: bool = False
    # What it has done this round, in order, and the spell or miracle among that.
    deeds: tuple[Deed, ...] = ()
    invoked: str = ""
    authority_used: bool = False
    gems: Gems = ()
    # Recovered, but their elements not yet picked.
    gems_owed: int = 0
    # It has had the gems and faith that it starts with.
    endowed: bool = False
    faith: int = 0
    # The way that it last came, for the board to draw.
    trail: tuple[Point, ...] = ()
    # The GM has hidden its numbers from the other army. In their view it is `blank`, and holds none of them.
    veiled: bool = False
    blank: bool = False
    # The abilities that it has gained in this battle, and any conditions besides those above.
    gained: tuple[Ability, ...] = ()
    conditions: tuple[Condition, ...] = ()
    usage: Usage = Usage()
    record: Record = Record()
    # Its base is square or oblong, as the table's options say.
    square: bool = False
    # 0 is the ground.
    altitude: int = 0
    # As on its `Troop`.
    group: str = ""
    light: float = 0
    dark_sight: float = 0

    @property
    def shape(self) -> Shape:
        return SHAPES[self.square, self.profile.size, self.profile.base]

    @property
    def footprint(self) -> Footprint:
        return placed(SHAPES[self.square, self.profile.size, self.profile.base], self.at, self.facing)

    @property
    def radius(self) -> float:
        """Half the width of its base."""
        return self.shape.half_width

    @property
    def stature(self) -> int:
        """Its size as a number, to compare."""
        return SIZES.index(self.profile.size)

    @property
    def standing(self) -> bool:
        return self.fate == "standing"

    @property
    def lost(self) -> bool:
        """It counts toward the enemy's score."""
        return self.fate in ("fallen", "killed", "fled")

    @property
    def has_moved(self) -> bool:
        """It has had its move this round. Turning on the spot is not counted."""
        return any(deed in MOVES for deed in self.deeds)

    @property
    def has_acted(self) -> bool:
        """It has fired, cast or called this round."""
        return any(deed in ACTIONS for deed in self.deeds)

    @property
    def is_machine(self) -> bool:
        return bool(self.profile.structure) and not self.profile.scenery

    def gap(self, other: "Figure") -> float:
        """Edge to edge, on the flat."""
        return self.footprint.gap(other.footprint)
