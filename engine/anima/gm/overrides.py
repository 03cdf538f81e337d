"""The GM changes the conflict as a whole, and the way in for all of a GM's changes."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from engine.anima.gm import roster, sheet_edits
from engine.anima.messages.refusals import Refused
from engine.anima.model import changes, gm_events
from engine.anima.model.content import MAX_GOALS, GoalEffect
from engine.anima.model.state import GoalInPlay, Outcome
from engine.anima.rules import conditions, ending, flow, scenes, substitution, turns
from engine.anima.rules.play import Play
from engine.api import (
    AddPiece,
    Change,
    Late,
    PieceChange,
    Substitute,
    _,
    numbered,
    require,
)


def _check_running(play: Play) -> None:
    if play.state.phase == "over":
        raise Late(Refused.over)


def _set_darkness(play: Play, change: changes.SetDarkness) -> None:
    _check_running(play)
    conditions.set_darkness(play, change.on)


def _add_goal(play: Play, change: changes.AddGoal) -> None:
    _check_running(play)
    goals = play.state.goals
    require(len(goals) < MAX_GOALS, _("A conflict holds at most {limit} goals.", limit=MAX_GOALS))
    goal = GoalInPlay(
        after=play.state.goal(change.after).id if change.after else "",
        effects=_goal_effects(play, change),
        id=numbered("goal", [goal.id for goal in goals], first=play.next_id()),
        name=change.name.strip(),
        difficulty=change.difficulty,
        story=change.story.strip(),
        side=change.side or None,
    )
    play.set(goals=(*goals, goal))
    play.log(gm_events.GoalAdded(goal.name, goal.difficulty))


def _goal_effects(play: Play, change: changes.AddGoal) -> tuple[GoalEffect, ...]:
    if change.effect == "story":
        return ()
    if change.effect in ("darken", "brighten", "end"):
        return (GoalEffect(change.effect),)
    whom = change.whom if change.whom in ("party", "foes") else play[change.whom].id
    if change.effect == "defense":
        return (GoalEffect("defense", whom, change.amount),)
    return (GoalEffect(change.effect, whom, condition=change.condition),)


def _remove_goal(play: Play, change: changes.RemoveGoal) -> None:
    conflict, goal = play.state, play.state.goal(change.goal)
    require(goal.id not in conflict.achieved, Refused.goal_achieved(goal.name))
    being_rolled = conflict.action and conflict.action.goal == goal.id
    require(not being_rolled, _("Someone is rolling for “{goal}” just now.", goal=goal.name))
    rearms = any(effect.do == "rearm" for effect in goal.effects)
    require(not rearms, _("That goal is the only way to recover the weapon."))
    others = [other for other in conflict.goals if other is not goal]
    play.set(goals=tuple(replace(other, after="") if other.after == goal.id else other for other in others))
    play.log(gm_events.GoalRemoved(goal.name))


def _extend(play: Play, change: changes.Extend) -> None:
    _check_running(play)
    play.set(round_limit=play.state.round_limit + change.rounds)
    play.log(gm_events.Extended(play.state.round_limit))


def _end(play: Play, change: changes.End) -> None:
    _check_running(play)
    flow.finish_by_defaults(play)
    ending.conclude(play, Outcome(change.winner or None, "gm"))


def _skip(play: Play, change: changes.Skip) -> None:
    fighter = play[change.who]
    if fighter not in turns.due(play.state):
        raise Late(_("It is not {who}’s turn.", who=fighter.name))
    play.log_about(fighter.id, gm_events.Skipped(fighter.name))
    flow.finish_by_defaults(play)
    play.update(fighter.id, turn="done", stamp=fighter.stamp + 1)
    play.set(turn=None)


_EDITS: dict[type[Change], Callable[[Play, Any], None]] = {
    Substitute: substitution.substitute,
    changes.HandOver: roster.hand_over,
    changes.Skip: _skip,
    changes.Bench: roster.bench,
    changes.Award: sheet_edits.award,
    changes.Adjust: sheet_edits.adjust,
    changes.AdjustSkill: sheet_edits.adjust_skill,
    changes.MarkTrait: sheet_edits.mark_trait,
    changes.SetCondition: sheet_edits.set_condition,
    changes.SetPassion: sheet_edits.set_passion,
    changes.Teach: sheet_edits.teach,
    changes.Forget: sheet_edits.forget,
    changes.MakePower: sheet_edits.make_power,
    changes.SetDarkness: _set_darkness,
    changes.AddGoal: _add_goal,
    changes.RemoveGoal: _remove_goal,
    changes.Extend: _extend,
    changes.End: _end,
    changes.CallScene: lambda play, change: scenes.call(play, change.text),
}


def apply(play: Play, change: Change) -> None:
    if isinstance(change, AddPiece | PieceChange):
        roster.Roster().apply(play, change)
    else:
        _EDITS[type(change)](play, change)
