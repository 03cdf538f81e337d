"""When the bot leads a combined action, and when it joins one. A helper must add more than their own action would."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.anima.bot import worth
from engine.anima.model.commands import Achieve, JoinAction, Maneuver
from engine.anima.model.state import Action, Conflict, Fighter, Part
from engine.anima.rules import achievement, combined, costs, maneuver, rolls
from engine.anima.rules.offers import joining
from engine.api import why_not

_MAX_HELPERS_WEIGHED = 3
# A leader who asks for help with a goal is trusted to want it this much.
_ASKED_FOR = 2.0
# An achievement that is this likely needs no help.
_LIKELY = 0.75
# Dice in one pool make one strong strike, so a helper need add only this share of what they would gain alone.
_SHARE_OF_SOLO = 0.85


def best_way_to_join(conflict: Conflict, offered: JoinAction) -> JoinAction | None:
    """None if joining does not pay."""
    action = combined.action_meant(conflict, offered)
    if action.kind == "maneuver":
        return offered if _maneuver_pays(conflict, action, offered) else None
    stakes = max(_ASKED_FOR, worth.of_goal(conflict, action))
    before = _chance(conflict, action)
    gains = {way: _chance(conflict, combined.with_helper(action, way)) - before for way in _ways(conflict, offered)}
    best = max(gains, key=lambda way: gains[way] * stakes - 0.03 * (way.dice + len(way.powers)))
    return best if gains[best] * stakes > worth.MANEUVER else None


def _ways(conflict: Conflict, offered: JoinAction) -> Iterator[JoinAction]:
    yield from (replace(offered, dice=dice) for dice in range(1, offered.dice + 1))
    for power in costs.powers_of(conflict.fighter(offered.who), "achievement")[:1]:
        powered = replace(offered, powers=(power.id,))
        if not why_not(combined.check_join, conflict, powered):
            yield powered


def leads_maneuver(conflict: Conflict, command: Maneuver) -> bool:
    """Only one who can share the dice out leads, since the others would otherwise gain none."""
    action = maneuver.declared(command)
    if not maneuver.is_shared(conflict, replace(action, helpers=(Part(command.who),))):
        return False
    return any(_maneuver_pays(conflict, action, way) for way in _ready_helpers(conflict, action))


def of_leading(conflict: Conflict, command: Achieve) -> float:
    """An achievement with as many helpers as pay, less the actions that they give up."""
    action = achievement.declared(conflict, command)
    if _chance(conflict, action) >= _LIKELY or not combined.could_lead(conflict, command):
        return 0
    stakes, best = worth.of_goal(conflict, action), 0.0
    for way in _ready_helpers(conflict, action):
        action = combined.with_helper(action, way)
        best = max(best, _chance(conflict, action) * stakes - worth.MANEUVER * len(action.helpers))
    return best


def _ready_helpers(conflict: Conflict, action: Action) -> Iterator[JoinAction]:
    def dice_held(ally: Fighter) -> int:
        return ally.action if action.kind == "maneuver" else ally.strike

    allies = sorted(combined.possible_helpers(conflict, action), key=dice_held, reverse=True)
    return (joining.suggested(conflict, action, ally) for ally in allies[:_MAX_HELPERS_WEIGHED])


def _maneuver_pays(conflict: Conflict, action: Action, way: JoinAction) -> bool:
    added = _expected_gain(conflict, combined.with_helper(action, way)) - _expected_gain(conflict, action)
    alone = _expected_gain(conflict, Action(0, "maneuver", way.who, "gifts", way.dice, way.skill))
    return added >= _SHARE_OF_SOLO * alone


def _expected_gain(conflict: Conflict, action: Action) -> float:
    odds, cap = rolls.success_odds(maneuver.roll_spec(conflict, action)), maneuver.cap(conflict, action)
    return sum(float(chance) * maneuver.dice_gained(made, cap) for made, chance in odds.items())


def _chance(conflict: Conflict, action: Action) -> float:
    return float(achievement.chance(achievement.roll_spec(conflict, action), conflict.goal(action.goal)))
