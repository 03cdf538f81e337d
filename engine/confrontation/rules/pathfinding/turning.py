"""Turning on the spot. A square base turns only as far as there is room."""

from collections.abc import Callable

from msgspec.structs import replace

from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import onward, turn_between
from engine.confrontation.model.hooks import Permission
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import traits
from engine.confrontation.rules.pathfinding import steering
from engine.confrontation.rules.pathfinding.paths import Pathfinder
from engine.confrontation.rules.space import contact
from engine.confrontation.rules.space.room import Room

_SAME_DEGREES = 0.02


def nearest(battle: Battle, figure: Figure, wanted: float, allowed: Callable[[float], bool]) -> float:
    """It can always turn about, so the facing is within 90° of the one wanted."""
    facings = Room(battle, figure).facings(wanted)
    return next(facing for facing in facings if _covers_same_ground(figure, facing) or allowed(facing))


def with_room(battle: Battle, figure: Figure, wanted: float) -> float:
    room = Room(battle, figure)
    return nearest(battle, figure, wanted, lambda facing: room.is_free(figure.at, facing))


def keeping_contact(battle: Battle, figure: Figure, wanted: float) -> float:
    """For a turn that its player has not asked for, which must not part it from a friend or an enemy."""
    if not traits.may(battle, figure, Permission.TURN_FREELY):
        return figure.facing
    others = [other for other in battle.standing() if other.id != figure.id]
    if figure.square and contact.touched_among(battle, figure, others):
        return nearest(battle, figure, wanted, lambda _: False)
    return with_room(battle, figure, wanted)


def is_cornered(battle: Battle, figure: Figure) -> bool:
    """It moves only forward, and the table's edge or solid terrain leaves it no stretch after which it could turn."""
    return not traits.may(battle, figure, Permission.TURN_FREELY) and not has_a_stretch(battle, figure, figure.facing)


def has_a_stretch(battle: Battle, figure: Figure, facing: float) -> bool:
    """Other figures are left out, since they can move or be fought."""
    finder = Pathfinder(replace(battle, figures=(figure,)), figure)
    end = onward(figure.at, facing, steering.STRETCH + figure.shape.half_length)
    return finder.is_clear((figure.at, end))


def _covers_same_ground(figure: Figure, facing: float) -> bool:
    shape = figure.shape
    period = 90 if shape.half_length == shape.half_width else 180
    turn = abs(turn_between(figure.facing, facing)) % period
    return not shape.square or min(turn, period - turn) <= _SAME_DEGREES
