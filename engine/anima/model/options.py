"""Table options."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.anima.messages.options import Option
from engine.api import Caption, Data

Method = Literal["seeds", "story"]

METHODS = {"seeds": Option.by_seeds, "story": Option.by_story}
_ROUNDINGS = {"down": Option.down, "up": Option.up}


class Options(Data, frozen=True):
    action_cap: Annotated[int, Meta(ge=1, le=30), Caption(Option.action_cap)] = 10
    charge_cap: Annotated[int, Meta(ge=1, le=30), Caption(Option.charge_cap)] = 6
    strike_cap: Annotated[int, Meta(ge=0, le=99), Caption(Option.strike_cap, Option.strike_cap_hint)] = 0
    breath_dice: Annotated[int, Meta(ge=0, le=30), Caption(Option.breath_dice)] = 2
    halving: Annotated[Literal["down", "up"], Caption(Option.halving, values=_ROUNDINGS)] = "down"
    keep_tokens: Annotated[bool, Caption(Option.keep_tokens)] = False
    exhaustion: Annotated[bool, Caption(Option.exhaustion, Option.exhaustion_hint)] = False
    starting_powers: Annotated[int, Meta(ge=1, le=20), Caption(Option.starting_powers)] = 9
    advancement: Annotated[Method, Caption(Option.advancement, values=METHODS)] = "seeds"
    seed_picks: Annotated[int, Meta(ge=1, le=5), Caption(Option.seed_picks)] = 1
    scene_cast_only: Annotated[bool, Caption(Option.scene_cast_only)] = False
    trait_bonuses: Annotated[bool, Caption(Option.trait_bonuses, Option.trait_bonuses_hint)] = False
    power_slots: Annotated[bool, Caption(Option.power_slots, Option.power_slots_hint)] = False
    starting_slots: Annotated[int, Meta(ge=1, le=20), Caption(Option.starting_slots)] = 5
    max_slots: Annotated[int, Meta(ge=1, le=20), Caption(Option.max_slots)] = 9


# These belong to the table, and stay when a scenario brings options of its own.
CAMPAIGN_OPTIONS = (
    "starting_powers", "advancement", "seed_picks", "scene_cast_only", "trait_bonuses",
    "power_slots", "starting_slots", "max_slots",
)  # fmt: skip
