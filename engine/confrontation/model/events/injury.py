"""The events of damage and healing."""

from typing import Literal

from engine.api import OMITTED, Facts, Omittable, Words
from engine.confrontation.model.trials import DamageResult

Location = Literal["legs", "arms", "belly", "chest", "head"]


class DamageRolled(Facts, frozen=True, tag="damage"):
    """Those who may not see the dice get no `total`, `where` or `double`."""

    rule = "damage"

    who: str
    result: DamageResult
    total: int | None
    cause: Words
    double: bool
    where: Literal[Location, ""]
    # For a figure that loses Structure points in place of wounds.
    points: Omittable[int] = OMITTED
    # The abilities that changed its dice or its result, and the dice of a first try.
    shaped_by: Omittable[tuple[Words, ...]] = OMITTED
    discarded: Omittable[tuple[int, ...]] = OMITTED


class WoundWorsened(Facts, frozen=True, tag="worsened"):
    rule = "wounds"

    who: str
    wound: Words


class StructureLost(Facts, frozen=True, tag="structure"):
    rule = "structure"

    who: str
    lost: int
    left: int


class Killed(Facts, frozen=True, tag="killed"):
    rule = "wounds"

    who: str
    destroyed: bool


class Poisoned(Facts, frozen=True, tag="poisoned"):
    rule = "poison"

    who: str


class Healed(Facts, frozen=True, tag="healed"):
    rule = "wounds"

    who: str
    wound: Words
