"""Walking, running, moving under cover, turning, and doors."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist, inf

from engine.api import Refusal, event, require, why_not
from engine.confrontation.messages.refusals import MOVE_NAMES, RefusedMove
from engine.confrontation.model import events
from engine.confrontation.model.commands import Approach, Assault, Face, Move, Pace, Place, UseDoor
from engine.confrontation.model.geometry import SLACK, Point, cm, heading, name_of, point_named
from engine.confrontation.model.hooks import Fact, Permission, Value
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import deployment, stats, traits
from engine.confrontation.rules.activation import actions
from engine.confrontation.rules.combat import pursuit
from engine.confrontation.rules.concealment import hiding
from engine.confrontation.rules.pathfinding import turning
from engine.confrontation.rules.pathfinding.paths import Path, Pathfinder
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space.altitude import COST_OF_A_LEVEL, HIGHEST
from engine.confrontation.rules.space.ground import indexed_ground

# In multiples of MOV, each with the fact that tells a trait what kind of move it is.
_PACES = {
    "walk": (1.0, Fact.WALKING),
    "cover": (1.0, Fact.WALKING),
    "run": (2.0, Fact.RUNNING),
    "charge": (2.0, Fact.CHARGING),
    "engage": (2.0, Fact.ENGAGING),
    "pursue": (0.5, Fact.PURSUING),
}

DOOR_REACH = 1


def limit(battle: Battle, figure: Figure, how: Pace | Approach, altitude: int = 0) -> float:
    """How far it may go, to end at this altitude. A move that starts or ends in the air has its MOV for the air."""
    # A figure that has disengaged engages at a walk.
    pace, fact = _PACES["walk" if how == "engage" and "free" in figure.deeds else how]
    pace = traits.of(battle, figure).value(Value.PACE, pace, **{fact: True})
    gone = figure.record.travelled if how in ("walk", "run") and actions.is_in_mid_move(battle, figure) else 0
    return max(0, round(pace * stats.movement_at(battle, figure, max(figure.altitude, altitude)) - gone, 4))


def altitudes(battle: Battle, figure: Figure) -> range:
    """The levels that it may go to. One that can no longer fly can still come down."""
    return range((HIGHEST if traits.of(battle, figure).grants(Permission.FLY) else figure.altitude) + 1)


def reach(battle: Battle, figure: Figure, how: Pace | Approach, altitude: int) -> float:
    """How far it may go on the flat, once it has paid to get to this altitude. It is negative if it cannot."""
    if altitude != figure.altitude and altitude not in altitudes(battle, figure):
        return -inf
    return limit(battle, figure, how, altitude) - COST_OF_A_LEVEL * abs(altitude - figure.altitude)


def check_altitude(battle: Battle, figure: Figure, how: Pace | Approach, altitude: int) -> None:
    if altitude != figure.altitude:
        require(altitude in altitudes(battle, figure), RefusedMove.cannot_fly(figure.name))
        cost, most = COST_OF_A_LEVEL * abs(altitude - figure.altitude), limit(battle, figure, how, altitude)
        require(cost <= most, RefusedMove.too_far_with_levels(cm(cost), MOVE_NAMES[how], most))


def finder_for(battle: Battle, command: Move | Assault) -> Pathfinder:
    """An assault ends at its target's altitude."""
    altitude = command.altitude if isinstance(command, Move) else battle.figure(command.target).altitude
    return Pathfinder(battle, battle.figure(command.figure), altitude=altitude)


def check_able(battle: Battle, figure: Figure, how: Pace | Approach) -> None:
    if how == "pursue":
        pursuit.check_pursuer(battle, figure)
    else:
        actions.check_move(battle, figure, how)
    if not stats.movement(battle, figure):
        raise Refusal(RefusedMove.immobile(figure.name))


def way_through(finder: Pathfinder, via: Sequence[str], goal: Point, most: float = inf) -> Path | None:
    stops = [point_named(name) for name in via]
    require(not (stops and finder.mobility.forward_only), RefusedMove.no_waypoints(finder.mover.name))
    for stop in stops:
        require(finder.can_pass(stop), RefusedMove.waypoint_blocked)
    return finder.route([*stops, goal], most=most)


def check_length(battle: Battle, finder: Pathfinder, path: Path, how: Pace | Approach) -> None:
    length, most = finder.cost(path), limit(battle, finder.mover, how, finder.altitude)
    if battle.measured and length > most + SLACK:
        too_far = RefusedMove.too_far
        if finder.cost_of_levels:
            too_far = RefusedMove.too_far_with_levels
        elif length > sum(map(dist, path, path[1:])) + SLACK:
            too_far = RefusedMove.too_far_over_rough
        raise Refusal(too_far(cm(length), MOVE_NAMES[how], most))


def plan(battle: Battle, command: Move) -> Path:
    """The way to the place, however long it is."""
    return _way_to(battle, battle.figure(command.figure), point_named(command.to), command.via, command.altitude)


