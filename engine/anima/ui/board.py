"""The parts of the page, each as the smallest value that it can be drawn from."""

from collections.abc import Mapping
from typing import get_args

from cachetools import LRUCache, cached

from engine.anima.data import samples
from engine.anima.gm import sheet_edits
from engine.anima.model.content import SIDE_NAMES, Goal, GoalEffect, Passion, Power, Side
from engine.anima.model.state import Action, Conflict, Fighter
from engine.anima.rules import achievement, conditions, forecast, maneuver, passions, rolls, strike
from engine.anima.rules.view import View
from engine.anima.ui import cards
from engine.core import words
from engine.core.game.ui import Region

_CONDITION_CHOICES = [(condition, condition.title()) for condition in conditions.MEANINGS]
_MAX_EARLIER_STRIKES = 6


def regions(view: View, players: Mapping[str, str]) -> dict[str, Region]:
    conflict = view.conflict
    present = on_show(view)
    rows = {side: [f.id for f in present if f.side == side] for side in get_args(Side)}
    may_call_scene = view.viewer.gm and conflict.phase == "over" and not conflict.decisions
    parts = {
        "board": Region("anima/board.html", {"rows": rows, "darkness": conflict.darkness}),
        "goals": Region("anima/goals.html", _goals(conflict)),
        "stage": Region("anima/stage.html", _stage(conflict)),
        "game-prompts": Region(
            "anima/prompts.html", {"strikes": _strikes(view, players), "may_call_scene": may_call_scene}
        ),
    }
    for fighter in present:
        parts |= cards.regions(view, fighter, players)
    if view.viewer.gm:
        parts["game-tools"] = Region("anima/tools.html", _tools(conflict))
    return parts


def _strikes(view: View, players: Mapping[str, str]) -> list[dict[str, object]]:
    """Those to describe. One is asked for at a time, or those that nobody cares to describe would pile up.

    The page shows the others only to someone who had begun to type.
    """
    own = [fighter for fighter in view.conflict.fighters if view.viewer.runs(fighter.seat, players)]
    latest = view.conflict.last_action.who if view.conflict.last_action else ""
    asked = min((f for f in own if f.may_describe), key=lambda f: f.id != latest, default=None)
    current = strike.current_strike(asked) if asked else None
    others = sorted(((past, f) for f in own for past in f.undescribed if past != current), key=lambda o: -o[0].action)
    shown = [(current, asked, True)] if asked else []
    shown += [(past, fighter, False) for past, fighter in others[:_MAX_EARLIER_STRIKES]]
    return [{"who": f.id, "name": f.name, "strike": past, "asked": is_asked} for past, f, is_asked in shown]


def on_show(view: View) -> list[Fighter]:
    return [
        fighter
        for fighter in view.conflict.fighters
        if fighter.place == "field" or (fighter.offstage and fighter.place == "bench" and view.viewer.gm)
    ]


def sheet(view: View, piece: str) -> Region:
    conflict, fighter = view.conflict, view.conflict.fighter(piece)
    numbers = {
        n: (name, *sheet_edits.number_range(conflict.options, fighter, n))
        for n, name in sheet_edits.NUMBER_NAMES.items()
    }
    value = {
        **cards.standing(conflict, fighter),
        "gm": view.viewer.gm,
        "eidolons": conflict.eidolons(fighter),
        "passion": passions.MEANINGS.get(fighter.sheet.passion) if fighter.sheet.passion else "",
        "passions": get_args(Passion),
        "meanings": conditions.MEANINGS,
        "condition_choices": _CONDITION_CHOICES,
        "numbers": numbers,
        "teachable": _teachable(fighter),
    }
    return Region("anima/sheet.html", value)


def _teachable(fighter: Fighter) -> list[Power]:
    known = [power.id for power in fighter.sheet.powers]
    return [
        p for p in samples.POWERS.values() if p.id not in known and (fighter.side == "foes" or not p.adversaries_only)
    ]


@cached(LRUCache(512), key=lambda c: (c.goals, c.achieved, tuple((f.id, f.name) for f in c.fighters)))
def _goals(conflict: Conflict) -> list[dict[str, object]]:
    return [_goal(conflict, goal) for goal in conflict.goals]


def _goal(conflict: Conflict, goal: Goal) -> dict[str, object]:
    return {
        "goal": goal,
        "achieved": goal.id in conflict.achieved,
        "locked_by": conflict.goal(goal.after).name if achievement.locked(conflict, goal) else "",
        "effects": [effect_words(conflict, effect) for effect in goal.effects],
    }


def effect_words(conflict: Conflict, effect: GoalEffect) -> str:
    names: dict[str, str] = {f.id: f.name for f in conflict.fighters} | {str(s): n for s, n in SIDE_NAMES.items()}
    whom, condition = names.get(effect.whom, "an adversary"), str(effect.condition).title()
    return {
        "defense": f"defense {words.signed(effect.amount)} for {whom}",
        "inflict": f"{condition} on {whom}",
        "lift": f"lifts {condition} from {whom}",
        "darken": "brings Darkness",
        "brighten": "ends Darkness",
        "rearm": f"rearms {whom}",
        "end": "wins the conflict",
    }[effect.do]


def _stage(conflict: Conflict) -> dict[str, object]:
    action: Action | None = conflict.action or conflict.last_action
    actor = conflict.find(action.who) if action else None
    if conflict.scene is not None:
        return {"action": None, "heading": "A character scene", "blurb": conflict.scene}
    if action is None or actor is None:
        return {"action": None, "heading": "", "blurb": conflict.blurb}
    declared = forecast.of_declared(conflict, action) if action.stage == "gifts" else None
    return {
        "action": action,
        "who": actor.name,
        "veiled": actor.veiled,
        "skill": "" if actor.veiled or action.kind == "strike" else actor.sheet.skills[action.skill].name,
        "targets": [target.name for target in map(conflict.find, action.targets) if target],
        "goal": next((goal.name for goal in conflict.goals if goal.id == action.goal), ""),
        "dice": _dice(action),
        "blows": [(target.name, blow.wounds) for blow in action.blows if (target := conflict.find(blow.target))],
        "successes": rolls.successes(action.faces),
        "forecast": declared,
        "declared_dice": rolls.size(declared.modifiers) if declared else 0,
    }


def _dice(action: Action) -> list[tuple[int, str]]:
    """Each face with where it goes: to a pool, to a plain success, or nowhere."""
    room = {"strike": action.gained_strike, "charge": action.gained_charge}
    settled, dice = action.stage in ("reward", "done"), []
    for face in action.faces:
        fate = "hit" if face >= rolls.LOWEST_SUCCESS else "miss"
        if fate == "hit" and action.kind == "maneuver":
            pool = "charge" if face == maneuver.CHARGE_FACE else "strike"
            room[pool] -= 1
            fate = "miss" if settled and room[pool] < 0 else pool
        dice.append((face, fate))
    return dice


def _tools(conflict: Conflict) -> dict[str, object]:
    return {
        "phase": conflict.phase,
        "darkness": conflict.darkness,
        "round_limit": conflict.round_limit,
        "goals": [(goal.id, goal.name) for goal in conflict.goals if goal.id not in conflict.achieved],
        "present": [(f.id, f.name) for f in conflict.fighters if f.place == "field"],
        "condition_choices": _CONDITION_CHOICES,
    }
