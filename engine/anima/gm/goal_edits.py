"""The GM adds and removes goals, sets overarching conditions, and rules on the goals that were left open."""

from msgspec.structs import replace

from engine.anima.data.goals import READY_GOALS
from engine.anima.messages.refusals import Refused
from engine.anima.model import changes, events, gm_events
from engine.anima.model.state import GoalInPlay
from engine.anima.rules import goals, new_goals, overarching
from engine.anima.rules.play import Play
from engine.api import Late, Refusal, _, require


def add(play: Play, change: changes.AddGoal) -> None:
    conflict = play.state
    new_goals.check_gm_has_a_say(conflict)
    new_goals.check_room(conflict)
    goal = GoalInPlay(
        id="goal",
        name=change.name.strip(),
        difficulty=change.difficulty,
        story=change.story.strip(),
        side=change.side or None,
        after=conflict.goal(change.after).id if change.after else "",
        foes_after=conflict.goal(change.foes_after).id if change.foes_after else "",
        effects=new_goals.effects_of(conflict, change),
        each=tuple(who if who in ("party", "foes") else play[who].id for who in change.each),
        undo_difficulty=change.undo_difficulty,
        standing=change.standing,
    )
    if clash := new_goals.clash(goal):
        raise Refusal(clash[1])
    new_goals.add(play, goal)


def add_ready_made(play: Play, change: changes.AddReadyGoal) -> None:
    require(change.goal in READY_GOALS, _("There is no such ready-made goal."))
    new_goals.check_gm_has_a_say(play.state)
    new_goals.check_room(play.state)
    new_goals.add(play, goals.in_play(READY_GOALS[change.goal]))


def remove(play: Play, change: changes.RemoveGoal) -> None:
    """Any goal for undoing it goes too."""
    conflict, goal = play.state, play.state.goal(change.goal)
    new_goals.check_gm_has_a_say(conflict)
    require(goal.standing or goal.id not in conflict.achieved, Refused.goal_achieved(goal.name))
    ids = {other.id for other in conflict.goals if goal.id in (other.id, other.undoes)}
    being_rolled = conflict.action and conflict.action.goal in ids
    require(not being_rolled, _("Someone is rolling for “{goal}” just now.", goal=goal.name))
    rearms = any(effect.do == "rearm" for effect in goal.effects)
    require(not rearms, _("That goal is the only way to recover the weapon."))
    play.set(
        goals=tuple(_unlocked(other, ids) for other in conflict.goals if other.id not in ids),
        achieved=tuple(other for other in conflict.achieved if other not in ids),
        denied=tuple(other for other in conflict.denied if other not in ids),
    )
    play.log(gm_events.GoalRemoved(goal.name))


def _unlocked(goal: GoalInPlay, removed: set[str]) -> GoalInPlay:
    return replace(
        goal,
        after="" if goal.after in removed else goal.after,
        foes_after="" if goal.foes_after in removed else goal.foes_after,
    )


def rule_on(play: Play, change: changes.RuleOnGoal) -> None:
    conflict, goal = play.state, play.state.goal(change.goal)
    new_goals.check_gm_has_a_say(conflict)
    require(conflict.phase == "over", _("Until the conflict is over, a goal is settled by an achievement."))
    require(not goals.is_closed(conflict, goal), _("“{goal}” was settled in the conflict.", goal=goal.name))
    ruled = replace(goal, ruling=change.ruling)
    play.set(goals=tuple(ruled if other is goal else other for other in conflict.goals))
    play.log(events.GoalRuledOn(goal.name, change.ruling, change.text.strip()))


def set_overarching(play: Play, change: changes.SetOverarching) -> None:
    if play.state.phase == "over":
        raise Late(Refused.over)
    if change.on:
        overarching.start(play, change.condition)
    else:
        overarching.end(play, change.condition)
