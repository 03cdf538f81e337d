"""The events of Maintenance, and of the battle's end."""

from typing import Literal

from engine.api import Facts, Words
from engine.confrontation.model.magic import Gems

# The procedures that work on a plain d6.
DieProcedure = Literal["regeneration", "healer", "rise", "survival", "decay", "repair", "insensitive"]


class AbilityRolled(Facts, frozen=True, tag="ability"):
    who: str
    talent: DieProcedure
    needed: int | None
    passed: bool
    on: str


class AbilityUsed(Facts, frozen=True, tag="used"):
    """`outcome` is a phrase, such as what was chosen or what came of it."""

    rule = "abilities"
    who: str
    ability: Words
    outcome: Words = ""


class UpkeepPaid(Facts, frozen=True, tag="upkeep"):
    rule = "upkeep"

    who: str
    name: str
    gems: Gems


class EffectEnded(Facts, frozen=True, tag="ended"):
    rule = "lasting"

    name: Words
    on: tuple[str, ...]


class Reinforced(Facts, frozen=True, tag="arrives"):
    rule = "reinforcements"

    army: str
    card: str


class BattleEnded(Facts, frozen=True, tag="outcome"):
    rule = "victory"

    result: Words
