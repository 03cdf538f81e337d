"""Profiles, armies, terrain and scenarios, in the shape that users can write them."""

from math import ceil
from typing import Annotated, Literal

from msgspec import Meta

from engine.api import (
    MAX_LIGHTS,
    MAX_ROWS,
    MAX_SEGMENTS,
    OMITTED,
    Backdrop,
    BaseScenario,
    Data,
    FogSetting,
    Id,
    Large,
    Light,
    Name,
    Omittable,
    Text,
    _,
    stock_name,
)
from engine.confrontation.model.bases import Base
from engine.confrontation.model.basics import Abilities, Characteristics, Length, Phrase, Points, Rating, Size
from engine.confrontation.model.magic import Faith, Magic, Stat
from engine.confrontation.model.options import Options

MAX_FIGURES, MAX_CARDS, MAX_ON_A_CARD = 240, 40, 3
MIN_LENGTH, MAX_LENGTH = 5, 1000

FORCE: dict[Size, int] = {"small": 1, "medium": 1, "large": 2, "enormous": 3, "colossal": 4, "gigantic": 5}
Rank = Literal[
    "", "irregular", "regular", "veteran", "creature", "artillery", "special", "elite", "war-machine", "living-legend",
    "major-ally",
]  # fmt: skip
# A magician's or a priest's rank counts too. Any other is of level 1.
RANK_LEVELS = {
    "special": 2, "elite": 2, "war-machine": 2, "adept": 2, "zealot": 2, "living-legend": 3, "master": 3, "dean": 3,
    "major-ally": 4, "virtuoso": 4, "avatar": 4,
}  # fmt: skip
Coordinate = Annotated[float, Meta(ge=-1000, le=2000)]
Position = tuple[Coordinate, Coordinate]
Outline = Annotated[tuple[Position, ...], Meta(min_length=3, max_length=200)]


class StatChange(Data, frozen=True):
    stat: Stat
    amount: Annotated[int, Meta(ge=-99, le=99)]


class Artifact(Data, frozen=True, omit_defaults=True):
    """One with no abilities and no changes is only text, and is applied by hand."""

    name: Name
    points: Points = 0
    text: Text = ""
    abilities: Abilities = ()
    changes: Annotated[tuple[StatChange, ...], Meta(max_length=10)] = ()


class Weapon(Data, frozen=True, omit_defaults=True):
    name: Name
    strength: Rating
    ranges: tuple[Length, Length, Length]
    artillery: Literal["", "light", "heavy"] = ""
    # Artillery strikes a zone, or else pierces along a line.
    zone: bool = False


class Profile(Characteristics, frozen=True, kw_only=True):
    id: Id
    aim: Rating = 0
    cost: Points = 0
    emblem: Id = "broadsword"
    blurb: Text = ""
    character: bool = False
    weapon: Weapon | None = None
    # War machines and scenery lose these instead of taking wounds.
    structure: Rating = 0
    # It can be attacked, but has no card and never fights.
    scenery: bool = False
    magic: Magic | None = None
    faith: Faith | None = None
    base: Base = ""
    rank: Rank = ""
    people: Phrase = ""
    # As on its card. What has a rule, such as a sacred weapon, is among its abilities.
    equipment: Text = ""
    artifacts: Annotated[tuple[Artifact, ...], Meta(max_length=10)] = ()
    # The characteristics that its card prints in bold.
    bold: Annotated[tuple[Stat, ...], Meta(max_length=10)] = ()

    @property
    def value(self) -> int:
        """Its cost with all that it carries."""
        known = (*(self.magic.spells if self.magic else ()), *(self.faith.miracles if self.faith else ()))
        return self.cost + sum(each.points for each in known) + sum(each.points for each in self.artifacts)

    @property
    def rank_level(self) -> int:
        ranks = (self.rank, self.magic.rank if self.magic else "", self.faith.rank if self.faith else "")
        return max(RANK_LEVELS.get(rank, 1) for rank in ranks)


class Troop(Data, frozen=True):
    """The figures of one card, or of several if there are more than one holds."""

    # Empty is the profile's.
    name: Phrase
    profile: Profile
    count: Rating = 1
    # Where its first figure is suggested, or where scenery stands.
    at: Position | None = None
    # The round in whose Maintenance it arrives. 0 deploys with the rest.
    arrives: Rating = 0
    # It starts with its numbers hidden.
    veiled: bool = False
    # For a crew: the name of the profile of its war machine, which acts on this card.
    serves: Phrase = ""
    # It stands on the table from the start, and takes no turns until a figure of its group is sighted.
    group: Phrase = ""
    # How far the light that each figure carries reaches, and how far each sees in the dark.
    light: Length = 0.0
    dark_sight: Length = 0.0
    # It takes no part until the GM reveals it or a figure runs into it.
    hidden: bool = False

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
    # What it is built for. 0 shows no limits.
    points: Points = 0

    @property
    def has_troops(self) -> bool:
        """In a scenario, one that has none is left for a player to bring."""
        return any(not troop.profile.scenery for troop in self.troops)


class Terrain(Data, frozen=True):
    name: Name
    outline: Outline
    blocks_movement: bool = False
    blocks_sight: bool = False
    cover: bool = False
    # Costs double to cross.
    rough: bool = False
    look: Literal["stone", "wood", "water", "marsh", "hedge", "rubble", "building", "hill"] = "stone"
    # For a leap. 0 is the usual one for its look.
    height: Length = 0.0


class Wall(Data, frozen=True):
    a: Position
    b: Position
    door: bool = False
    # A door, at the start.
    open: bool = False
    # It stops movement, but not sight.
    window: bool = False
    # For a door. A map has thousands of walls, so these are stored only where they are set.
    locked: Omittable[bool] = OMITTED
    secret: Omittable[bool] = OMITTED


class Ground(Large, frozen=True):
    width: Annotated[float, Meta(ge=MIN_LENGTH, le=MAX_LENGTH)] = 120
    depth: Annotated[float, Meta(ge=MIN_LENGTH, le=MAX_LENGTH)] = 60
    terrain: Annotated[tuple[Terrain, ...], Meta(max_length=200)] = ()
    walls: Annotated[tuple[Wall, ...], Meta(max_length=MAX_SEGMENTS)] = ()
    backdrop: Backdrop | None = None
    name: Name = stock_name(_("Battlefield"))
    lights: Annotated[tuple[Light, ...], Meta(max_length=MAX_LIGHTS)] = ()
    # What its map file suggests. The editor moves it to the scenario that takes this battlefield.
    fog: FogSetting | None = None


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
    fog: FogSetting = FogSetting()

    @property
    def defender(self) -> str:
        """The army whose groups wait on the table, if there is one. It knows all the ground."""
        grouped = [army.id for army in self.armies if any(troop.group for troop in army.troops)]
        if grouped or not self.fog.explores:
            return grouped[-1] if grouped else ""
        return next((army.id for army in reversed(self.armies) if army.has_troops), "")
