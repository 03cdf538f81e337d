"""Where the bot takes a figure that is not assaulting: within reach of a good fight, and out of reach of a bad one."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from engine.api import why_not
from engine.confrontation.bot import dangers, firing, preparation, stakes, valuation
from engine.confrontation.bot.dangers import Dangers
from engine.confrontation.model import commands
from engine.confrontation.model.content import Objective
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import Point, heading, name_of, onward, point_named, turn_between
from engine.confrontation.model.hooks import Permission
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import suggestions, targeting, traits
from engine.confrontation.rules.activation import actions, movement, shooting
from engine.confrontation.rules.magic import invocations
from engine.confrontation.rules.pathfinding import mobility, steering, turning
from engine.confrontation.rules.pathfinding.paths import Pathfinder
from engine.confrontation.rules.space import contact, sight

# How likely a fight or a shot that is within reach is to be there still next round.
_CHANCE, _LATER_SHOT = 0.35, 0.6
# In points, for each move nearer to the enemy, to a side that is sure to lose as things stand.
_EAGERNESS = 15.0
_TURNS = (0, 50, -50, 100, -100, 180)
_MAX_TRIED, _TARGETS_WEIGHED = 2, 2
# In points: what shooting or casting across a level costs.
_SPOILT_AIM = 1.0
# In centimetres.
_FAR, _RANGE_MARGIN = 100, 1


class _Goal(NamedTuple):
    at: Point
    altitude: int
    # The figure that stands there, if one does.
    ignoring: str = ""


def turn(battle: Battle, face: commands.Face) -> commands.Face | None:
    """A figure that moves only forward and has no room to, turns to the open way that is nearest to the enemy."""
    me = battle.figure(face.figure)
    if me.deeds or not turning.is_cornered(battle, me):
        return None
    ahead = movement.facing_nearest_enemy(battle, me, me.at)
    ways = (ahead + turn for turn in _TURNS if turning.has_a_stretch(battle, me, ahead + turn))
    return next((replace(face, toward=name_of(onward(me.at, way, steering.STRETCH))) for way in ways), None)


def march(battle: Battle, walk: commands.Move) -> commands.Move | None:
    me = battle.figure(walk.figure)
    objective = valuation.best_objective(battle, me)
    if contact.opponents(battle, me):
        # It has disengaged, or else is held. The ready-made move leads straight away.
        if "free" not in me.deeds:
            return None
        return _first_open(battle, walk, _to_fight(battle, me, "walk")) or walk
    is_there = objective and not me.altitude and dist(me.at, objective.at) < objective.radius
    if is_there or firing.is_at_its_post(battle, me):
        return None
    may_hurry = (
        _has_only_its_move(me)
        or actions.is_in_mid_move(battle, me)
        or (objective and _is_pressed(battle, me, objective.at))
    )
    hurried = walk.pace == "walk" and may_hurry
    pace: commands.Pace = "run" if hurried and not why_not(movement.check_able, battle, me, "run") else walk.pace
    goals = _to_objective(battle, me, pace, objective) if objective else _to_fight(battle, me, pace)
    move = _first_open(battle, replace(walk, pace=pace), goals)
    return _under_cover(battle, move or replace(walk, to=name_of(me.at), altitude=me.altitude)) or move


def _first_open(battle: Battle, offered: commands.Move, goals: list[_Goal]) -> commands.Move | None:
    me = battle.figure(offered.figure)
    for goal in goals:
        place = suggestions.toward(battle, me, offered.pace, goal.at, goal.ignoring, goal.altitude)
        move = replace(offered, to=name_of(place), altitude=goal.altitude)
        if (place, goal.altitude) != (me.at, me.altitude) and not why_not(movement.check_move, battle, move):
            return preparation.round_mines(battle, move)
    return None


def _has_only_its_move(me: Figure) -> bool:
    return not (me.profile.weapon or invocations.known_to(me))


def _under_cover(battle: Battle, move: commands.Move) -> commands.Move | None:
    """The same move, where a walk is enough, the figure has nothing else to do, and an enemy may yet shoot."""
    me, covered = battle.figure(move.figure), replace(move, pace="cover")
    if move.pace == "pursue" or not _has_only_its_move(me):
        return None
    shooters = (
        enemy for enemy in battle.enemies(me) if enemy.profile.weapon and dangers.chance_yet_to_act(battle, enemy)
    )
    is_in_reach = dist(me.at, point_named(move.to)) <= movement.limit(battle, me, "cover", move.altitude or 0)
    return covered if is_in_reach and any(shooters) and not why_not(movement.check_move, battle, covered) else None


def closing_in(battle: Battle, walk: commands.Move) -> Iterator[tuple[float, commands.Move]]:
    """Moves that bring an enemy into a nearer range, each with the worth of the shot from there, less the risk.

    With Harassment it may run in, and it goes back with what is left of its move.
    """
    me = battle.figure(walk.figure)
    weapon = me.profile.weapon
    if (
        not weapon
        or weapon.artillery
        or me.deeds
        or me.altitude
        or battle.objectives
        or firing.is_at_its_post(battle, me)
    ):
        return
    harasses = bool(traits.of(battle, me).grants(Permission.ACT_IN_MID_MOVE))
    pace: commands.Pace = "run" if harasses else "walk"
    stride, enemies = movement.limit(battle, me, pace), dangers.nearest(battle, me)
    for target in enemies[:_TARGETS_WEIGHED]:
        steps = (me.gap(target) - reach + _RANGE_MARGIN for reach in weapon.ranges)
        step = next((step for step in steps if _RANGE_MARGIN < step < stride), None)
        if step is None or not targeting.is_open_to(battle, me, target):
            continue
        ahead = heading(me.at, target.at)
        there = replace(me, at=onward(me.at, ahead, step), deeds=(pace,))
        moved = battle.with_figure(there)
        if why_not(shooting.check_target, moved, there, target):
            continue
        band = shooting.band(there, target) or shooting.BANDS[-1]
        aim = shooting.aim_test(moved, there, shooting.difficulty_terms(moved, there, target, band))
        ends = onward(me.at, ahead, max(0, 2 * step - stride)) if harasses else there.at
        risks = Dangers(battle, me, enemies)
        worth = firing.shot_worth(battle, there, target, aim) - max(0, risks.at(ends) - risks.at(me.at))
        yield worth, replace(walk, pace=pace, to=name_of(there.at))


def _is_pressed(battle: Battle, me: Figure, goal: Point) -> bool:
    """Walking and shooting would not get it there with a round to spare."""
    return dist(me.at, goal) > movement.limit(battle, me, "walk") * (battle.rounds - battle.round - 1)


def _strides(battle: Battle, me: Figure, pace: commands.Pace) -> dict[int, float]:
    """How far it gets at each altitude that is worth having. From the highest, a dive has little reach left."""
    strides = {level: movement.reach(battle, me, pace, level) for level in (0, 1)}
    return {level: stride for level, stride in strides.items() if stride > 0}


def _to_objective(battle: Battle, me: Figure, pace: commands.Pace, objective: Objective) -> list[_Goal]:
    """A flier takes to the air where that is quicker, and lands as soon as it is in reach."""
    strides = _strides(battle, me, pace)
    lands = dist(me.at, objective.at) - objective.radius < strides.get(0, 0) or battle.round == battle.rounds
    levels = sorted(strides, key=lambda level: level if lands else -strides[level])
    return [_Goal(objective.at, level) for level in levels]


def _to_fight(battle: Battle, me: Figure, pace: commands.Pace) -> list[_Goal]:
    """The best few that beat standing still."""
    enemies = dangers.nearest(battle, me)
    strides = _strides(battle, me, pace)
    if not (enemies and strides):
        return []
    outlooks = {level: _Outlook(battle, replace(me, altitude=level), enemies) for level in {*strides, me.altitude}}
    prey, staying = outlooks[me.altitude].prey(), outlooks[me.altitude]
    ahead = heading(me.at, prey.at)
    if mobility.of(battle, me).forward_only and abs(turn_between(me.facing, ahead)) > steering.MAX_TURN:
        # It has to go further away in order to come round.
        return [_Goal(onward(me.at, ahead, _FAR), me.altitude)]
    goals = [_Goal(place, level) for level, stride in strides.items() for place in _places(battle, me, ahead, stride)]
    worths = {goal: outlooks[goal.altitude].worth(goal.at, prey) for goal in goals}
    # Moving must be worth something, or it would shuffle about and spoil its aim.
    least = staying.worth(me.at, prey) + 0.1
    best = sorted((goal for goal in worths if worths[goal] > least), key=worths.__getitem__, reverse=True)
    # Far from the fight, the way round a wall matters more than the place.
    if best and me.gap(enemies[0]) > max(strides.values()) + movement.limit(battle, enemies[0], "charge") + 5:
        return [_Goal(prey.at, best[0].altitude, prey.id)]
    return best[:_MAX_TRIED]


def _places(battle: Battle, me: Figure, ahead: float, stride: float) -> Iterator[Point]:
    finder = Pathfinder(battle, me)
    for turn in _TURNS:
        for part in (1, 0.65, 0.3):
            yield finder.direct(dangers.on_table(battle, me, onward(me.at, ahead + turn, stride * part)))[-1]


class _Outlook:
    """What a place is worth to a figure at one altitude: the fight or the shot next round, less the dangers."""

    def __init__(self, battle: Battle, me: Figure, enemies: list[Figure]) -> None:
        self._battle, self._me, self._enemies = battle, me, enemies
        self._reach = max(1, movement.limit(battle, me, "charge"))
        self._dangers = Dangers(battle, me, enemies)
        self._covered = movement.limit(battle, me, "cover") if _has_only_its_move(me) else -1
        rested = replace(me, deeds=())
        # For each enemy, the gap within which it can be charged, and what that is worth.
        self._gains = {
            each.id: (
                movement.reach(battle, me, "charge", each.altitude),
                valuation.fight(battle, me.army, rested, replace(each, deeds=()), "charge"),
            )
            for each in enemies
        }
        self._shots = {each.id: firing.by_range(battle, me.army, rested, replace(each, deeds=())) for each in enemies}
        self._eagerness = _EAGERNESS * stakes.urgency(battle, me.army)
        self._has_a_next_round = battle.round < battle.rounds

    def prey(self) -> Figure:
        def appeal(enemy: Figure) -> tuple[bool, float]:
            reach, gain = self._gains[enemy.id]
            return reach > 0, gain - 3 * self._me.gap(enemy) / self._reach

        return max(self._enemies, key=appeal)

    def worth(self, place: Point, prey: Figure) -> float:
        if not self._has_a_next_round:
            return -self._danger(place)
        me, weapon = self._me, self._me.profile.weapon
        gaps = {enemy.id: dangers.gap(me, place, enemy) for enemy in self._enemies}
        good = [_CHANCE * gain for enemy, (reach, gain) in self._gains.items() if gaps[enemy] < reach]
        good.append(_LATER_SHOT * self._best_shot(place, gaps) if weapon else 0)
        further = max(0, gaps[prey.id] - (weapon.ranges[0] if weapon else 0)) / self._reach
        spoilt = _SPOILT_AIM if me.altitude != prey.altitude and (weapon or invocations.known_to(me)) else 0
        return max([0, *good]) - self._danger(place) - self._eagerness * further - spoilt

    def _danger(self, place: Point) -> float:
        return self._dangers.at(place, under_cover=dist(place, self._me.at) <= self._covered)

    def _best_shot(self, place: Point, gaps: dict[str, float]) -> float:
        there = replace(self._me, at=place)
        worths = {enemy: self._shots[enemy.id].across(gaps[enemy.id]) for enemy in self._enemies}
        ranked = sorted(worths, key=worths.__getitem__, reverse=True)
        return next((worths[enemy] for enemy in ranked if not sight.blocker(self._battle, there, enemy)), 0)
