"""Magicians and priests, with their spells and miracles, in the shape that users can write them."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from engine.api import Data, Id, Name, Text
from engine.confrontation.model.basics import Characteristics, Length, Phrase, Points, Rating, normalise_lengths

Element = Literal["air", "earth", "water", "fire", "light", "darkness"]
ELEMENTS: tuple[Element, ...] = get_args(Element)
Gems = tuple[Element, ...]
MagicRank = Literal["initiate", "adept", "master", "virtuoso"]
PriestRank = Literal["devout", "zealot", "dean", "avatar"]

Stat = Literal[
    "move", "initiative", "attack", "strength", "defence", "resilience", "aim", "courage", "discipline", "power"
]
STATS: tuple[Stat, ...] = get_args(Stat)
# As in the headings of a roster, and in the id of a modifier that was added by hand. They are never translated.
STAT_CODES: dict[Stat, str] = {
    "move": "MOV", "initiative": "INI", "attack": "ATT", "strength": "STR", "defence": "DEF",
    "resilience": "RES", "aim": "AIM", "courage": "COU", "discipline": "DIS", "power": "POW",
}  # fmt: skip
ASPECTS = ("creation", "alteration", "destruction")


class Effect(Data, frozen=True, omit_defaults=True):
    """`amount` is the STR of damage or poison, levels healed, a modifier, or centimetres away from the caster."""

    does: Literal["damage", "heal", "modify", "move", "stun", "rout", "rally", "poison"]
    amount: Annotated[int, Meta(ge=-99, le=99)] = 0
    stat: Stat = "attack"


class Creature(Characteristics, frozen=True):
    """The profile of a figure that a spell or a miracle summons."""

    emblem: Id = "magic-portal"


class Invocation(Data, frozen=True, kw_only=True, omit_defaults=True):
    """What spells and miracles share. One that has no effects and summons nothing is applied by hand."""

    id: Id
    name: Name
    text: Text = ""
    # A number, or a characteristic of the target.
    difficulty: Rating | Stat
    target: Literal["enemy", "friend", "any", "self"] = "enemy"
    range: Length = 0
    # Also reaches figures of the same kind as `target` this near to it.
    area: Length = 0
    # In rounds, counting this one. 0 is instant.
    duration: Rating = 0
    # How often it may be tried in one activation.
    frequency: Annotated[int, Meta(ge=1, le=9)] = 1
    effects: Annotated[tuple[Effect, ...], Meta(max_length=8)] = ()
    summons: Creature | None = None
    # What it adds to its user's cost.
    points: Points = 0

    def __post_init__(self) -> None:
        normalise_lengths(self, "range", "area")


class Spell(Invocation, frozen=True, kw_only=True):
    cost: Annotated[Gems, Meta(min_length=1, max_length=20)]
    # Paid in each Maintenance phase to keep it going.
    upkeep: Annotated[Gems, Meta(max_length=20)] = ()


class Miracle(Invocation, frozen=True, kw_only=True):
    fervour: Rating
    creation: Rating = 0
    alteration: Rating = 0
    destruction: Rating = 0


class Magic(Data, frozen=True):
    power: Annotated[int, Meta(ge=0, le=20)]
    rank: MagicRank
    elements: Annotated[Gems, Meta(min_length=1, max_length=6)]
    spells: Annotated[tuple[Spell, ...], Meta(max_length=20)] = ()
    # As on its card, such as "Sorcery". No rule reads them.
    paths: Phrase = ""


class Faith(Data, frozen=True):
    rank: PriestRank
    aura: Length
    creation: Rating = 0
    alteration: Rating = 0
    destruction: Rating = 0
    war_monk: bool = False
    miracles: Annotated[tuple[Miracle, ...], Meta(max_length=20)] = ()
