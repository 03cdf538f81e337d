"""What the game's rolls have in common: the d100 that must come under a chance, and how a roll is written."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.api import (
    OMITTED,
    OTHER_ROLLS,
    Faces,
    Modifier,
    Omittable,
    Rolled,
    RollKind,
    RollSpec,
    Words,
    chance_to_pass,
    signed,
)
from engine.tactics.messages.terms import Purpose

PERCENTILE = 100
ROLL_KINDS = {
    "to_hit": RollKind(Purpose.to_hit),
    "damage": RollKind(Purpose.damage),
    "healing": RollKind(Purpose.healing),
    "affliction": RollKind(Purpose.affliction),
    "channeling": RollKind(Purpose.channeling),
    "initiative": RollKind(Purpose.initiative, of_seat=True),
    "other": OTHER_ROLLS,
}


class KeptDie(NamedTuple):
    """What the log shows of a roll that keeps one die. The others appear only if a trait has added some."""

    face: int
    faces: Faces = ()
    sides: Omittable[int] = OMITTED


def percentile_roll(purpose: Words, terms: Iterable[Modifier]) -> RollSpec:
    """It succeeds on a face no higher than the sum of the terms. Of several dice, the lowest counts."""
    return RollSpec(purpose, 1, PERCENTILE, keep="lowest", modifiers=tuple(terms), target=0, roll_under=True)


def highest_success(spec: RollSpec) -> int:
    """Of a percentile roll. The sum is held between 0 and 100 once, at the end."""
    return max(0, min(PERCENTILE, spec.bonus))


def percent(spec: RollSpec) -> int:
    """The chance that a roll succeeds."""
    chance = chance_to_pass(spec)
    return round(100 * chance.numerator / chance.denominator)


def kept_die(rolled: Rolled) -> KeptDie:
    # A die that fails outright scores nothing, but still has a face.
    face = rolled.score or min(rolled.faces, default=0)
    return KeptDie(face, rolled.faces, rolled.spec.sides) if len(rolled.faces) > 1 else KeptDie(face)


def amount_of(rolled: Rolled) -> int:
    """Its total, which no penalty takes below 0."""
    return max(0, rolled.total or 0)


def written(spec: RollSpec) -> str:
    """As in "3d6" or "3d6+2"."""
    bonus = signed(spec.bonus) if spec.bonus else ""
    return f"{spec.count}d{spec.sides}{bonus}"
