"""Goals: which are open, to which side, and whose copies. `goal_effects` says what achieving one does."""

from engine.anima.messages.goals import GoalRefused
from engine.anima.messages.refusals import Refused
from engine.anima.messages.terms import SIDES_IF
from engine.anima.model.content import Goal, Side
from engine.anima.model.state import Conflict, Fighter, GoalInPlay
from engine.api import Refusal, require, why_not


def in_play(goal: Goal) -> GoalInPlay:
    return GoalInPlay(**{field: getattr(goal, field) for field in goal.__struct_fields__})


def is_closed(conflict: Conflict, goal: GoalInPlay) -> bool:
    return goal.id in conflict.denied or (goal.id in conflict.achieved and not goal.standing)


def lock(conflict: Conflict, goal: GoalInPlay, side: Side) -> GoalInPlay | None:
    """The goal that this side must achieve first. In a race, each side has its own."""
    before = goal.foes_after if side == "foes" and goal.foes_after else goal.after
    return conflict.goal(before) if before and before not in conflict.achieved else None


def owners(conflict: Conflict, goal: GoalInPlay) -> list[Fighter]:
    """Those who have a copy of an individual goal, even if defeated. An eidolon has one only if it is named."""

    def has_copy(fighter: Fighter) -> bool:
        return fighter.id in goal.each or (fighter.side in goal.each and not fighter.summoner)

    return [fighter for fighter in conflict.fighters if fighter.place == "field" and has_copy(fighter)]


def open_copies(conflict: Conflict, goal: GoalInPlay) -> list[Fighter]:
    return [owner for owner in owners(conflict, goal) if owner.id not in goal.settled]


def copy_meant(conflict: Conflict, goal: GoalInPlay, achiever: str, whose: str) -> str:
    """The owner of the copy that a roll is for. It is empty unless the goal is individual."""
    if not goal.each:
        require(not whose, GoalRefused.not_individual(goal.name))
        return ""
    open_ids = [owner.id for owner in open_copies(conflict, goal)]
    if whose:
        require(whose in open_ids, GoalRefused.no_copy(conflict.fighter(whose).name, goal.name))
        return whose
    return achiever if achiever in open_ids else open_ids[0]


def can_be_denied(goal: GoalInPlay) -> bool:
    """Only a unique goal can. Denying one that undoes another would make a reversible goal final."""
    return goal.side is None and not (goal.each or goal.standing or goal.undoes)


def check_open(conflict: Conflict, goal: GoalInPlay, side: Side) -> None:
    if goal.id in conflict.denied:
        raise Refusal(GoalRefused.denied(goal.name))
    if is_closed(conflict, goal):
        raise Refusal(Refused.goal_achieved(goal.name))
    if goal.side not in (None, side):
        raise Refusal(Refused.goal_not_open(goal.name, SIDES_IF[conflict.among_pcs][side]))
    if first := lock(conflict, goal, side):
        raise Refusal(Refused.goal_locked(goal.name, first.name))
    if goal.each and not open_copies(conflict, goal):
        raise Refusal(GoalRefused.no_copies(goal.name))


def open_to(conflict: Conflict, side: Side) -> list[GoalInPlay]:
    return [goal for goal in conflict.goals if not why_not(check_open, conflict, goal, side)]
