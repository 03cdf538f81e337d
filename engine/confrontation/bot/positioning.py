"""Where the bot takes a figure that is not assaulting: within reach of a good fight, and out of reach of a bad one."""

from collections.abc import Iterator
from math import dist
from typing import NamedTuple

from msgspec.structs import replace

from engine.api import why_not
from engine.confrontation.bot import firing, preparation, valuation
from engine.confrontation.model import commands
from engine.confrontation.model.content import Objective
from engine.confrontation.model.geometry import Point, heading, name_of, onward, turn_between
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import suggestions
from engine.confrontation.rules.activation import movement
from engine.confrontation.rules.magic import invocations
from engine.confrontation.rules.pathfinding import mobility, steering
from engine.confrontation.rules.pathfinding.paths import Pathfinder
from engine.confrontation.rules.space import contact

# How likely a fight that is within reach is to be picked: by the enemy, and by this figure next round.
_THREAT, _CHANCE = 0.5, 0.3
# In points, for each move nearer to the enemy. A side that is ahead has no need to come on.
_EAGERNESS = 2.0
_TURNS = (0, 50, -50, 100, -100, 180)
_ENEMIES_WEIGHED = 6
_MAX_TRIED = 2
# In points: what shooting or casting across a level costs.
_SPOILT_AIM = 1.0
# In centimetres.
_FAR = 100


class _Goal(NamedTuple):
    at: Point
    altitude: int
    # The figure that stands there, if one does.
    ignoring: str = ""


def march(battle: Battle, walk: commands.Move) -> commands.Move | None:
    me = battle.figure(walk.figure)
    objective = valuation.best_objective(battle, me)
    if contact.opponents(battle, me):
        # It has disengaged, and the ready-made move leads straight away.
        return walk if "free" in me.deeds else None
    is_there = objective and not me.altitude and dist(me.at, objective.at) < objective.radius
    if is_there or firing.is_at_its_post(battle, me):
        return None
    armed = me.profile.weapon or invocations.known_to(me)
    hurried = walk.pace == "walk" and (not armed or (objective and _is_pressed(battle, me, objective.at)))
    pace: commands.Pace = "run" if hurried and not why_not(movement.check_able, battle, me, "run") else walk.pace
    for goal in _to_objective(battle, me, pace, objective) if objective else _to_fight(battle, me, pace):
        place = suggestions.toward(battle, me, pace, goal.at, goal.ignoring, goal.altitude)
        move = replace(walk, pace=pace, to=name_of(place), altitude=goal.altitude)
        if (place, goal.altitude) != (me.at, me.altitude) and not why_not(movement.check_move, battle, move):
            return preparation.round_mines(battle, move)
    return None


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
    enemies = [enemy for enemy in contact.nearest_enemies(battle, me) if not enemy.profile.scenery][:_ENEMIES_WEIGHED]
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
    finder, edge, ground = Pathfinder(battle, me), me.shape.reach, battle.ground
    for turn in _TURNS:
        for part in (1, 0.65, 0.3):
            x, y = onward(me.at, ahead + turn, stride * part)
            yield finder.direct((min(max(x, edge), ground.width - edge), min(max(y, edge), ground.depth - edge)))[-1]


class _Outlook:
    """The fights that a figure at one altitude could pick next round, and those that could be forced on it."""

    def __init__(self, battle: Battle, me: Figure, enemies: list[Figure]) -> None:
        self._me, self._enemies = me, enemies
        self._reach = max(1, movement.limit(battle, me, "charge"))
        # For each enemy, the gap within which that charge can be made, and what it is worth to the charger.
        self._gains = {
            each.id: (movement.reach(battle, me, "charge", each.altitude), valuation.fight(battle, me, each, "charge"))
            for each in enemies
        }
        self._losses = {
            each.id: (movement.reach(battle, each, "charge", me.altitude) + 1, valuation.threat(battle, each, me))
            for each in enemies
        }
        lead = valuation.lead(battle, me.army) * battle.round / battle.rounds
        self._eagerness, self._wariness = _EAGERNESS * (1 - lead), _THREAT * (1 + lead)
        self._chance = _CHANCE if battle.round < battle.rounds else 0

    def prey(self) -> Figure:
        def appeal(enemy: Figure) -> tuple[bool, float]:
            reach, gain = self._gains[enemy.id]
            return reach > 0, gain - 3 * self._me.gap(enemy) / self._reach

        return max(self._enemies, key=appeal)

    def worth(self, place: Point, prey: Figure) -> float:
        me, weapon = self._me, self._me.profile.weapon
        gaps = {enemy.id: dist(place, enemy.at) - me.shape.half_length - enemy.radius for enemy in self._enemies}
        good = [gain for enemy, (reach, gain) in self._gains.items() if gaps[enemy] < reach]
        bad = [loss for enemy, (reach, loss) in self._losses.items() if gaps[enemy] < reach]
        further = max(0, gaps[prey.id] - (weapon.ranges[0] if weapon else 0)) / self._reach
        spoilt = _SPOILT_AIM if me.altitude != prey.altitude and (weapon or invocations.known_to(me)) else 0
        return self._chance * max([0, *good]) - self._wariness * sum(bad) - self._eagerness * further - spoilt
