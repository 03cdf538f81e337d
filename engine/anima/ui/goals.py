"""The goals in the middle of the board, and the conditions that the conflict itself brings."""

from collections.abc import Iterator, Mapping
from typing import Literal

from engine.anima.data.traits import CONDITIONS
from engine.anima.messages.terms import SIDES_IF
from engine.anima.model.content import Side
from engine.anima.model.state import Conflict, GoalInPlay
from engine.anima.rules import goal_words, goals
from engine.api import Data, Words, _

State = Literal["open", "locked", "achieved", "denied"]

_RULINGS = {
    "": _("Left as it was"),
    "open": _("Can still be met in a scene"),
    "met": _("Met after the conflict"),
    "lost": _("Lost"),
}


class GoalRow(Data, frozen=True):
    id: str
    name: Words
    difficulty: int
    side: Side | None
    state: State
    # Who may try it, what it does, and what kind of goal it is.
    notes: tuple[Words, ...]
    # For an individual goal, each owner's name and whether their copy is achieved.
    copies: tuple[tuple[str, bool], ...]


def rows(conflict: Conflict) -> tuple[GoalRow, ...]:
    """A goal that has undone another is put away, until that one is achieved again."""
    names = goal_words.names(conflict)
    shown = (goal for goal in conflict.goals if not (goal.undoes and goal.id in conflict.achieved))
    return tuple(_row(conflict, goal, names) for goal in shown)


def _row(conflict: Conflict, goal: GoalInPlay, names: Mapping[str, Words]) -> GoalRow:
    owners = goals.owners(conflict, goal) if goal.each else []
    copies = tuple((owner.name, owner.id in goal.settled) for owner in owners)
    state, notes = _state(conflict, goal), tuple(_notes(conflict, goal, names))
    return GoalRow(goal.id, goal.name, goal.difficulty, goal.side, state, notes, copies)


def _state(conflict: Conflict, goal: GoalInPlay) -> State:
    if goal.id in conflict.denied:
        return "denied"
    if goals.is_closed(conflict, goal) or goal.ruling == "met":
        return "achieved"
    return "locked" if all(goals.lock(conflict, goal, side) for side in _sides(goal)) else "open"


def _sides(goal: GoalInPlay) -> tuple[Side, ...]:
    return (goal.side,) if goal.side else ("party", "foes")


def _notes(conflict: Conflict, goal: GoalInPlay, names: Mapping[str, Words]) -> Iterator[Words]:
    if goal.id in conflict.denied:
        yield _("Denied, with no effect")
        return
    if conflict.phase == "over" and goal.id not in conflict.achieved:
        yield _RULINGS[goal.ruling]
    if goal.side:
        yield _("For {side}", side=SIDES_IF[conflict.among_pcs][goal.side])
    else:
        yield _("A race") if goal.foes_after else _("For either side")
    if goal.undoes:
        yield _("undoes “{goal}”", goal=conflict.goal(goal.undoes).name)
    else:
        yield from goal_words.effects(goal, names)
    if goal.foes_after:
        for side in _sides(goal):
            first = goals.lock(conflict, goal, side)
            if first:
                yield _("{side} after “{goal}”", side=SIDES_IF[conflict.among_pcs][side], goal=first.name)
            else:
                yield _("open to {side}", side=SIDES_IF[conflict.among_pcs][side])
    elif first := goals.lock(conflict, goal, _sides(goal)[0]):
        yield _("after “{goal}”", goal=first.name)
    if goal.undo_difficulty:
        yield _("can be undone at {difficulty}", difficulty=goal.undo_difficulty)
    if goal.standing:
        yield _("a standing option")


def conflict_conditions(conflict: Conflict) -> tuple[tuple[str, Words], ...]:
    """Each sentence, after the entry of the rules reference that explains it."""
    lines: list[tuple[str, Words]] = []
    for condition in conflict.overarching:
        name = CONDITIONS.names[condition]
        lines.append(("overarching", _("Overarching: everyone is {condition}, and cures for one fail", condition=name)))
    for starting in conflict.starting_conditions:
        whom, name = goal_words.names(conflict).get(starting.whom), CONDITIONS.names[starting.condition]
        if whom:
            lines.append((starting.condition, _("At the start: {condition} on {whom}", condition=name, whom=whom)))
    return tuple(lines)
