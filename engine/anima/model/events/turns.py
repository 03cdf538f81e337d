"""The conflict and its turns."""

from engine.anima.model.content import Side
from engine.api import OMITTED, Facts, Omittable, Opening


class ConflictOpened(Opening, frozen=True, tag="conflict"):
    pass


class LeftWaiting(Facts, frozen=True, tag="waiting"):
    rule = "turns"

    who: str


class RolledOff(Facts, frozen=True, tag="roll_off"):
    rule = "turns"

    party: int
    foes: int
    among_pcs: Omittable[bool] = OMITTED


class Begun(Facts, frozen=True, tag="begun"):
    rule = "turns"

    side: Side
    among_pcs: Omittable[bool] = OMITTED


class RoundBegun(Facts, frozen=True, tag="round"):
    rule = "turns"

    round: int
    last: bool


class Breathed(Facts, frozen=True, tag="breathed"):
    rule = "breath"

    who: str
    dice: Omittable[int] = OMITTED


class Exhausted(Facts, frozen=True, tag="exhausted"):
    rule = "options"

    who: str
