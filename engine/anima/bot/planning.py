"""What the bot would plan if it were a player who is leaving a table by post."""

from engine.anima.model.commands import Plan
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import costs, maneuver, plans, rolls
from engine.anima.rules.offers import menu
from engine.anima.rules.view import View
from engine.api import why_not

# For each character, it builds up and strikes by turns.
STEPS_AHEAD = plans.MAX_STEPS
_DICE_FOR_A_STRIKE = 4


def next_step(view: View) -> Plan | None:
    conflict = view.conflict
    for fighter in menu.controlled(view):
        steps = plans.steps_of(conflict, fighter)
        if plans.may_plan(conflict, fighter) and len(steps) < STEPS_AHEAD:
            plan = _after(conflict, fighter, steps[-1].move if steps else None)
            if not why_not(plans.check, conflict, plan):
                return plan
    return None


def _after(conflict: Conflict, fighter: Fighter, last: Plan | None) -> Plan:
    if last and last.do == "maneuver":
        powers = tuple(power.id for power in costs.powers_of(fighter, "strike")[:1])
        return Plan(who=fighter.id, do="strike", dice=rolls.MAX_STRIKE_DICE, powers=powers, for_a_token=True)
    if fighter.action < maneuver.MAX_ACTION_DICE and not (last and last.do == "breathe"):
        return Plan(who=fighter.id, do="breathe")
    return Plan(who=fighter.id, do="maneuver", dice=2, until=_DICE_FOR_A_STRIKE)
