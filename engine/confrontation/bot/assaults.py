"""What it is worth to the bot to go into a fight, or to get out of one."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice

from msgspec.structs import replace

from engine.api import Offer, chance_to_pass
from engine.confrontation.bot import dangers, firing, valuation
from engine.confrontation.bot.dangers import Dangers
from engine.confrontation.model import commands
from engine.confrontation.model.content import MAX_FIGURES
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import heading, onward
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import victory
from engine.confrontation.rules.activation import actions, assault, disengage, impact, movement
from engine.confrontation.rules.combat import pursuit
from engine.confrontation.rules.space import contact

# What the next round counts for, beside this one.
_LATER = 0.6
# In degrees from straight away: where a figure could go instead of into a fight.
_RETREATS = (0, 60, -60)
# How likely an enemy that it touches on arriving is to be put in its combat.
_MET = 0.7
# In points: what leaving a fight has to gain.
_STUBBORNNESS = 0.5
# How much of the danger from those who could join its fight it gets away from by leaving.
_JOINED = 0.5
_TARGETS_WEIGHED = 6


def plans(battle: Battle, offers: Sequence[Offer]) -> Iterator[tuple[float, commands.Assault]]:
    """One for each figure and target. A charge is offered first, and is never worse than engaging."""
    open_to_them: dict[tuple[str, str], commands.Assault] = {}
    for offer in offers:
        if isinstance(offered := offer.command, commands.Assault):
            for choice in offer.params[0].choices[:_TARGETS_WEIGHED]:
                open_to_them.setdefault((offered.figure, choice.id), replace(offered, target=choice.id))
    for aimed in open_to_them.values():
        me, target = battle.figure(aimed.figure), battle.figure(aimed.target)
        if me.gap(target) <= movement.reach(battle, me, aimed.how, target.altitude) and _may_leave(battle, me, target):
            shot, armed = firing.on_the_way_in(battle, aimed)
            yield _worth(battle, me, target, aimed.how) + shot, armed


def _worth(battle: Battle, me: Figure, target: Figure, how: commands.Approach) -> float:
    gain = valuation.fight(battle, me.army, me, target, how, _backers(battle, me, target))
    if how == "pursue" and not pursuit.joinable(battle, target):
        gain = min(gain, _LATER * gain * (battle.round < battle.rounds))
    risks = Dangers(battle, me, dangers.nearest(battle, me))
    there = onward(target.at, heading(target.at, me.at), target.radius + me.shape.half_length)
    gain += _danger_otherwise(battle, me, how) - risks.while_fighting(target, there)
    if me.profile.weapon and battle.round < battle.rounds:
        gain -= _LATER * firing.by_range(battle, me.army, me, target).across(me.gap(target))
    return gain + _impact(battle, me, target)


@lru_cache(maxsize=MAX_FIGURES)
def _danger_otherwise(battle: Battle, me: Figure, how: commands.Approach) -> float:
    """What it could not have got away from, by going as far in another direction."""
    enemies, stride = dangers.nearest(battle, me), movement.limit(battle, me, how)
    away = heading(enemies[0].at, me.at) if enemies else 0
    places = (dangers.on_table(battle, me, onward(me.at, away + turn, stride)) for turn in _RETREATS)
    return min(map(Dangers(battle, me, enemies).at, (me.at, *places)))


def _backers(battle: Battle, me: Figure, target: Figure) -> list[Figure]:
    """Others in this turn who could still go in after it."""
    others = (
        figure
        for figure in actions.active(battle)
        if figure.id != me.id and not (figure.deeds or contact.opponents(battle, figure))
    )
    near = (each for each in others if each.gap(target) + 2 < movement.reach(battle, each, "engage", target.altitude))
    return list(islice(near, 2))


def _impact(battle: Battle, me: Figure, target: Figure) -> float:
    force = impact.strength(battle, me, me.gap(target))
    return valuation.harm(battle, me.army, target, impact.damage_roll(battle, force, target)) if force else 0


def escape(battle: Battle, command: commands.Disengage) -> float:
    """What its part in its present fight is costing, less what it costs to fail and lose its attacks."""
    me = battle.figure(command.figure)
    test = disengage.describe_test(battle, me, command.by)
    free = 1 if disengage.needs_no_test(battle, me) else float(chance_to_pass(test))
    staying, stuck = (_part_in_fight(battle, each) for each in (me, replace(me, deeds=(*me.deeds, "stuck"))))
    later = _LATER * staying * (battle.round < battle.rounds)
    later -= _JOINED * Dangers(battle, me, dangers.nearest(battle, me)).while_fighting(None, me.at)
    return (1 - free) * (stuck - staying) - free * (staying + later) - _STUBBORNNESS


def _part_in_fight(battle: Battle, me: Figure) -> float:
    foes = tuple(contact.opponents(battle, me))
    friends = tuple(friend for friend in contact.opponents(battle, foes[0]) if friend.id != me.id)
    if foes[1:] or not friends:
        return -valuation.ganging_up(battle, me.army, me, foes)
    with_me, without_me = (valuation.ganging_up(battle, me.army, foes[0], gang) for gang in ((*friends, me), friends))
    return with_me - without_me


def _may_leave(battle: Battle, me: Figure, target: Figure) -> bool:
    """As the end nears, only a fight at its objective is worth having."""
    if firing.is_at_its_post(battle, me):
        return False
    objective = valuation.best_objective(battle, me) if battle.round + 1 >= battle.rounds else None
    return objective is None or victory.is_at(target, objective, slack=0)


def cost_of_others_met(battle: Battle, command: commands.Assault) -> float:
    """What it costs to touch other enemies than the target, where its way in ends."""
    me, target = battle.figure(command.figure), battle.figure(command.target)
    there = assault.arrived(battle, me, target, assault.plan(battle, command))
    others = [enemy for enemy in assault.met(battle, me, there) if enemy.id != target.id and not enemy.profile.scenery]
    risks = Dangers(battle, me, [])
    return _MET * sum(risks.assault_by(enemy, there.at, busy=1) for enemy in others)
