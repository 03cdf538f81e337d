"""What it means to drag a base to a place, or to click one for it."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.api import Command, Data, why_not
from engine.confrontation.model import commands
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import Point, name_of, point_named
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import ambush
from engine.confrontation.rules.activation import assault, movement
from engine.confrontation.rules.preparation import infiltration
from engine.confrontation.rules.space import contact
from engine.confrontation.rules.view import View
from engine.confrontation.ui.overlay import Overlay, for_command

# A base dropped this near to an enemy's is meant to touch it.
_SNAP = 0.6


class Pointing(Data, frozen=True):
    """What a drag means: the offer that it takes up, and how. `at_once` needs no second look."""

    overlay: Overlay
    offer: str
    command: Command
    at_once: bool


def point(view: View, piece: str, places: Sequence[str]) -> Pointing | None:
    """The last place is where the base is held, or the id of an enemy. Any before it are waypoints."""
    battle = ambush.as_if_revealed(view.battle, piece)
    figure = battle.find(piece)
    if figure is None or not places or not view.viewer.controls(figure.army):
        return None
    *via, last = places
    command: commands.FigureCommand
    if figure.fate == "placing":
        held = replace(figure, at=movement.looked_at(battle, last))
        key, command = "place", commands.Place(figure=figure.id, to=name_of(_beside_any_friend(battle, held)))
    elif figure in infiltration.waiting(battle):
        place = name_of(movement.looked_at(battle, last))
        key, command = "move", commands.Infiltrate(figure=figure.id, to=place, via=tuple(via))
    elif target := _enemy_at(battle, figure, last):
        command = _assault_on(battle, figure, target, "" if battle.find(last) else last, tuple(via))
        key = command.how
    else:
        key, command = "move", _move_to(battle, figure, movement.looked_at(battle, last), tuple(via))
    command = replace(command, stamp=battle.stamp)
    at_once = key == "place" or (key == "move" and battle.measured)
    return Pointing(for_command(battle, figure, command), f"{figure.id}.{key}", command, at_once)


def _enemy_at(battle: Battle, figure: Figure, place: str) -> Figure | None:
    """One at its own altitude comes first. It is held against one at another level only when it is right over it."""
    if (named := battle.find(place)) and named in battle.enemies(figure):
        return named
    held, levels = replace(figure, at=movement.looked_at(battle, place)), movement.altitudes(battle, figure)
    near = [enemy for enemy in battle.enemies(figure) if contact.within(held, enemy, _SNAP)]
    level = [enemy for enemy in near if enemy.altitude == figure.altitude]
    under_it = [enemy for enemy in near if enemy.altitude in levels and held.gap(enemy) < 0]
    return min(level or under_it, key=held.gap, default=None)


def _beside_any_friend(battle: Battle, held: Figure) -> Point:
    """A base held over the edge of a friend's is meant to touch it."""
    friends = (other for other in battle.figures if other.army == held.army and other.id != held.id)
    for friend in (other for other in friends if other.fate in ("standing", "placing")):
        if contact.overlap(held, friend) and friend.footprint.distance_to(held.at) > 0:
            return held.footprint.against(friend.footprint)
    return held.at


def _assault_on(battle: Battle, figure: Figure, target: Figure, side: str, via: tuple[str, ...]) -> commands.Assault:
    """A charge if one is open, on the side pointed at if it can reach that. A drop on the middle means any side."""
    if side and target.footprint.distance_to(point_named(side)) < 0:
        side = ""
    hows: tuple[commands.Approach, ...] = ("pursue",) if battle.fray else ("charge", "engage")
    tries = [
        commands.Assault(figure=figure.id, target=target.id, how=how, to=to, via=via)
        for how in hows
        for to in dict.fromkeys((side, ""))
    ]
    return next((command for command in tries if not why_not(assault.check, battle, command)), tries[0])


def _move_to(battle: Battle, figure: Figure, place: Point, via: tuple[str, ...]) -> commands.Move:
    """A walk if that gets there, and otherwise a run. A flier takes off if it cannot get there on the ground."""
    command = commands.Move(figure=figure.id, to=name_of(place), via=via, pace="pursue" if battle.fray else "walk")
    held = replace(figure, at=place, facing=movement.facing_nearest_enemy(battle, figure, place))
    if (beside := _beside_any_friend(battle, held)) != place:
        command = replace(command, to=name_of(beside), facing=held.facing)
    is_flier = len(movement.altitudes(battle, figure)) > 1
    if is_flier:
        command = replace(command, altitude=figure.altitude)
    if not battle.measured:
        return command
    levels = (command, replace(command, altitude=1)) if is_flier and not figure.altitude else (command,)
    may_run = command.pace == "walk" and not why_not(movement.check_able, battle, figure, "run")
    tries = [each for level in levels for each in ((level, replace(level, pace="run")) if may_run else (level,))]
    return next((each for each in tries if not why_not(movement.check_move, battle, each)), tries[-1])