# One move is suggested, checked, forecast and drawn.
@lru_cache(maxsize=64)
def _way_to(battle: Battle, figure: Figure, wanted: Point, via: tuple[str, ...], altitude: int | None) -> Path:
    finder = Pathfinder(battle, figure, altitude=altitude)
    goal = finder.direct(wanted)[-1]
    if not finder.can_pass(goal):
        deployment.check_room(finder, goal)
    path = way_through(finder, via, wanted)
    if path and finder.facing_after(path, figure.facing) is not None:
        return path
    deployment.check_room(finder, goal)
    raise Refusal(RefusedMove.way_ahead_blocked(figure.name) if finder.mobility.forward_only else RefusedMove.no_way)


def check_move(battle: Battle, command: Move) -> None:
    figure = battle.figure(command.figure)
    check_able(battle, figure, command.pace)
    if command.pace == "pursue":
        pursuit.check_free_to_move(battle, figure)
    finder = finder_for(battle, command)
    check_altitude(battle, figure, command.pace, finder.altitude)
    check_length(battle, finder, plan(battle, command), command.pace)


def move(play: Play, command: Move) -> None:
    battle, figure = play.state, play[command.figure]
    finder, wanted = finder_for(battle, command), plan(battle, command)
    most = limit(battle, figure, command.pace, finder.altitude)
    path = wanted if finder.cost(wanted) <= most + SLACK else finder.follow(wanted, most)
    path = hiding.carry(play, figure, path, wanted_facing(battle, command, path[-1]), finder)
    play.did(figure.id, command.pace)
    if traits.of(battle, figure).grants(Permission.ACT_IN_MID_MOVE):
        play.update_record(figure.id, travelled=finder.cost(path))
    rule = "pursuit" if command.pace == "pursue" else "actions"
    play.log(event(events.Moved(figure.name, command.pace, cm(finder.cost(path)), short=path != wanted), rule=rule))


def wanted_facing(battle: Battle, command: Move, at: Point) -> float:
    if command.facing is None:
        return facing_nearest_enemy(battle, battle.figure(command.figure), at)
    return command.facing % 360


def facing_nearest_enemy(battle: Battle, figure: Figure, at: Point) -> float:
    """The facing from there toward the nearest enemy."""
    nearest = min((enemy.at for enemy in battle.enemies(figure)), key=lambda place: dist(at, place), default=None)
    return heading(at, nearest) if nearest else figure.facing


def looked_at(battle: Battle, name: str) -> Point:
    figure = battle.find(name)
    return figure.at if figure and figure.standing else point_named(name)


def check_face(battle: Battle, command: Face) -> None:
    figure = battle.figure(command.figure)
    if figure.fate != "placing":
        actions.check_turning(battle, figure)
    require(looked_at(battle, command.toward) != figure.at, RefusedMove.nowhere_to_face)


def face(play: Play, command: Face) -> None:
    figure = play[command.figure]
    _turn(play, figure, facing_toward(play.state, figure, looked_at(play.state, command.toward)))


def facing_toward(battle: Battle, figure: Figure, point: Point) -> float:
    """As nearly as it has room to, and while it is being deployed, as nearly as it may."""
    if figure.fate != "placing":
        return turning.with_room(battle, figure, heading(figure.at, point))

    def may_deploy(facing: float) -> bool:
        return not why_not(
            deployment.check_place, battle, Place(figure=figure.id, to=name_of(figure.at), facing=facing)
        )

    return turning.nearest(battle, figure, heading(figure.at, point), may_deploy)


def turn_toward(play: Play, figure: Figure, point: Point) -> None:
    """As part of a shot, a spell or a miracle."""
    _turn(play, figure, turning.keeping_contact(play.state, figure, heading(figure.at, point)))


def _turn(play: Play, figure: Figure, facing: float) -> None:
    play.update(figure.id, facing=facing)
    if figure.standing and not (figure.has_moved or "turn" in figure.deeds):
        play.did(figure.id, "turn")
        play.log(events.Turned(figure.name))


def doors_in_reach(battle: Battle, figure: Figure) -> list[int]:
    doors = [] if figure.altitude else indexed_ground(battle).doors.under(figure.footprint, -DOOR_REACH)
    return [door.wall for door in doors if door.wall is not None]


def check_door(battle: Battle, command: UseDoor) -> None:
    figure = battle.figure(command.figure)
    actions.check_active(battle, figure)
    traits.check_may(battle, figure, Permission.USE_DOORS)
    require(command.door in doors_in_reach(battle, figure), RefusedMove.no_door(figure.name, DOOR_REACH))
    check_doorway(battle, command.door)


def check_doorway(battle: Battle, index: int) -> None:
    if index not in battle.open_doors:
        return
    door = battle.ground.walls[index]
    for other in battle.figures:
        on_the_ground = other.fate in ("standing", "placing") and not other.altitude
        if on_the_ground and other.footprint.passes_within(door.a, door.b, 0):
            raise Refusal(RefusedMove.in_doorway(other.name))


def use_door(play: Play, command: UseDoor) -> None:
    swing_door(play, command.door)
    play.log(events.DoorUsed(play[command.figure].name, opened=command.door in play.state.open_doors))


def swing_door(play: Play, index: int) -> None:
    play.set(open_doors=tuple(sorted(set(play.state.open_doors) ^ {index})))
