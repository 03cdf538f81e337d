"""Sensible things for a figure to do, for ready-made commands and standing orders."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from math import dist

from engine.api import Words, why_not
from engine.confrontation.model.commands import Approach, Assault, Disengage, Fire, Pace
from engine.confrontation.model.content import MAX_FIGURES
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import Point, heading, name_of, onward
from engine.confrontation.model.hooks import Permission
from engine.confrontation.model.magic import Miracle, Spell
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import targeting, traits, uses
from engine.confrontation.rules.activation import actions, artillery, assault, disengage, doors, movement, shooting
from engine.confrontation.rules.combat import pursuit
from engine.confrontation.rules.magic import invocations, miracles, spells
from engine.confrontation.rules.morale import fear
from engine.confrontation.rules.pathfinding.paths import Pathfinder
from engine.confrontation.rules.space import contact

# Each try is a search for a path.
_MAX_ASSAULTS_TRIED = 6
_MOVE_MARGIN = 0.05
_LONGEST_DETOUR = 12


def why_not_invoke(battle: Battle, figure: Figure, invocation: Spell | Miracle) -> Words:
    if isinstance(invocation, Spell):
        return why_not(spells.check_able, battle, figure, invocation)
    return why_not(miracles.check_able, battle, figure, invocation)


def is_done(battle: Battle, figure: Figure) -> bool:
    """Nothing is left to it but to turn or to use a door."""
    return not (
        not why_not(movement.check_able, battle, figure, "walk")
        or not why_not(disengage.check, battle, Disengage(figure=figure.id, by=disengage.usual_way(battle, figure)))
        or has_an_action(battle, figure)
    )


def has_an_action(battle: Battle, figure: Figure) -> bool:
    """It could still fire, cast, call or use an ability."""
    return (
        (not why_not(shooting.check_able, battle, figure) and _has_a_shot(battle, figure))
        or any(not why_not_invoke(battle, figure, known) for known in invocations.known_to(figure))
        or uses.has_one_left(battle, figure)
    )


def _has_a_shot(battle: Battle, shooter: Figure) -> bool:
    """Zone artillery can always aim at the ground."""
    return artillery.strikes_a_zone(shooter) or any(shot_targets(battle, shooter))


def can_act(battle: Battle, figure: Figure) -> bool:
    if not why_not(actions.check_turning, battle, figure) or not is_done(battle, figure):
        return True
    return bool(doors.in_reach(battle, figure)) and traits.may(battle, figure, Permission.USE_DOORS)


def shot_targets(battle: Battle, shooter: Figure) -> Iterator[Figure]:
    """Whom it could shoot at: the nearest first, but those in a fray and scenery last."""
    enemies = contact.nearest_enemies(battle, shooter)
    ranked = sorted(enemies, key=lambda enemy: bool(enemy.profile.scenery or contact.opponents(battle, enemy)))
    return (enemy for enemy in ranked if not why_not(shooting.check_target, battle, shooter, enemy))


def ground_to_aim_at(battle: Battle, shooter: Figure) -> Point:
    """For zone artillery with no enemy to aim at: the furthest open point ahead, within its short range."""
    reach = shooting.weapon_of(shooter).ranges[0]
    points = [
        onward(shooter.at, shooter.facing + turn, reach * part) for part in (1, 0.6, 0.3) for turn in (0, 40, -40)
    ]
    shots = ((point, Fire(figure=shooter.id, target=name_of(point))) for point in points)
    return next((point for point, shot in shots if not why_not(shooting.check, battle, shot)), points[0])


def assault_targets(battle: Battle, figure: Figure, how: Approach) -> Iterator[Figure]:
    """Whom it might assault, nearest first. Whether there is a way is not looked into."""
    enemies = contact.nearest_enemies(battle, figure)
    reach = {level: movement.reach(battle, figure, how, level) for level in {enemy.altitude for enemy in enemies}}
    open_to_it = (enemy for enemy in enemies if reach[enemy.altitude] >= 0)
    near = (
        enemy for enemy in open_to_it if not battle.measured or contact.within(figure, enemy, reach[enemy.altitude])
    )
    needs_sight = assault.needs_sight(battle, figure, how)
    ranked = sorted(near, key=lambda enemy: enemy.profile.scenery)
    in_the_open = (enemy for enemy in ranked if targeting.is_open_to(battle, figure, enemy))
    return (enemy for enemy in in_the_open if not needs_sight or targeting.perceives(battle, figure, enemy))


def open_assault(battle: Battle, figure: Figure, how: Approach, targets: Sequence[Figure]) -> Assault | None:
    commands = (
        Assault(figure=figure.id, target=target.id, how=how)
        for target in targets[:_MAX_ASSAULTS_TRIED]
        if not battle.measured
        or contact.touch(battle, figure, target)
        or assault.way_in(battle, figure, target, movement.limit(battle, figure, how, target.altitude), "", ())
    )
    return next((command for command in commands if not why_not(assault.check, battle, command)), None)


def safe_pursuit(battle: Battle, pursuers: Iterable[Figure], wary: Container[str] = ()) -> Assault | None:
    """Into a combat yet to be fought, by a figure that is not badly hurt and has no FEAR to face.

    The `wary` ones keep away from any enemy that costs more than they do.
    """
    for figure in pursuers:
        most = movement.limit(battle, figure, "pursue")
        near = (enemy for enemy in assault_targets(battle, figure, "pursue") if figure.gap(enemy) <= most)
        targets = [each for each in near if pursuit.joinable(battle, each) and not fear.to_face(battle, figure, [each])]
        if figure.id in wary:
            targets = [each for each in targets if each.profile.value <= figure.profile.value]
        if figure.wound < 2 and (command := open_assault(battle, figure, "pursue", targets)):
            return command
    return None


def advance(battle: Battle, figure: Figure, pace: Pace) -> Point:
    """As far as it gets toward the nearest objective or enemy, or straight away from one that it has just left."""
    finder, most = Pathfinder(battle, figure), movement.limit(battle, figure, pace) - _MOVE_MARGIN
    if left := contact.opponents(battle, figure):
        away = finder.follow((figure.at, onward(figure.at, heading(left[0].at, figure.at), most)), most)
        return away[-1] if away[1:] else aside(battle, figure)
    goals = [(objective.at, "") for objective in battle.objectives]
    goals += [(enemy.at, enemy.id) for enemy in battle.enemies(figure) if not enemy.profile.scenery]
    goal, ignoring = min(goals, key=lambda goal: dist(goal[0], figure.at), default=(figure.at, ""))
    return toward(battle, figure, pace, goal, ignoring)


def toward(
    battle: Battle, figure: Figure, pace: Pace, goal: Point, ignoring: str = "", altitude: int | None = None
) -> Point:
    finder = Pathfinder(battle, figure, altitude=altitude)
    most = movement.limit(battle, figure, pace, finder.altitude) - _MOVE_MARGIN
    way = finder.route([goal], ignoring, dist(goal, figure.at) + _LONGEST_DETOUR) or finder.direct(goal)
    reached = finder.follow(way, most)[-1]
    return aside(battle, figure, reached) if reached == figure.at and finder.enemies_touching(reached) else reached


def aside(battle: Battle, figure: Figure, wanted: Point | None = None) -> Point:
    """The nearest place where it touches no enemy."""
    return next(Pathfinder(battle, figure).nearest_free(wanted or figure.at), figure.at)


def invocation_targets(battle: Battle, user: Figure, invocation: Spell | Miracle) -> Iterator[Figure]:
    """Whom it could be used on: those in range first, and of those whoever needs or threatens most."""
    heals = any(effect.does in ("heal", "rally") for effect in invocation.effects)

    def rank(target: Figure) -> tuple[bool, int, float]:
        return (
            battle.measured and not invocations.in_range(user, invocation, target),
            target.profile.scenery - (target.wound + target.routed if heals else 0),
            _gap_to_enemy(battle, target) if target.army == user.army else user.gap(target),
        )

    ranked = sorted(
        (figure for figure in battle.standing() if invocations.may_target(invocation, user, figure)), key=rank
    )
    return (figure for figure in ranked if not why_not(invocations.check_target, battle, user, invocation, figure))


# Asked of every friend for each spell of each active figure.
@lru_cache(maxsize=MAX_FIGURES)
def _gap_to_enemy(battle: Battle, figure: Figure) -> float:
    return min(map(figure.gap, battle.enemies(figure)), default=0)
