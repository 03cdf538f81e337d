"""Walking, running, moving under cover, turning, and doors."""

from collections.abc import Sequence
from functools import lru_cache
from math import dist, inf

from engine.api import Refusal, event, require, why_not, without_exposed
from engine.confrontation.messages.refusals import MOVE_NAMES, RefusedMove
from engine.confrontation.model import events
from engine.confrontation.model.commands import Approach, Assault, Face, Move, Pace, Place
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import SLACK, Point, cm, heading, name_of, point_named
from engine.confrontation.model.hooks import Fact, Permission, Value
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import deployment, stats, traits
from engine.confrontation.rules.activation import actions, stops
from engine.confrontation.rules.combat import pursuit
from engine.confrontation.rules.concealment import hiding
from engine.confrontation.rules.pathfinding import sighting, turning
from engine.confrontation.rules.pathfinding.paths import Path, Pathfinder
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space.altitude import COST_OF_A_LEVEL, HIGHEST

# In multiples of MOV, each with the fact that tells a trait what kind of move it is.
_PACES = {
    "walk": (1.0, Fact.WALKING),
    "cover": (1.0, Fact.WALKING),
    "run": (2.0, Fact.RUNNING),
    "charge": (2.0, Fact.CHARGING),
    "engage": (2.0, Fact.ENGAGING),
    "pursue": (0.5, Fact.PURSUING),
}

# In centimetres: the longest single move while exploring.
EXPLORING_MOVE = 40.0
# A move that is stopped sooner than this, with nothing new in sight, is spent.
_LEAST_PROGRESS = 0.1


def limit(battle: Battle, figure: Figure, how: Pace | Approach, altitude: int = 0) -> float:
    """How far it may go, to end at this altitude. A move that starts or ends in the air has its MOV for the air."""
    if battle.stage == "explore":
        return EXPLORING_MOVE
    # A figure that has disengaged engages at a walk.
    pace, fact = _PACES["walk" if how == "engage" and "free" in figure.deeds else how]
    pace = traits.of(battle, figure).value(Value.PACE, pace, **{fact: True})
    gone = figure.record.travelled if how in ("walk", "run") and actions.is_in_mid_move(battle, figure) else 0
    gone += figure.record.broken_off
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
    finder, wanted = finder_for(battle, command), plan(play.known, command)
    most = limit(battle, figure, command.pace, finder.altitude)
    path = wanted if finder.cost(wanted) <= most + SLACK else finder.follow(wanted, most)
    if battle.stage == "explore" and figure.army != battle.defender:
        play.set(idle_moves=battle.idle_moves + 1)
    if battle.stage == "explore":
        # There are no turns, so one that gave itself away is seen only until it next moves.
        play.set(fog=without_exposed(battle.fog, figure.id))
    open_part = until_stopped(play, finder, path, wanted_facing(play.known, command, path[-1]))
    is_stopped = open_part != path
    path = hiding.carry(play, figure, open_part, wanted_facing(play.known, command, open_part[-1]), finder)
    if battle.stage != "explore":
        record_move(play, figure, command.pace, finder.cost(path), is_stopped and path == open_part)
    rule = "pursuit" if command.pace == "pursue" else "actions"
    play.log(event(events.Moved(figure.name, command.pace, cm(finder.cost(path)), short=path != wanted), rule=rule))


def record_move(play: Play, figure: Figure, pace: Pace, length: float, is_stopped: bool) -> None:
    resume(play, figure.id)
    if is_stopped and length >= _LEAST_PROGRESS:
        _break_off(play, figure, pace, length)
        return
    play.did(figure.id, pace)
    if traits.of(play.state, figure).grants(Permission.ACT_IN_MID_MOVE):
        play.update_record(figure.id, travelled=figure.record.broken_off + length)


def until_stopped(play: Play, finder: Pathfinder, path: Path, facing: float, *, assaulting: bool = False) -> Path:
    """As much of a path as fog lets it take."""
    if play.plans_on is None:
        return path
    return sighting.cut_short(play, finder, stops.at_obstacle(finder, path, facing, assaulting=assaulting))


def resume(play: Play, figure_id: str) -> None:
    """A move that was broken off becomes part of the one that follows it."""
    if play[figure_id].record.broken_off:
        play.put(actions.before_broken_off_move(play[figure_id]))
        play.update_record(figure_id, broken_off=0)


def _break_off(play: Play, figure: Figure, how: Pace, length: float) -> None:
    """Until it goes on, it counts as having walked, or run if it has come further than a walk."""
    if how != "pursue":
        play.did(figure.id, "walk" if length <= limit(play.state, figure, "walk") + SLACK else "run")
    play.update_record(figure.id, broken_off=round(figure.record.broken_off + length, 4))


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
    if figure.standing and not (figure.has_moved or "turn" in figure.deeds or play.state.stage == "explore"):
        play.did(figure.id, "turn")
        play.log(events.Turned(figure.name))
