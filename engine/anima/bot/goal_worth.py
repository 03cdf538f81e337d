"""What the bot thinks a goal is worth to a side, counted in wounds."""

from engine.anima.data.traits import BOON, CONDITIONS
from engine.anima.model.content import OWNER, GoalEffect, Side
from engine.anima.model.state import Conflict, Fighter, GoalInPlay, other_side
from engine.anima.rules import goal_effects, goals

_WINNING, _DEFENSE, _OTHER_EFFECT, _STORY = 5, 1.6, 0.7, 0.65
_UNLOCKING = 0.4
# The enemy might never have achieved it.
_DENIAL = 0.45


def of_achieving(conflict: Conflict, goal: GoalInPlay, achiever: Fighter, whose: str = "") -> float:
    if goal.undoes:
        # Half, since the other side can simply achieve it again.
        undone = conflict.goal(goal.undoes)
        effects = (*undone.reversal, *goal.effects)
        return sum(_of_effect(conflict, effect, achiever.side, "") for effect in effects) / 2 + _UNLOCKING
    return _to_side(conflict, goal, achiever.side, whose or achiever.id)


def of_denying(conflict: Conflict, goal: GoalInPlay, achiever: Fighter) -> float:
    enemies = conflict.enemies(achiever)
    if not enemies or not goal.effects or not goals.can_be_denied(goal):
        return 0
    return _DENIAL * _to_side(conflict, goal, other_side(achiever.side), enemies[0].id)


def is_fair_to(conflict: Conflict, goal: GoalInPlay, fighter: Fighter) -> bool:
    """Whether their side could get as much from a proposed goal as the other side could."""
    if not goal.effects:
        return True
    ours = _to_side(conflict, goal, fighter.side, fighter.id) if goal.side in (None, fighter.side) else 0
    enemies = conflict.enemies(fighter) if goal.side != fighter.side else []
    return all(_to_side(conflict, goal, enemy.side, enemy.id) <= ours for enemy in enemies)


def _to_side(conflict: Conflict, goal: GoalInPlay, side: Side, owner: str) -> float:
    if not goal.effects and goal.id in conflict.achieved:
        return 0
    # Each copy of an individual goal is one step towards what follows the last.
    steps = max(1, len(goals.open_copies(conflict, goal)))
    worth = 0.0
    for effect in goal.effects:
        worth += _of_effect(conflict, effect, side, owner) / (1 if effect.whom == OWNER else steps)
    unlocks = goal.id not in conflict.achieved and any(
        goal.id in (each.after, each.foes_after) for each in conflict.goals
    )
    return (worth if goal.effects else _STORY) + (_UNLOCKING if unlocks else 0)


def _of_effect(conflict: Conflict, effect: GoalEffect, side: Side, owner: str) -> float:
    match effect.do:
        case "end":
            return _WINNING
        case "darken":
            return 0 if conflict.darkness else 0.5
        case "brighten":
            return 1 if conflict.darkness else 0
        case "rearm":
            return _OTHER_EFFECT
    is_for_everyone = effect.do == "overarch" or goal_effects.ends_overarching(conflict, effect)
    reached = conflict.standing() if is_for_everyone else goal_effects.reached(conflict, effect, side, owner)
    balance = sum(_help_to(effect, each) * (1 if each.side == side else -1) for each in reached if each.standing)
    return max(-1, min(1, balance)) * (_DEFENSE if effect.do == "defense" else _OTHER_EFFECT)


def _help_to(effect: GoalEffect, fighter: Fighter) -> int:
    """1 if it helps them, -1 if it harms them, and 0 if it changes nothing."""
    if effect.do == "defense" or not effect.condition:
        return max(-1, min(1, effect.amount))
    is_lifted, is_boon = effect.do == "lift", CONDITIONS[effect.condition].kind == BOON
    if is_lifted != (effect.condition in fighter.conditions):
        return 0
    return 1 if is_boon != is_lifted else -1
