"""What a scenario is made of: a map, clans, their units, and what those can do."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.api import MAX_NAME_LENGTH, MAX_ROWS, BaseScenario, Data, FogSetting, Id, Name, Text
from engine.tactics.model.grid import Facing, Grid, Tile
from engine.tactics.model.options import Options

MAX_READIED_ABILITIES = 4
MAX_READIED_ITEMS = 3
MAX_UNITS = 120
# Of a unit's abilities, and of its items.
MAX_KNOWN = 30
MAX_CLANS = 4
# In a campaign's battle, where several of the party's clans can share a zone.
MAX_CAMPAIGN_CLANS = 6
MAX_PLACES = 30
MAX_TIER = 10
MAX_STAT = 999
MAX_DICE = 30
# For a roster's `scaled_to`, besides a Tier.
AS_WRITTEN, PARTY_TIER = 0, -1
# The start of a unit that takes the next free tile of its clan's zone.
UNPLACED = (-1, -1)

Amount = Annotated[int, Meta(ge=0, le=999)]
Positive = Annotated[int, Meta(ge=1, le=999)]
Tier = Annotated[int, Meta(ge=1, le=MAX_TIER)]
Radius = Annotated[int, Meta(ge=0, le=30)]
Team = Annotated[int, Meta(ge=1, le=4)]

Column = Literal["minor", "medium", "major", "massive"]
# The id of a bane, a boon or a trigger in data/traits.json.
TraitId = Id


class Technique(Data, frozen=True):
    """A weapon, an ability, an item or a reaction's effect. They differ only in how a unit comes to use them."""

    id: Id
    name: Name
    text: Text = ""
    # The shortest and the longest range.
    least: Amount = 1
    most: Amount = 1
    melee: bool = False
    area: Literal["one", "cross", "line", "burst"] = "one"
    # The arms of a cross, or the radius of a burst. A line runs to the end of the range.
    size: Amount = 0
    affects: Literal["enemies", "allies", "everyone", "fallen"] = "enemies"
    does: Literal["damage", "healing", "nothing"] = "damage"
    # An ability's dice come from its column. Anything else has dice of its own.
    column: Column | None = None
    dice: Amount = 0
    sides: Positive = 6
    bane: TraitId | None = None
    # The bane's Affliction Rate, in percent.
    rate: Amount = 0
    boon: TraitId | None = None
    turns: Positive = 2
    cures: bool = False
    # Per battle. 0 is no limit.
    uses: Amount = 0

    @property
    def is_text_only(self) -> bool:
        return self.does == "nothing" and not (self.bane or self.boon or self.cures)

    @property
    def harmful(self) -> bool:
        return self.does == "damage" or self.bane is not None

    @property
    def spreads(self) -> bool:
        """Its area lies around the tile that it is aimed at."""
        return self.area in ("cross", "burst")


class Reaction(Data, frozen=True):
    name: Name
    text: Text
    trigger: TraitId
    # A harmful one is aimed at the attacker, and any other at the unit itself. None is the unit's weapon.
    technique: Technique | None = None


class Sheet(Data, frozen=True):
    """A unit as it is written down, before anything has happened to it."""

    id: Id
    name: Name
    role: Name
    hp: Positive
    move: Amount
    jump: Amount
    accuracy: Amount
    weapon: Technique
    start: Tile = UNPLACED
    emblem: Id = "cowled"
    blurb: Text = ""
    evade: Amount = 0
    shield: Amount = 0
    mitigation: Amount = 0
    # The first few of each are readied, until the Tactician picks others.
    abilities: Annotated[tuple[Technique, ...], Meta(max_length=MAX_KNOWN)] = ()
    items: Annotated[tuple[Technique, ...], Meta(max_length=MAX_KNOWN)] = ()
    reaction: Reaction | None = None
    leader: bool = False
    # It starts with its numbers hidden.
    veiled: bool = False
    # It starts hidden altogether.
    hidden: bool = False
    # For the GM's enemies. A group takes no turns until one of it is sighted.
    group: Annotated[str, Meta(max_length=MAX_NAME_LENGTH)] = ""
    # In tiles: how far the light that it carries reaches, and how far it sees without any.
    light: Radius = 0
    dark_sight: Radius = 0


class Roster(Data, frozen=True):
    """A clan as it is written down."""

    id: Id
    name: Name
    team: Team = 1
    tier: Tier = 1
    zone: tuple[Tile, ...] = ()
    facing: Facing = "south"
    units: Annotated[tuple[Sheet, ...], Meta(max_length=MAX_ROWS)] = ()
    emblem: Id = "cowled"
    blurb: Text = ""
    gm: bool = False
    # For a players' zone: how many units a campaign's party fields there. 0 is as many as the roster has.
    places: Annotated[int, Meta(ge=0, le=MAX_PLACES)] = 0
    # The Tier that it fights at, where that is not the one that it is written for.
    scaled_to: Annotated[int, Meta(ge=PARTY_TIER, le=MAX_TIER)] = AS_WRITTEN


class Hold(Data, frozen=True):
    """From the end of this round on, the team with the most units on these tiles wins."""

    tiles: tuple[Tile, ...]
    round: Positive


class Prize(Data, frozen=True):
    """What a scenario adds to the rewards of each of a campaign's clans that wins it."""

    renown: Amount = 0
    coin: Annotated[int, Meta(ge=0, le=99_999)] = 0
    # For each unit fielded.
    training: Amount = 0
    items: Annotated[tuple[Technique, ...], Meta(max_length=MAX_KNOWN)] = ()


class Scenario(BaseScenario, frozen=True):
    grid: Grid
    clans: Annotated[tuple[Roster, ...], Meta(min_length=2, max_length=MAX_CLANS)]
    hold: Hold | None = None
    round_limit: Positive = 30
    options: Options = Options()
    prize: Prize | None = None
    fog: FogSetting = FogSetting()
