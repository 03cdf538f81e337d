"""Profiles, armies, terrain and scenarios, in the shape that users can write them."""

from math import ceil
from typing import Annotated, Literal, get_args

from msgspec import Meta

from engine.api import (
    MAX_NAME_LENGTH,
    MAX_ROWS,
    MAX_SEGMENTS,
    Backdrop,
    BaseScenario,
    Data,
    Id,
    Large,
    Name,
    Reference,
    Text,
)
from engine.confrontation.model.magic import Faith, Length, Magic, Rating
from engine.confrontation.model.options import Options

MAX_FIGURES, MAX_CARDS, MAX_ON_A_CARD = 240, 40, 3
MIN_LENGTH, MAX_LENGTH = 5, 1000

Size = Literal["small", "medium", "large", "enormous", "colossal", "gigantic"]
SIZES: tuple[Size, ...] = get_args(Size)
BASES: dict[Size, float] = {"small": 2.5, "medium": 2.5, "large": 3.75, "enormous": 5, "colossal": 7.5, "gigantic": 10}

Coordinate = Annotated[float, Meta(ge=-1000, le=2000)]
Position = tuple[Coordinate, Coordinate]
Outline = Annotated[tuple[Position, ...], Meta(min_length=3, max_length=200)]


class Ability(Data, frozen=True):
    # An id in `data/abilities.json`. The editor's check, which all content goes through, refuses any other.
    name: Reference
    # The X of an ability such as Leadership/X.
    value: Rating = 0


class Weapon(Data, frozen=True):
    name: Name
    strength: Rating
    ranges: tuple[Length, Length, Length]


class Profile(Data, frozen=True, omit_defaults=True, cache_hash=True):
    id: Id
    name: Name
    move: Length
    initiative: Rating
    attack: Rating
    strength: Rating
    defence: Rating
    resilience: Rating
    courage: Rating
    discipline: Rating
    aim: Rating = 0
    # A figure with FEAR uses it in place of COU.
    fear: Rating = 0
    size: Size = "medium"
    cost: Annotated[int, Meta(ge=0, le=9999)] = 0
    emblem: Id = "broadsword"
    blurb: Text = ""
    character: bool = False
    abilities: Annotated[tuple[Ability, ...], Meta(max_length=20)] = ()
    weapon: Weapon | None = None
    # War machines and scenery lose these instead of taking wounds.
    structure: Rating = 0
    # It can be attacked, but has no card and never fights.
    scenery: bool = False
    magic: Magic | None = None
    faith: Faith | None = None


class Troop(Data, frozen=True):
    """The figures of one card, or of several if there are more than one holds."""

    # Empty is the profile's.
    name: Annotated[str, Meta(max_length=MAX_NAME_LENGTH)]
    profile: Profile
    count: Rating = 1
    # Where its first figure is suggested, or where scenery stands.
    at: Position | None = None
    # The round in whose Maintenance it arrives. 0 deploys with the rest.
    arrives: Rating = 0
    # It starts with its numbers hidden.
    veiled: bool = False

    @property
    def cards(self) -> list[int]:
        """How many figures each has, as evenly as can be."""
        cards = ceil(self.count / MAX_ON_A_CARD)
        return [len(range(n, self.count, cards)) for n in range(cards)]


class ArmyList(Data, frozen=True):
    id: Id
    name: Name
    troops: Annotated[tuple[Troop, ...], Meta(max_length=MAX_ROWS)] = ()
    zone: Annotated[tuple[Position, ...], Meta(max_length=200)] = ()
    emblem: Id = "broadsword"
    blurb: Text = ""


class Terrain(Data, frozen=True):
    name: Name
    outline: Outline
    blocks_movement: bool = False
    blocks_sight: bool = False
    cover: bool = False
    # Costs double to cross.
    rough: bool = False
    look: Literal["stone", "wood", "water", "marsh", "hedge", "rubble"] = "stone"


class Wall(Data, frozen=True):
    a: Position
    b: Position
    door: bool = False
    # A door, at the start.
    open: bool = False
    # It stops movement, but not sight.
    window: bool = False


class Ground(Large, frozen=True):
    width: Annotated[float, Meta(ge=MIN_LENGTH, le=MAX_LENGTH)] = 120
    depth: Annotated[float, Meta(ge=MIN_LENGTH, le=MAX_LENGTH)] = 60
    terrain: Annotated[tuple[Terrain, ...], Meta(max_length=200)] = ()
    walls: Annotated[tuple[Wall, ...], Meta(max_length=MAX_SEGMENTS)] = ()
    backdrop: Backdrop | None = None
    name: Name = "Battlefield"


class Objective(Data, frozen=True):
    name: Name
    at: Position
    radius: Length = 7.5


class Scenario(BaseScenario, frozen=True):
    armies: tuple[ArmyList, ArmyList]
    ground: Ground = Ground()
    rounds: Annotated[int, Meta(ge=1, le=99)] = 6
    # With none, victory goes by the points destroyed or fled.
    objectives: Annotated[tuple[Objective, ...], Meta(max_length=20)] = ()
    options: Options = Options()
