"""Table options."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.api import Caption, Data
from engine.tactics.messages.options import Option

_CHARGING = Caption(Option.charging, Option.charging_hint, {"column": Option.column, "row": Option.row})
_CHANNELING = Caption(Option.channeling, Option.channeling_hint, {"all": Option.all_turns, "own": Option.own_turns})


class Options(Data, frozen=True):
    initiative_die: Annotated[int, Meta(ge=2, le=100), Caption(Option.initiative_die)] = 10
    risky_needs_hit: Annotated[bool, Caption(Option.risky_needs_hit)] = False
    charging: Annotated[Literal["column", "row"], _CHARGING] = "column"
    channeling: Annotated[Literal["all", "own"], _CHANNELING] = "all"
    diagonals: Annotated[bool, Caption(Option.diagonals)] = False
