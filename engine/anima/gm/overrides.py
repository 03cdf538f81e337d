"""The GM changes the conflict as a whole, and the way in for all of a GM's changes."""

from collections.abc import Callable
from typing import Any

from engine.anima.gm import build_edits, goal_edits, roster, sheet_edits
from engine.anima.messages.refusals import Refused
from engine.anima.model import changes, gm_events
from engine.anima.model.state import Outcome
from engine.anima.rules import conditions, ending, flow, substitution, turns
from engine.anima.rules.party import scenes
from engine.anima.rules.play import Play
from engine.api import (
    AddPiece,
    Change,
    Late,
    PieceChange,
    Substitute,
    _,
)


def _check_running(play: Play) -> None:
    if play.state.phase == "over":
        raise Late(Refused.over)


def _set_darkness(play: Play, change: changes.SetDarkness) -> None:
    _check_running(play)
    conditions.set_darkness(play, change.on)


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
    changes.SetKind: build_edits.set_kind,
    changes.SetWeakness: build_edits.set_weakness,
    changes.Bind: build_edits.bind,
    changes.Fit: build_edits.fit,
    changes.Unfit: build_edits.unfit,
    changes.Teach: sheet_edits.teach,
    changes.Forget: sheet_edits.forget,
    changes.MakePower: sheet_edits.make_power,
    changes.SetDarkness: _set_darkness,
    changes.AddGoal: goal_edits.add,
    changes.RemoveGoal: goal_edits.remove,
    changes.AddReadyGoal: goal_edits.add_ready_made,
    changes.RuleOnGoal: goal_edits.rule_on,
    changes.SetOverarching: goal_edits.set_overarching,
    changes.Extend: _extend,
    changes.End: _end,
    changes.CallScene: lambda play, change: scenes.call(play, change.text),
}


def apply(play: Play, change: Change) -> None:
    if isinstance(change, AddPiece | PieceChange):
        roster.Roster().apply(play, change)
    else:
        _EDITS[type(change)](play, change)
