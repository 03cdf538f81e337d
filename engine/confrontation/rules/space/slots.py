"""How many enemies a base has room for. Each side of a square base has slots of 2.5 cm, and a corner has none."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from math import ceil

from engine.confrontation.model.figures import Figure
from engine.confrontation.model.footprint import Footprint
from engine.confrontation.model.geometry import heading, turn_between

SLOT = 2.5
# Sides that share less than this meet only at their corners.
MIN_SHARED = 0.5
MAX_ROUND_A_SMALL_BASE, MAX_ROUND_A_LARGER_BASE = 4, 8
# A side is known by its angle from the facing.
FRONT, RIGHT, BACK, LEFT = SIDES = (0, 90, 180, 270)
_MAX_DEGREES_ASKEW = 0.5


# Asked of each pair in a fray, many times for each step.
@lru_cache(maxsize=1024)
def are_side_to_side(a: Footprint, b: Footprint) -> bool:
    """For two square bases with no gap between them."""
    askew = abs((a.facing - b.facing + 45) % 90 - 45)
    return askew <= _MAX_DEGREES_ASKEW and min(a.clearances(b)) <= -MIN_SHARED


def side_toward(base: Footprint, other: Footprint) -> int:
    """A round base has four sides too, of a quarter of its rim each."""
    if not base.square:
        return round(turn_between(base.facing, heading(base.at, other.at)) / 90) % 4 * 90
    (ahead, right), (beyond, beside) = base.local(other.at), base.clearances(other)
    if beyond >= beside:
        return FRONT if ahead > 0 else BACK
    return RIGHT if right > 0 else LEFT


def is_against_front(base: Footprint, other: Footprint) -> bool:
    """For two that touch."""
    at_a_corner = base.square and base.clearances(other)[1] > -MIN_SHARED
    return side_toward(base, other) == FRONT and not at_a_corner


def length_of(base: Footprint, side: int) -> float:
    return 2 * (base.half_width if side in (FRONT, BACK) else base.half_length)


def on_side(base: Footprint, side: int) -> int:
    return ceil(length_of(base, side) / SLOT)


def most_enemies(figure: Figure) -> int:
    if figure.square:
        return sum(on_side(figure.footprint, side) for side in SIDES)
    return MAX_ROUND_A_SMALL_BASE if figure.profile.size in ("small", "medium") else MAX_ROUND_A_LARGER_BASE


def filled(figure: Figure, touching: Sequence[Figure]) -> Counter[int]:
    """How many slots these enemies take on each side. One that is wider than a side takes only the slots there are."""
    base, taken = figure.footprint, Counter[int]()
    for enemy in touching:
        side, theirs = side_toward(base, enemy.footprint), side_toward(enemy.footprint, base)
        taken[side] += min(on_side(base, side), on_side(enemy.footprint, theirs))
    return taken


def is_full(figure: Figure, touching: Sequence[Figure]) -> bool:
    return (filled(figure, touching).total() if figure.square else len(touching)) >= most_enemies(figure)


def is_overcrowded(figure: Figure, touching: Sequence[Figure]) -> bool:
    if not figure.square:
        return len(touching) > most_enemies(figure)
    return any(taken > on_side(figure.footprint, side) for side, taken in filled(figure, touching).items())
