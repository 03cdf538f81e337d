"""Whom a figure may choose as a target, where abilities hide that target or stand in for sight."""

from engine.api import Words, require
from engine.confrontation.messages.shooting import RefusedFire
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Permission, Value
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import traits
from engine.confrontation.rules.space import contact, sight

_BESIDE = 1


def senses(battle: Battle, figure: Figure, other: Figure) -> bool:
    """It knows where the other is, with no need of sight."""
    reach = traits.of(battle, figure).value(Value.AWARENESS, 0)
    return reach > 0 and contact.within(figure, other, reach)


def perceives(battle: Battle, figure: Figure, other: Figure) -> bool:
    return senses(battle, figure, other) or sight.sees(battle, figure, other)


def must_turn(battle: Battle, figure: Figure, target: Figure) -> bool:
    return not (sight.in_arc(figure, target) or senses(battle, figure, target))


def check_perceived(battle: Battle, figure: Figure, target: Figure, *, may_turn: bool = False) -> None:
    if not senses(battle, figure, target):
        sight.check_sight(battle, figure, target, may_turn=may_turn)


def cover(battle: Battle, shooter: Figure, target: Figure) -> Words:
    """Terrain, or else a barricade that the shot crosses. A shooter fires freely over one that is beside it."""
    on_the_ground = [] if shooter.altitude or target.altitude else battle.standing()
    others = (other for other in on_the_ground if other.id not in (shooter.id, target.id))
    giving = (other for other in others if traits.of(battle, other).grants(Permission.GIVE_COVER))
    crossed = (other for other in giving if other.footprint.passes_within(shooter.at, target.at, 0))
    names = (other.name for other in crossed if not contact.within(shooter, other, _BESIDE))
    return sight.cover(battle, shooter, target) or next(names, "")


def is_open_to(battle: Battle, figure: Figure, target: Figure) -> bool:
    return figure.army == target.army or traits.may(battle, target, Permission.BE_TARGETED)


def check_open(battle: Battle, figure: Figure, target: Figure) -> None:
    require(is_open_to(battle, figure, target), RefusedFire.in_hiding(target.name))
