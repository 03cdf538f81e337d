"""Where the bot takes a figure that is not assaulting: within reach of a good fight, and out of reach of a bad one."""

from math import dist

from msgspec.structs import replace

from engine.api import why_not
from engine.confrontation.bot import firing, preparation, valuation
from engine.confrontation.model import commands
from engine.confrontation.model.geometry import Point, heading, name_of, onward
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import suggestions
from engine.confrontation.rules.activation import movement
from engine.confrontation.rules.magic import invocations
from engine.confrontation.rules.space import contact

# How likely a fight that is within reach is to be picked: by the enemy, and by this figure next round.
_THREAT, _CHANCE = 0.5, 0.6
# In points, for each move nearer to the enemy. A side that is ahead has no need to come on.
_EAGERNESS = 2.0
_TURNS = (0, 50, -50, 100, -100, 180)
_ENEMIES_WEIGHED = 6
_MAX_TRIED = 2


def march(battle: Battle, walk: commands.Move) -> commands.Move | None:
    me = battle.figure(walk.figure)
    objective = valuation.best_objective(battle, me)
    if contact.opponents(battle, me):
        # It has disengaged, and the ready-made move leads straight away.
        return walk if "free" in me.deeds else None
    if firing.is_at_its_post(battle, me) or (objective and dist(me.at, objective.at) < objective.radius):
        return None
    armed = me.profile.weapon or invocations.known_to(me)
    hurried = walk.pace == "walk" and (not armed or (objective and _is_pressed(battle, me, objective.at)))
    pace: commands.Pace = "run" if hurried and not why_not(movement.check_able, battle, me, "run") else walk.pace
    for goal, ignoring in [(objective.at, "")] if objective else _goals(battle, me, movement.limit(battle, me, pace)):
        move = replace(walk, pace=pace, to=name_of(suggestions.toward(battle, me, pace, goal, ignoring)))
        if move.to != name_of(me.at) and not why_not(movement.check_move, battle, move):
            return preparation.round_mines(battle, move)
    return None


def _is_pressed(battle: Battle, me: Figure, goal: Point) -> bool:
    """Walking and shooting would not get it there with a round to spare."""
    return dist(me.at, goal) > movement.limit(battle, me, "walk") * (battle.rounds - battle.round - 1)


def _goals(battle: Battle, me: Figure, stride: float) -> list[tuple[Point, str]]:
    """The best few that beat standing still, each with the figure that stands there, if one does."""
    enemies = [enemy for enemy in contact.nearest_enemies(battle, me) if not enemy.profile.scenery][:_ENEMIES_WEIGHED]
    if not (enemies and stride):
        return []
    prospects = [
        (each, valuation.fight(battle, me, each, "charge"), valuation.threat(battle, each, me)) for each in enemies
    ]
    reach = max(1, movement.limit(battle, me, "charge"))
    prey = max(prospects, key=lambda prospect: prospect[1] - 3 * me.gap(prospect[0]) / reach)[0]
    lead = valuation.lead(battle, me.army) * battle.round / battle.rounds
    eagerness, wariness = _EAGERNESS * (1 - lead), _THREAT * (1 + lead)
    shot = me.profile.weapon.ranges[0] if me.profile.weapon else 0

    def worth(place: Point) -> float:
        gaps = {enemy.id: dist(place, enemy.at) - me.radius - enemy.radius for enemy in enemies}
        good = [gain for enemy, gain, _ in prospects if gaps[enemy.id] < reach and battle.round < battle.rounds]
        bad = [loss for each, _, loss in prospects if gaps[each.id] < movement.limit(battle, each, "charge") + 1]
        further = max(0, gaps[prey.id] - shot) / reach
        return _CHANCE * max([0, *good]) - wariness * sum(bad) - eagerness * further

    ahead, (width, depth) = heading(me.at, prey.at), (battle.ground.width, battle.ground.depth)
    places = (onward(me.at, ahead + turn, stride * part) for turn in _TURNS for part in (1, 0.65, 0.3))
    inside = [(min(max(x, me.radius), width - me.radius), min(max(y, me.radius), depth - me.radius)) for x, y in places]
    # Moving must be worth something, or it would shuffle about and spoil its aim.
    best = [place for place in sorted(inside, key=worth, reverse=True) if worth(place) > worth(me.at) + 0.1]
    # Far from the fight, the way round a wall matters more than the place.
    if best and me.gap(enemies[0]) > stride + movement.limit(battle, enemies[0], "charge") + 5:
        return [(prey.at, prey.id)]
    return [(place, "") for place in best[:_MAX_TRIED]]
