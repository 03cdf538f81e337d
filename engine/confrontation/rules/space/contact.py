"""Who touches whom, found from where the bases stand."""

from math import dist

from engine.confrontation.model.content import BASES
from engine.confrontation.model.geometry import SLACK, TOUCH
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules.space.ground import indexed_ground

MAX_ROUND_A_SMALL_BASE, MAX_ROUND_A_LARGER_BASE = 4, 8
# No two bases touch if their centres are further apart. Most pairs are, and this is the quickest thing to test.
_FURTHEST_CONTACT = max(BASES.values()) + TOUCH + SLACK


def touch(battle: Battle, a: Figure, b: Figure) -> bool:
    """Bases on either side of a wall are not in contact, however near."""
    return a.gap(b) <= TOUCH + SLACK and not indexed_ground(battle).walls.near(a.at, b.at)


def touched_among(battle: Battle, figure: Figure, others: list[Figure]) -> list[Figure]:
    at = figure.at
    return [other for other in others if dist(at, other.at) <= _FURTHEST_CONTACT and touch(battle, figure, other)]


def within(a: Figure, b: Figure, length: float) -> bool:
    return a.gap(b) <= max(length, TOUCH) + SLACK


def touching(battle: Battle, figure: Figure) -> list[Figure]:
    """The enemies in contact with it, scenery included."""
    return touched_among(battle, figure, battle.enemies(figure))


def opponents(battle: Battle, figure: Figure) -> list[Figure]:
    """The enemies that hold it in combat."""
    return [enemy for enemy in touching(battle, figure) if not enemy.profile.scenery]


def room_round(figure: Figure) -> int:
    return MAX_ROUND_A_SMALL_BASE if figure.profile.size in ("small", "medium") else MAX_ROUND_A_LARGER_BASE


def nearest_enemies(battle: Battle, figure: Figure) -> list[Figure]:
    return sorted(battle.enemies(figure), key=figure.gap)
