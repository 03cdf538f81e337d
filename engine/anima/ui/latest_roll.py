"""The middle of the board, which shows the roll under way or the latest one."""

from engine.anima.model.content import Skill
from engine.anima.model.state import Action, Conflict
from engine.anima.rules import rolls
from engine.anima.rules.forecasts import of_rolls
from engine.api import as_adjusted


def summary(conflict: Conflict) -> dict[str, object]:
    action = conflict.action or conflict.last_action
    actor = conflict.find(action.who) if action else None
    if conflict.scene is not None:
        return {"action": None, "in_scene": True, "blurb": conflict.scene}
    if action is None or actor is None:
        return {"action": None, "in_scene": False, "blurb": conflict.blurb}
    is_declared = action.stage == "gifts" and not action.veiled
    return {
        "action": action,
        "who": actor.name,
        "veiled": action.veiled,
        "helpers": [conflict.fighter(part.who).name for part in action.helpers],
        "parts": _parts(conflict, action) if is_declared and action.combined else [],
        "skill": "" if action.veiled or action.kind == "strike" else actor.sheet.skills[action.skill].name,
        "targets": [target.name for target in map(conflict.find, action.targets) if target],
        "goal": next((goal.name for goal in conflict.goals if goal.id == action.goal), ""),
        "dice": _dice(action),
        "blows": [(target.name, blow.wounds) for blow in action.blows if (target := conflict.find(blow.target))],
        "successes": rolls.successes(action),
        "forecast": of_rolls.of_declared(conflict, action) if is_declared else None,
        "declared_dice": as_adjusted(of_rolls.declared_spec(conflict, action), actor.id).count if is_declared else 0,
    }


def _parts(conflict: Conflict, action: Action) -> list[tuple[str, Skill, int, list[str]]]:
    """Who is in a combined action, with which skill, how many dice of their own, and which powers."""
    parts = []
    for part in action.parts:
        fighter = conflict.fighter(part.who)
        powers = [power.name for power in fighter.sheet.powers if power.id in part.powers]
        parts.append((fighter.name, fighter.sheet.skills[part.skill], part.dice, powers))
    return parts


def _dice(action: Action) -> list[tuple[int, str]]:
    """Each face with its CSS class: the pool that it goes to, or else "hit" or "miss"."""
    spec = rolls.spec_of(action)
    if action.kind != "maneuver":
        return [(face, "hit" if spec.worth(face) else "miss") for face in action.faces]
    is_settled = action.stage in ("reward", "done")
    gained = {"strike": action.gained_strike, "charge": action.gained_charge}
    dice = []
    for face in action.faces:
        pool = "charge" if face >= rolls.lowest_six(spec) else "strike"
        if spec.worth(face) and (gained[pool] > 0 or not is_settled):
            gained[pool] -= 1
            dice.append((face, pool))
        else:
            dice.append((face, "miss"))
    return dice
