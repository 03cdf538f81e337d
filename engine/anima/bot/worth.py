"""What the bot thinks each move is worth, counted in wounds."""

import dataclasses

from engine.anima.bot import goal_worth
from engine.anima.model import commands
from engine.anima.model.state import Action, Conflict, Fighter
from engine.anima.rules import achievement, defense, elements, pools, powers, rerolls, rolls, strike, wounds
from engine.anima.rules.content_traits import is_text_only
from engine.api import Answer

# A maneuver is the measure: anything that spends its dice must do better.
MANEUVER = 0.6
MOVING_ON = 0.3
ANYTHING_ELSE = 0.1
_DEFEAT_BONUS = 0.7
_POWER_VERBS = {"wound": 1.3, "heal": 0.9, "summon": 1.2, "banish": 1.2, "spawn": 1.6}
_BLOCKING_A_CHARGE_DIE = 0.2
_COMBO_DIE = 0.09
# Questions are answered before any move is made.
_DEFAULT_ANSWER, _GOOD_REROLL = 20, 30
# Joining comes before the leader's roll, where one seat plays both.
JOINING, STAYING_OUT = 26, 24
# Before anything else, so that the proposer is not kept waiting.
ANSWERING_A_PROPOSAL = 40
_FAILURES_WORTH_A_REROLL = 3
# What is assumed of an adversary whose numbers are hidden.
_USUAL_DEFENSE, _MANY_BOXES = 3, 9


def of_maneuver(actor: Fighter) -> float:
    has_full_strike = actor.strike >= rolls.MAX_STRIKE_DICE
    return MANEUVER * (0.7 if has_full_strike else 1)


def of_strike(conflict: Conflict, command: commands.Strike) -> float:
    """The wounds to expect, with more for a defeat. An eidolon counts for less than its summoner."""
    target = conflict.fighter(command.target)
    element = elements.of_strike(conflict, command)
    matchup = defense.matchup(conflict, conflict.fighter(command.who), target, element)
    if target.veiled:
        matchup = dataclasses.replace(matchup, defense=_USUAL_DEFENSE, boxes_left=_MANY_BOXES)
    successes = rolls.success_odds(strike.roll_spec(conflict, command))
    expected = 0.0
    for marked, chance in matchup.wound_odds(successes).items():
        bonus = _DEFEAT_BONUS if marked == matchup.boxes_left else 0
        expected += float(chance) * (marked + bonus)
    return expected * (0.6 if target.summoner else 0.8)


def of_achievement(conflict: Conflict, command: commands.Achieve) -> float:
    action = achievement.declared(conflict, command)
    chance = achievement.chance(achievement.roll_spec(conflict, action), conflict.goal(action.goal))
    return float(chance) * of_goal(conflict, action)


def of_goal(conflict: Conflict, action: Action) -> float:
    """If this achievement succeeds."""
    goal, leader = conflict.goal(action.goal), conflict.fighter(action.who)
    if action.deny:
        return goal_worth.of_denying(conflict, goal, leader)
    return goal_worth.of_achieving(conflict, goal, leader, action.whose)


def of_power(conflict: Conflict, command: commands.UsePower) -> float:
    use = powers.plan(conflict, command)
    if not use.effects and is_text_only(conflict.house_rules, use.power):
        return 0
    if not use.power.does("wound") and powers.wasted_on(conflict, command, use):
        return 0
    if use.power.does("combo"):
        return 0 if any(target.combo for target in use.targets) else _COMBO_DIE * command.pay
    # Any other effect is taken to be as good as it is dear.
    by_cost = 0.35 + use.cost / 14 + 0.08 * len(use.targets[1:])
    user = conflict.fighter(command.who)
    only_heals = {effect.do for effect in use.effects} == {"heal"}
    if only_heals and any(wounds.boxes_left(conflict.table_rules, each) == 1 for each in use.targets or (user,)):
        return _POWER_VERBS["heal"] + _DEFEAT_BONUS
    return max((_of_effect(conflict, user, effect.do, by_cost) for effect in use.effects), default=by_cost)


def _of_effect(conflict: Conflict, user: Fighter, verb: str, otherwise: float) -> float:
    if verb == "vortex":
        blocked = _spendable_charge(conflict.enemies(user)) - _spendable_charge(conflict.allies(user))
        return min(1.2, _BLOCKING_A_CHARGE_DIE * blocked)
    if verb == "gate":
        # Only a GM can make anything of a gate, so it is a last use for charge dice that would overflow.
        overflowing = not pools.fitting(conflict.table_rules, user, "charge", 1)
        return MOVING_ON + 0.02 if overflowing and not conflict.gate_until else 0
    return _POWER_VERBS.get(verb, otherwise)


def _spendable_charge(fighters: list[Fighter]) -> int:
    return sum(fighter.charge for fighter in fighters if any(power.cost for power in fighter.sheet.powers))


def of_answer(conflict: Conflict, answer: Answer) -> float:
    decision = next(pending for pending in conflict.decisions if pending.id == answer.decision)
    if decision.kind == "reroll" and conflict.action and answer.choice != rerolls.KEEP:
        failures = len(rolls.failed_dice(conflict.action))
        return _GOOD_REROLL if failures >= _FAILURES_WORTH_A_REROLL else 0
    return _DEFAULT_ANSWER if answer.choice == decision.default else 0
