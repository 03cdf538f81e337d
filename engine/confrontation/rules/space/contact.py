"""Who touches whom, found from where the bases stand."""

from math import dist

from engine.confrontation.model.bases import SHAPES
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import SLACK, TOUCH
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.space import slots
from engine.confrontation.rules.space.ground import indexed_ground

_LONGEST_REACH = max(shape.reach for shape in SHAPES.values())


def touch(battle: Battle, a: Figure, b: Figure) -> bool:
    """Enemies on square bases must be side to side. Bases on either side of a wall are not in contact, however near."""
    if a.altitude != b.altitude or a.gap(b) > TOUCH + SLACK:
        return False
    if a.square and b.square and a.army != b.army and not slots.are_side_to_side(a.footprint, b.footprint):
        return False
    return bool(a.altitude) or not indexed_ground(battle).walls.near(a.at, b.at)


def touched_among(battle: Battle, figure: Figure, others: list[Figure]) -> list[Figure]:
    at, reach, touched = figure.at, figure.shape.reach + TOUCH + SLACK, []
    for other in others:
        # Most centres are too far apart for any two bases to touch, and that is the quickest thing to test.
        beyond = dist(at, other.at) - reach
        if beyond <= _LONGEST_REACH and beyond <= other.shape.reach and touch(battle, figure, other):
            touched.append(other)
    return touched


def within(a: Figure, b: Figure, length: float) -> bool:
    """Measured on the flat, whatever their altitudes."""
    most = max(length, TOUCH) + SLACK
    return dist(a.at, b.at) <= most + a.shape.reach + b.shape.reach and a.gap(b) <= most


def overlap(a: Figure, b: Figure, by: float = 0) -> bool:
    return a.altitude == b.altitude and within(a, b, 0) and a.gap(b) < -by


def touching(battle: Battle, figure: Figure) -> list[Figure]:
    """The enemies in contact with it, scenery included."""
    return touched_among(battle, figure, battle.enemies(figure))


def opponents(battle: Battle, figure: Figure) -> list[Figure]:
    """The enemies that hold it in combat."""
    return [enemy for enemy in touching(battle, figure) if not enemy.profile.scenery]


def has_slots(battle: Battle, arrived: Figure) -> bool:
    """There is a slot for it, as it would stand, on each enemy that it touches, and one for each of them on it."""
    enemies = touching(battle, arrived)
    for enemy in enemies:
        others = [other for other in touching(battle, enemy) if other.id != arrived.id]
        if slots.is_overcrowded(enemy, [*others, arrived]):
            return False
    return not slots.is_overcrowded(arrived, enemies)


def nearest_enemies(battle: Battle, figure: Figure) -> list[Figure]:
    return sorted(battle.enemies(figure), key=figure.gap)
