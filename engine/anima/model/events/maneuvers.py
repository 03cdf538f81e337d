"""Maneuvers."""

from engine.api import OMITTED, Facts, Omittable


class ManeuverDeclared(Facts, frozen=True, tag="declared"):
    rule = "gifts"

    who: str
    skill: str


class ManeuverWithdrawn(Facts, frozen=True, tag="withdrawn"):
    rule = "maneuver"

    who: str


class DieGiven(Facts, frozen=True, tag="gift"):
    rule = "gifts"

    who: str
    target: str


class ManeuverFailed(Facts, frozen=True, tag="maneuver_failed"):
    rule = "maneuver"

    who: str
    dice: int
    gifts: int


class DiceGained(Facts, frozen=True, tag="gained"):
    rule = "maneuver"

    who: str
    strike: int
    charge: int
    over_cap: int
    lost: int
    # Left out when it is the usual 5.
    cap: Omittable[int] = OMITTED


class Rewarded(Facts, frozen=True, tag="reward"):
    rule = "skills"

    who: str
    strike: int
    charge: int
    lost: int
