"""The GM changes the conflict as a whole, and the way in for all of a GM's changes."""

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from engine.anima.gm import roster, sheet_edits
from engine.anima.model import changes
from engine.anima.model.content import MAX_GOALS, Goal, GoalEffect
from engine.anima.model.state import Outcome, Play
from engine.anima.rules import aftermath, conditions, flow, setup, turns
from engine.core.data import Change
from engine.core.errors import Late, require
from engine.core.game.changes import AddOwn, AddPiece, Substitute
from engine.core.game.events import note
from engine.core.words import numbered


def _check_running(play: Play) -> None:
    if play.state.phase == "over":
        raise Late("The conflict is over.")


def _set_darkness(play: Play, change: changes.SetDarkness) -> None:
    _check_running(play)
    conditions.set_darkness(play, change.on)


def _add_goal(play: Play, change: changes.AddGoal) -> None:
    _check_running(play)
    goals = play.state.goals
    require(len(goals) < MAX_GOALS, f"A conflict holds at most {MAX_GOALS} goals.")
    if change.after:
        play.state.goal(change.after)
    effects: tuple[GoalEffect, ...] = ()
    if change.effect in ("defense", "inflict", "lift"):
        whom = change.whom if change.whom in ("party", "foes") else play[change.whom].id
        amount, condition = (change.amount, None) if change.effect == "defense" else (0, change.condition)
        effects = (GoalEffect(change.effect, whom, amount, condition),)
    elif change.effect != "story":
        effects = (GoalEffect(change.effect),)
    goal_id = numbered("goal", [goal.id for goal in goals], first=play.next_id())
    goal = Goal(
        goal_id,
        change.name.strip(),
        change.difficulty,
        change.story.strip(),
        change.side or None,
        change.after,
        effects,
    )
    play.set(goals=(*goals, goal))
    play.log(note("gm_goal", "goals", goal=goal.name, difficulty=goal.difficulty))


def _remove_goal(play: Play, change: changes.RemoveGoal) -> None:
    conflict, goal = play.state, play.state.goal(change.goal)
    require(goal.id not in conflict.achieved, f"“{goal.name}” has already been achieved.")
    require(
        not conflict.action or conflict.action.goal != goal.id,
        f"Someone is rolling for “{goal.name}” just now.",
    )
    require(
        all(effect.do != "rearm" for effect in goal.effects),
        "That goal is the only way to recover the weapon.",
    )
    play.set(goals=tuple(replace(g, after="") if g.after == goal.id else g for g in conflict.goals if g is not goal))
    play.log(note("gm_goal_removed", "goals", goal=goal.name))


def _extend(play: Play, change: changes.Extend) -> None:
    _check_running(play)
    play.set(round_limit=play.state.round_limit + change.rounds)
    play.log(note("gm_extend", "ending", limit=play.state.round_limit))


def _end(play: Play, change: changes.End) -> None:
    _check_running(play)
    flow.finish_by_defaults(play)
    aftermath.conclude(play, Outcome(change.winner or None, "gm"))


def _skip(play: Play, change: changes.Skip) -> None:
    conflict, fighter = play.state, play[change.who]
    due = conflict.turn.who == fighter.id if conflict.turn else fighter in turns.yet_to_act(conflict)
    if conflict.phase != "play" or not due:
        raise Late(f"It is not {fighter.name}’s turn.")
    play.tell("gm_skip", "gm", fighter.id)
    flow.finish_by_defaults(play)
    play.update(fighter.id, turn="done", stamp=fighter.stamp + 1)
    play.set(turn=None)


_EDITS: dict[type[Change], Callable[[Play, Any], None]] = {
    AddPiece: roster.add,
    AddOwn: roster.add,
    Substitute: setup.substitute,
    changes.Remove: roster.remove,
    changes.HandOver: roster.hand_over,
    changes.Skip: _skip,
    changes.Bench: roster.bench,
    changes.Copy: roster.copy,
    changes.Rename: roster.rename,
    changes.Hide: roster.hide,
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
    changes.CallScene: lambda play, change: aftermath.call_scene(play, change.text),
}


def apply(play: Play, change: Change) -> None:
    _EDITS[type(change)](play, change)
