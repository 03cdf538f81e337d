"""Walking, running, moving under cover, turning, and doors."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist, inf

from engine.api import Refusal, event, require
from engine.confrontation.messages.refusals import MOVE_NAMES, RefusedMove
from engine.confrontation.model import events
from engine.confrontation.model.commands import Approach, Face, Move, Pace, UseDoor
from engine.confrontation.model.geometry import SLACK, Point, cm, heading, off_line, point_named
from engine.confrontation.model.hooks import Fact, Permission, Value
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import deployment, stats, traits
from engine.confrontation.rules.activation import actions
from engine.confrontation.rules.combat import pursuit
from engine.confrontation.rules.concealment import hiding
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space.ground import indexed_ground
from engine.confrontation.rules.space.paths import Path, Pathfinder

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


def limit(battle: Battle, figure: Figure, how: Pace | Approach) -> float:
    """How far it may go. A figure that has disengaged engages at a walk."""
    pace, fact = _PACES["walk" if how == "engage" and "free" in figure.deeds else how]
    pace = traits.of(battle, figure).value(Value.PACE, pace, **{fact: True})
    gone = figure.record.travelled if how in ("walk", "run") and actions.is_in_mid_move(battle, figure) else 0
    return max(0, round(pace * stats.movement(battle, figure) - gone, 4))


def check_able(battle: Battle, figure: Figure, how: Pace | Approach) -> None:
    if how == "pursue":
        pursuit.check_pursuer(battle, figure)
    else:
        actions.check_move(battle, figure, how)
    if not stats.movement(battle, figure):
        raise Refusal(RefusedMove.immobile(figure.name))


def way_through(finder: Pathfinder, via: Sequence[str], goal: Point, most: float = inf) -> Path | None:
    stops = [point_named(name) for name in via]
    for stop in stops:
        require(finder.fits(stop), RefusedMove.waypoint_blocked)
    return finder.route([*stops, goal], most=most)


def check_length(battle: Battle, finder: Pathfinder, path: Path, how: Pace | Approach) -> None:
    length, most = finder.cost(path), limit(battle, finder.mover, how)
    if battle.measured and length > most + SLACK:
        over_rough = length > sum(map(dist, path, path[1:])) + SLACK
        too_far = RefusedMove.too_far_over_rough if over_rough else RefusedMove.too_far
        raise Refusal(too_far(cm(length), MOVE_NAMES[how], most))


def plan(battle: Battle, command: Move) -> Path:
    """The way to the place, however long it is."""
    return _way_to(battle, battle.figure(command.figure), point_named(command.to), command.via)


# One move is suggested, checked, forecast and drawn.
@lru_cache(maxsize=64)
def _way_to(battle: Battle, figure: Figure, goal: Point, via: tuple[str, ...]) -> Path:
    finder = Pathfinder(battle, figure)
    deployment.check_room(finder, goal)
    path = way_through(finder, via, goal)
    if path is None:
        raise Refusal(RefusedMove.no_way)
    return path


def check_move(battle: Battle, command: Move) -> None:
    figure = battle.figure(command.figure)
    check_able(battle, figure, command.pace)
    if command.pace == "pursue":
        pursuit.check_free_to_move(battle, figure)
    check_length(battle, Pathfinder(battle, figure), plan(battle, command), command.pace)


def move(play: Play, command: Move) -> None:
    battle, figure = play.state, play[command.figure]
    finder, wanted, most = Pathfinder(battle, figure), plan(battle, command), limit(battle, figure, command.pace)
    path = wanted if finder.cost(wanted) <= most + SLACK else finder.follow(wanted, most)
    facing = facing_nearest_enemy(battle, figure, path[-1]) if command.facing is None else command.facing % 360
    path = hiding.carry(play, figure, path, facing)
    play.did(figure.id, command.pace)
    if traits.of(battle, figure).grants(Permission.ACT_IN_MID_MOVE):
        play.update_record(figure.id, travelled=finder.cost(path))
    rule = "pursuit" if command.pace == "pursue" else "actions"
    play.log(event(events.Moved(figure.name, command.pace, cm(finder.cost(path)), short=path != wanted), rule=rule))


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
    turn_toward(play, play[command.figure], looked_at(play.state, command.toward))


def turn_toward(play: Play, figure: Figure, point: Point) -> None:
    play.update(figure.id, facing=heading(figure.at, point))
    if figure.standing and not (figure.has_moved or "turn" in figure.deeds):
        play.did(figure.id, "turn")
        play.log(events.Turned(figure.name))


def doors_in_reach(battle: Battle, figure: Figure) -> list[int]:
    doors = indexed_ground(battle).doors.near(figure.at, figure.at, figure.radius + DOOR_REACH)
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
        if other.fate in ("standing", "placing") and off_line(other.at, door.a, door.b) < other.radius:
            raise Refusal(RefusedMove.in_doorway(other.name))


def use_door(play: Play, command: UseDoor) -> None:
    swing_door(play, command.door)
    play.log(events.DoorUsed(play[command.figure].name, opened=command.door in play.state.open_doors))


def swing_door(play: Play, index: int) -> None:
    play.set(open_doors=tuple(sorted(set(play.state.open_doors) ^ {index})))
