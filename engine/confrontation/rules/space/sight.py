"""What a figure can see, and what gives its target cover."""

from functools import lru_cache
from math import cos, dist, radians, sin

from engine.api import Refusal, Words
from engine.confrontation.messages.refusals import RefusedShot
from engine.confrontation.model.geometry import SLACK, TOUCH, heading, off_line, onward
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules.space.ground import GRAZE, indexed_ground


def in_arc(looker: Figure, target: Figure) -> bool:
    """Some part of the target's base is in the 180° ahead."""
    dx, dy, angle = target.at[0] - looker.at[0], target.at[1] - looker.at[1], radians(looker.facing)
    return dx * cos(angle) + dy * sin(angle) >= -target.radius - SLACK


# Each spell of a magician looks along the same lines.
@lru_cache(maxsize=1024)
def blocker(battle: Battle, looker: Figure, target: Figure) -> Words:
    """What hides the target, if it hides its middle and both of its sides. A wood hides nobody from within."""
    opaque, angle = indexed_ground(battle).opaque, heading(looker.at, target.at)
    inside = [area for figure in (looker, target) for area in opaque.near(figure.at, figure.at)]
    stature = max(looker.stature, target.stature)
    apart = dist(looker.at, target.at)
    bases = [
        other
        for other in battle.standing()
        if dist(other.at, looker.at) < apart and other.stature >= stature and other.id not in (looker.id, target.id)
    ]
    hiding: list[Words] = []
    for point in (target.at, *(onward(target.at, angle + side, target.radius - GRAZE) for side in (90, -90))):
        names: list[Words] = [
            other.name for other in bases if off_line(other.at, looker.at, point) < other.radius - GRAZE
        ]
        names = names or [area.name for area in opaque.near(looker.at, point) if area not in inside]
        if not names:
            return ""
        hiding += names
    return hiding[0]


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
    leant_on = layer.near(shooter.at, shooter.at, shooter.radius + TOUCH)
    crossed = [area for area in layer.near(shooter.at, target.at) if area not in leant_on]
    return next((area.name for area in layer.near(target.at, target.at) + crossed), "")
