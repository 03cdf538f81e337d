"""Table options."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.anima.messages.options import Option
from engine.api import Caption, Data

_ROUNDINGS = {"down": Option.down, "up": Option.up}


class Options(Data, frozen=True):
    action_cap: Annotated[int, Meta(ge=1, le=30), Caption(Option.action_cap)] = 10
    charge_cap: Annotated[int, Meta(ge=1, le=30), Caption(Option.charge_cap)] = 6
    strike_cap: Annotated[int, Meta(ge=0, le=99), Caption(Option.strike_cap, Option.strike_cap_hint)] = 0
    breath_dice: Annotated[int, Meta(ge=0, le=30), Caption(Option.breath_dice)] = 2
    halving: Annotated[Literal["down", "up"], Caption(Option.halving, values=_ROUNDINGS)] = "down"
    keep_tokens: Annotated[bool, Caption(Option.keep_tokens)] = False
    exhaustion: Annotated[bool, Caption(Option.exhaustion, Option.exhaustion_hint)] = False
