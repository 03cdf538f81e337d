"""The bot: it builds its pools up, and then spends them where the forecast is best."""

from collections.abc import Iterator, Sequence
from random import Random

from msgspec.structs import replace

from engine.anima.model import commands as c
from engine.anima.model.content import WEAK_SPOT, Goal
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import achievement, conditions, costs, forecast, maneuver, moves, powers, rolls
from engine.anima.rules import strike as striking
from engine.anima.rules.view import View
from engine.core.data import Command
from engine.core.game.offers import Offer, why_not
from engine.core.rules.decisions import Answer

# Worth is counted in wounds. A maneuver is the measure: anything that spends its dice must do better.
_MANEUVER = 0.6
_FAILURES_WORTH_A_TRAIT = 3
_MAX_TARGETS = 4
# What is assumed of an adversary whose numbers are hidden.
_USUAL_DEFENSE = 3


def choose(view: View, offers: Sequence[Offer], rng: Random) -> Command:
    plans = (plan for offer in offers for plan in _plans(view, offer.command))
    return max(plans, key=lambda plan: plan[0] + rng.random() / 100)[1]


def _plans(view: View, command: Command) -> Iterator[tuple[float, Command]]:
    conflict = view.conflict
    match command:
        case Answer():
            yield _answer_worth(conflict, command), command
        case c.Strike():
            yield 0, command
            yield from _strikes(conflict, command)
        case c.Achieve():
            yield 0, command
            yield from _achievements(view, command)
        case c.UsePower():
            yield _power_worth(conflict, command), command
        case c.Maneuver():
            me = conflict.fighter(command.who)
            bolder = replace(command, dice=min(maneuver.MAX_ACTION_DICE, me.action))
            thrown = bolder if me.action > 6 and not why_not(moves.check, conflict, bolder) else command
            yield _MANEUVER * (0.7 if me.strike >= rolls.MAX_STRIKE_DICE else 1), thrown
        case c.Breathe() | c.EndTurn() | c.Begin():
            yield 0.3, command
        case _:
            yield 0.1, command


def _strikes(conflict: Conflict, plain: c.Strike) -> Iterator[tuple[float, Command]]:
    me = conflict.fighter(plain.who)
    for target in sorted(conflict.enemies(me), key=lambda e: e.sheet.wound_boxes - e.wounds)[:_MAX_TARGETS]:
        known = sorted(costs.powers_of(me, "strike"), key=lambda power: -rolls.power_dice(power, target.sheet.kind))
        best = [power.id for power in known if costs.price(me, [power]) <= me.charge][:1]
        exposed = WEAK_SPOT in target.sheet.weaknesses and me.tokens > plain.extra
        strike = replace(plain, target=target.id, powers=tuple(best), weak_spot=exposed)
        if not why_not(moves.check, conflict, strike):
            yield _wounds(conflict, strike, me, target), strike


def _wounds(conflict: Conflict, strike: c.Strike, me: Fighter, target: Fighter) -> float:
    """The wounds to expect, with more for a defeat."""
    defense = _USUAL_DEFENSE if target.veiled else conditions.defense(target, me)
    boxes = 9 if target.veiled else target.sheet.wound_boxes - target.wounds
    wounds = forecast.wound_spread(rolls.success_spread(rolls.size(striking.pool(conflict, strike))), defense, boxes)
    return sum(float(chance) * (n + 0.7 * (n == boxes)) for n, chance in wounds.items()) * (
        0.6 if target.summoner else 0.8
    )


def _achievements(view: View, plain: c.Achieve) -> Iterator[tuple[float, Command]]:
    conflict = view.conflict
    me = conflict.fighter(plain.who)
    known = [power.id for power in costs.powers_of(me, "achievement") if costs.price(me, [power]) <= me.charge]
    for goal in achievement.open_goals(conflict, me.side)[:_MAX_TARGETS]:
        dice = min(rolls.MAX_STRIKE_DICE, me.strike, goal.difficulty)
        attempt = replace(plain, goal=goal.id, dice=dice, powers=tuple(known[:1]))
        if not why_not(moves.check, conflict, attempt) and (odds := forecast.forecast(view, attempt)):
            yield float(odds.chances[0][1]) * _goal_worth(conflict, goal), attempt


def _goal_worth(conflict: Conflict, goal: Goal) -> float:
    worths = {"end": 5, "defense": 1.6, "darken": 0.5 * (not conflict.darkness), "brighten": 1.0 * conflict.darkness}
    unlocks = any(other.after == goal.id for other in conflict.goals)
    return sum(worths.get(effect.do, 0.7) for effect in goal.effects) + 0.4 * unlocks


def _power_worth(conflict: Conflict, command: c.UsePower) -> float:
    use = powers.plan(conflict, command)
    # One with no effects would need a GM to apply it.
    if not use.effects or (not use.power.does("wound") and powers.wasted_on(conflict, command, use)):
        return 0
    worths = {"wound": 1.3, "heal": 0.9, "summon": 1.2, "banish": 1.2, "combo": 0.1}
    return max(worths.get(effect.do, 0.35 + use.cost / 14 + 0.08 * len(use.targets[1:])) for effect in use.effects)


def _answer_worth(conflict: Conflict, answer: Answer) -> float:
    decision, action = next(d for d in conflict.decisions if d.id == answer.decision), conflict.action
    if decision.kind == "reroll" and action and answer.choice != rolls.KEEP:
        return 30 if rolls.failures(action.faces) >= _FAILURES_WORTH_A_TRAIT else 0
    return 20 if answer.choice == decision.default else 0
