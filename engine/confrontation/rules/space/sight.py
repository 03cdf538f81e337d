"""What a figure can see, and what gives its target cover."""

from collections.abc import Iterator
from functools import lru_cache
from math import dist

from engine.api import Refusal, Words
from engine.confrontation.messages.refusals import RefusedShot
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import SLACK, TOUCH, Point, heading, onward, turn_between
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.space.ground import GRAZE, indexed_ground


def in_arc(looker: Figure, target: Figure) -> bool:
    """Some part of the target's base is in the 180° ahead."""
    return looker.footprint.local(target.at)[0] >= -target.footprint.extent(looker.facing) - SLACK


# Each spell of a magician looks along the same lines.
@lru_cache(maxsize=1024)
def blocker(battle: Battle, looker: Figure, target: Figure) -> Words:
    """What hides the target, if it hides its middle and both of its sides. A wood hides nobody from within."""
    if looker.altitude != target.altitude:
        return ""
    opaque = indexed_ground(battle).opaque
    inside = [area for figure in (looker, target) for area in opaque.near(figure.at, figure.at)]
    stature = max(looker.stature, target.stature)
    apart = dist(looker.at, target.at)
    bases = [
        other
        for other in battle.standing()
        if dist(other.at, looker.at) < apart
        and other.stature >= stature
        and other.altitude == looker.altitude
        and other.id not in (looker.id, target.id)
    ]
    hiding: list[Words] = []
    for point in _middle_and_sides(looker, target):
        names: list[Words] = [other.name for other in bases if other.footprint.passes_within(looker.at, point, -GRAZE)]
        if not (names or looker.altitude):
            names = [area.name for area in opaque.near(looker.at, point) if area not in inside]
        if not names:
            return ""
        hiding += names
    return hiding[0]


def _middle_and_sides(looker: Figure, target: Figure) -> Iterator[Point]:
    yield target.at
    angle = heading(looker.at, target.at)
    if target.square:
        corners = sorted(target.footprint.outline(GRAZE), key=lambda at: turn_between(angle, heading(looker.at, at)))
        yield from (corners[0], corners[-1])
    else:
        yield from (onward(target.at, angle + side, target.radius - GRAZE) for side in (90, -90))


def sees(battle: Battle, looker: Figure, target: Figure) -> bool:
    return looker.id == target.id or (in_arc(looker, target) and not blocker(battle, looker, target))


def check_sight(battle: Battle, looker: Figure, target: Figure, *, may_turn: bool = False) -> None:
    if looker.id != target.id:
        if not (may_turn or in_arc(looker, target)):
            raise Refusal(RefusedShot.behind(looker.name, target.name))
        if hidden_by := blocker(battle, looker, target):
            raise Refusal(RefusedShot.out_of_sight(looker.name, target.name, hidden_by))


def cover(battle: Battle, shooter: Figure, target: Figure) -> Words:
    """Cover that the target stands in, or that the shot crosses. A shooter fires freely over what it touches."""
    layer = indexed_ground(battle).cover
    if target.altitude:
        return ""
    crossed = [] if shooter.altitude else layer.near(shooter.at, target.at)
    if crossed:
        leant_on = layer.under(shooter.footprint, -TOUCH)
        crossed = [area for area in crossed if area not in leant_on]
    return next((area.name for area in layer.near(target.at, target.at) + crossed), "")
