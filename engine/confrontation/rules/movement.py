"""Walking, running, moving under cover, turning, and doors."""

from collections.abc import Sequence
from math import dist, inf

from engine.confrontation.model.commands import Approach, Face, Move, Pace, UseDoor
from engine.confrontation.model.geometry import SLACK, Point, cm, heading, off_line, point_named
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import activation, deployment, hiding, pursuit, stats
from engine.confrontation.rules.ground import survey
from engine.confrontation.rules.paths import Field, Path
from engine.confrontation.rules.play import Play
from engine.core.errors import Refusal, require

# In multiples of MOV.
_REACH = {"walk": 1, "run": 2, "cover": 1, "pursue": 0.5, "charge": 2, "engage": 2}
CALLED = {
    "walk": "a walk", "run": "a run", "cover": "a move under cover", "pursue": "a pursuit",
    "charge": "a charge", "engage": "an engagement",
}  # fmt: skip
DOOR_REACH = 1


def limit(battle: Battle, figure: Figure, how: Pace | Approach) -> float:
    reach = 1 if how == "engage" and "free" in figure.deeds else _REACH[how]
    return reach * stats.movement(battle, figure)


def check_able(battle: Battle, figure: Figure, how: Pace | Approach) -> None:
    if how == "pursue":
        pursuit.check_pursuer(battle, figure)
    else:
        activation.check_move(battle, figure, how)
    require(stats.movement(battle, figure), f"{figure.name} cannot move.")


def way_through(field: Field, via: Sequence[str], goal: Point, most: float = inf) -> Path | None:
    stops = [point_named(name) for name in via]
    for stop in stops:
        require(field.fits(stop), "There is no room for the base at one of the waypoints.")
    return field.route([*stops, goal], most=most)


def check_length(battle: Battle, field: Field, path: Path, how: Pace | Approach) -> None:
    length, most = field.cost(path), limit(battle, field.mover, how)
    if battle.measured and length > most + SLACK:
        rough = " with the rough ground" if length > sum(map(dist, path, path[1:])) + SLACK else ""
        raise Refusal(f"{cm(length)} cm{rough}; {CALLED[how]} is {most:g}.")


def plan(battle: Battle, command: Move) -> Path:
    """The way to the place, however long it is."""
    field, goal = Field(battle, battle.figure(command.figure)), point_named(command.to)
    deployment.check_room(field, goal)
    path = way_through(field, command.via, goal)
    if path is None:
        raise Refusal("No way there was found. If there is one, add a waypoint.")
    return path


def check_move(battle: Battle, command: Move) -> None:
    figure = battle.figure(command.figure)
    check_able(battle, figure, command.pace)
    if command.pace == "pursue":
        pursuit.check_free_to_move(battle, figure)
    check_length(battle, Field(battle, figure), plan(battle, command), command.pace)


def move(play: Play, command: Move) -> None:
    battle, figure = play.state, play[command.figure]
    field, wanted, most = Field(battle, figure), plan(battle, command), limit(battle, figure, command.pace)
    path = wanted if field.cost(wanted) <= most + SLACK else field.follow(wanted, most)
    facing = watchful(battle, figure, path[-1]) if command.facing is None else command.facing % 360
    path = hiding.carry(play, figure, path, facing)
    play.did(figure.id, command.pace)
    rule = "pursuit" if command.pace == "pursue" else "actions"
    play.tell("moved", rule, figure.id, pace=command.pace, cm=cm(field.cost(path)), short=path != wanted)


def watchful(battle: Battle, figure: Figure, at: Point) -> float:
    """The facing from there toward the nearest enemy."""
    nearest = min((enemy.at for enemy in battle.enemies(figure)), key=lambda place: dist(at, place), default=None)
    return heading(at, nearest) if nearest else figure.facing


def looked_at(battle: Battle, name: str) -> Point:
    figure = battle.find(name)
    return figure.at if figure and figure.standing else point_named(name)


def check_face(battle: Battle, command: Face) -> None:
    figure = battle.figure(command.figure)
    if figure.fate != "placing":
        activation.check_turning(battle, figure)
    require(looked_at(battle, command.toward) != figure.at, "Point at somewhere for it to face.")


def face(play: Play, command: Face) -> None:
    turn_toward(play, play[command.figure], looked_at(play.state, command.toward))


def turn_toward(play: Play, figure: Figure, point: Point) -> None:
    play.update(figure.id, facing=heading(figure.at, point))
    if figure.standing and not (activation.has_moved(figure) or "turn" in figure.deeds):
        play.did(figure.id, "turn")
        play.tell("turned", "actions", figure.id)


def doors_in_reach(battle: Battle, figure: Figure) -> list[int]:
    doors = survey(battle).doors.near(figure.at, figure.at, figure.radius + DOOR_REACH)
    return [door.wall for door in doors if door.wall is not None]


def check_door(battle: Battle, command: UseDoor) -> None:
    figure = battle.figure(command.figure)
    activation.check_active(battle, figure)
    require(not figure.routed, f"{figure.name} is in rout.")
    require(command.door in doors_in_reach(battle, figure), f"{figure.name} must be within {DOOR_REACH} cm of a door.")
    check_doorway(battle, command.door)


def check_doorway(battle: Battle, index: int) -> None:
    door = battle.ground.walls[index]
    for other in battle.figures if index in battle.open_doors else ():
        clear = other.fate not in ("standing", "placing") or off_line(other.at, door.a, door.b) >= other.radius
        require(clear, f"{other.name} is standing in the doorway.")


def use_door(play: Play, command: UseDoor) -> None:
    swing_door(play, command.door)
    play.tell("door", "terrain", command.figure, opened=command.door in play.state.open_doors)


def swing_door(play: Play, index: int) -> None:
    play.set(open_doors=tuple(sorted(set(play.state.open_doors) ^ {index})))
