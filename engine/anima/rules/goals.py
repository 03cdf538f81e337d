"""Goals: which are open to a side, and what achieving one does."""

from engine.anima.messages.refusals import Refused
from engine.anima.messages.terms import SIDES
from engine.anima.model import events
from engine.anima.model.content import Goal, GoalEffect, Side
from engine.anima.model.state import Conflict, Fighter, GoalInPlay, Outcome
from engine.anima.rules import conditions
from engine.anima.rules.play import Play
from engine.api import Refusal, why_not


def in_play(goal: Goal) -> GoalInPlay:
    return GoalInPlay(goal.id, goal.name, goal.difficulty, goal.story, goal.side, goal.after, goal.effects)


def locked(goal: GoalInPlay, achieved: tuple[str, ...]) -> bool:
    return bool(goal.after) and goal.after not in achieved


def check_open(conflict: Conflict, goal: GoalInPlay, side: Side) -> None:
    if goal.id in conflict.achieved:
        raise Refusal(Refused.goal_achieved(goal.name))
    if goal.side not in (None, side):
        raise Refusal(Refused.goal_not_open(goal.name, SIDES[side]))
    if locked(goal, conflict.achieved):
        raise Refusal(Refused.goal_locked(goal.name, conflict.goal(goal.after).name))


def open_to(conflict: Conflict, side: Side) -> list[GoalInPlay]:
    return [goal for goal in conflict.goals if not why_not(check_open, conflict, goal, side)]


def achieve(play: Play, goal: GoalInPlay, achiever: Side) -> None:
    play.set(achieved=(*play.state.achieved, goal.id))
    for effect in goal.effects:
        _take_effect(play, effect, achiever)


def _take_effect(play: Play, effect: GoalEffect, achiever: Side) -> None:
    if effect.do == "end":
        play.set(outcome=Outcome(achiever, "goal"))
    elif effect.do in ("darken", "brighten"):
        conditions.set_darkness(play, effect.do == "darken")
    elif effect.do == "rearm":
        play.update(effect.whom, disarmed=False)
        play.log_about(effect.whom, events.Rearmed(play[effect.whom].name))
    else:
        for fighter in play.state.fighters:
            if fighter.place == "field" and effect.whom in (fighter.id, fighter.side):
                _affect(play, fighter, effect)


def _affect(play: Play, fighter: Fighter, effect: GoalEffect) -> None:
    if effect.do == "defense":
        play.update(fighter.id, defense_shift=fighter.defense_shift + effect.amount)
        play.log_about(fighter.id, events.DefenseChanged(fighter.name, effect.amount))
    elif effect.condition and effect.do == "inflict":
        conditions.inflict(play, fighter.id, effect.condition)
    elif effect.condition:
        conditions.lift(play, fighter.id, effect.condition)
