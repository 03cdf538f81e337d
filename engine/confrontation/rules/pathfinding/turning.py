"""Turning on the spot. A square base turns only as far as there is room."""

from collections.abc import Callable

from engine.confrontation.model.geometry import turn_between
from engine.confrontation.model.hooks import Permission
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import traits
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


def _covers_same_ground(figure: Figure, facing: float) -> bool:
    shape = figure.shape
    period = 90 if shape.half_length == shape.half_width else 180
    turn = abs(turn_between(figure.facing, facing)) % period
    return not shape.square or min(turn, period - turn) <= _SAME_DEGREES
