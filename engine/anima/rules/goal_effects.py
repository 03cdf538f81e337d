"""What achieving a goal does, and undoing a reversible one."""

from collections.abc import Iterable, Iterator
from typing import Any

from msgspec.structs import replace

from engine.anima.messages.goals import GoalText
from engine.anima.model import events
from engine.anima.model.content import ALLIES, ENEMIES, EVERYONE, OWNER, GoalEffect, Side
from engine.anima.model.state import Conflict, Fighter, GoalInPlay, Outcome, other_side
from engine.anima.model.trait_ids import CONDITION_IDS
from engine.anima.rules import conditions, goals, overarching
from engine.anima.rules.play import Play
from engine.api import Words, numbered


def achieve(play: Play, goal: GoalInPlay, achiever: Fighter, whose: str = "") -> None:
    """`whose` is the owner of the copy, if the goal is individual."""
    if goal.undoes:
        _undo(play, goal, achiever.side)
    elif goal.each:
        _achieve_copy(play, goal, achiever.side, whose)
    else:
        _complete(play, goal, goal.effects, achiever.side, achiever.id)
        _offer_undoing(play, goal)


def deny(play: Play, goal: GoalInPlay) -> None:
    play.set(denied=(*play.state.denied, goal.id))


def complete_settled(play: Play) -> None:
    """The GM may have taken away the last character who had an open copy of an individual goal."""
    for goal in play.state.goals:
        if goal.settled and goal.id not in play.state.achieved:
            _complete_if_settled(play, goal.id, goal.side or play[goal.settled[-1]].side)


def reached(conflict: Conflict, effect: GoalEffect, side: Side, owner: str) -> list[Fighter]:
    """Those on the field whom an effect is for, when this side achieves it."""
    whom = {OWNER: owner, ALLIES: side, ENEMIES: other_side(side)}.get(effect.whom, effect.whom)
    present = (fighter for fighter in conflict.fighters if fighter.place == "field")
    return [fighter for fighter in present if whom in (EVERYONE, fighter.id, fighter.side)]


def _achieve_copy(play: Play, goal: GoalInPlay, side: Side, whose: str) -> None:
    _update(play, goal.id, settled=(*goal.settled, whose))
    reversal = _take_effects(play, [effect for effect in goal.effects if effect.whom == OWNER], side, whose)
    _offer_undoing(play, goal, whose, reversal)
    _complete_if_settled(play, goal.id, side)


def _complete_if_settled(play: Play, goal_id: str, side: Side) -> None:
    goal = play.state.goal(goal_id)
    if not goals.open_copies(play.state, goal):
        play.log(events.AllCopiesAchieved(goal.name))
        _complete(play, goal, [effect for effect in goal.effects if effect.whom != OWNER], side, "")


def _complete(play: Play, goal: GoalInPlay, effects: Iterable[GoalEffect], side: Side, owner: str) -> None:
    _set_achieved(play, goal.id, True)
    reversal = _take_effects(play, effects, side, owner)
    if goal.undo_difficulty:
        _update(play, goal.id, reversal=reversal)


def _offer_undoing(play: Play, goal: GoalInPlay, whose: str = "", effects: tuple[GoalEffect, ...] = ()) -> None:
    """A goal, or a copy, that is achieved again gets back the same goal for undoing it."""
    if not goal.undo_difficulty:
        return
    for other in play.state.goals:
        if (other.undoes, other.undoes_for) == (goal.id, whose):
            _update(play, other.id, effects=effects)
            _set_achieved(play, other.id, False)
            return
    name: Words = goal.undo_name or GoalText.undo(goal.name)
    undoing = GoalInPlay(
        id=numbered("undo", [other.id for other in play.state.goals], first=play.next_id()),
        name=GoalText.copy(name, play[whose].name) if whose else name,
        difficulty=goal.undo_difficulty,
        side=other_side(goal.side) if goal.side else None,
        effects=effects,
        undoes=goal.id,
        undoes_for=whose,
    )
    play.set(goals=(*play.state.goals, undoing))


def _undo(play: Play, undoing: GoalInPlay, side: Side) -> None:
    goal = play.state.goal(undoing.undoes)
    _set_achieved(play, undoing.id, True)
    _set_achieved(play, goal.id, False)
    _update(play, goal.id, settled=tuple(who for who in goal.settled if who != undoing.undoes_for), reversal=())
    play.log(events.GoalReopened(goal.name))
    _take_effects(play, (*goal.reversal, *undoing.effects), side, "")


def _take_effects(play: Play, effects: Iterable[GoalEffect], side: Side, owner: str) -> tuple[GoalEffect, ...]:
    """Returns the effects that would put back what these have changed."""
    before = play.state
    for effect in effects:
        _take_effect(play, effect, side, owner)
    return tuple(_reversal(before, play.state))


def _take_effect(play: Play, effect: GoalEffect, side: Side, owner: str) -> None:
    if effect.do == "end":
        play.set(outcome=Outcome(side, "goal"))
    elif effect.do in ("darken", "brighten"):
        conditions.set_darkness(play, effect.do == "darken")
    elif effect.do == "rearm":
        play.update(effect.whom, disarmed=False)
        play.log_about(effect.whom, events.Rearmed(play[effect.whom].name))
    elif effect.condition and effect.do == "overarch":
        overarching.start(play, effect.condition)
    elif effect.condition and ends_overarching(play.state, effect):
        overarching.end(play, effect.condition)
    else:
        for fighter in reached(play.state, effect, side, owner):
            _affect(play, fighter, effect)


def ends_overarching(conflict: Conflict, effect: GoalEffect) -> bool:
    """A cure for one character fails, even if it comes from a goal."""
    is_for_many = effect.whom in (EVERYONE, ALLIES, ENEMIES, "party", "foes")
    return effect.do == "lift" and is_for_many and effect.condition in conflict.overarching


def _affect(play: Play, fighter: Fighter, effect: GoalEffect) -> None:
    if effect.do == "defense":
        play.update(fighter.id, defense_shift=fighter.defense_shift + effect.amount)
        play.log_about(fighter.id, events.DefenseChanged(fighter.name, effect.amount))
    elif effect.condition and effect.do == "inflict":
        conditions.inflict(play, fighter.id, effect.condition)
    elif effect.condition:
        conditions.lift(play, fighter.id, effect.condition)


def _reversal(before: Conflict, after: Conflict) -> Iterator[GoalEffect]:
    if before.darkness != after.darkness:
        yield GoalEffect("darken" if before.darkness else "brighten")
    for condition in CONDITION_IDS:
        if condition in before.overarching and condition not in after.overarching:
            yield GoalEffect("overarch", condition=condition)
        elif condition in after.overarching and condition not in before.overarching:
            yield GoalEffect("lift", EVERYONE, condition=condition)
    personal = [each for each in CONDITION_IDS if each not in (*before.overarching, *after.overarching)]
    for old, new in zip(before.fighters, after.fighters, strict=True):
        if old.defense_shift != new.defense_shift:
            yield GoalEffect("defense", old.id, old.defense_shift - new.defense_shift)
        for condition in personal:
            if (condition in old.conditions) != (condition in new.conditions):
                yield GoalEffect("inflict" if condition in old.conditions else "lift", old.id, condition=condition)


def _update(play: Play, goal_id: str, **changes: Any) -> None:
    play.set(goals=tuple(replace(goal, **changes) if goal.id == goal_id else goal for goal in play.state.goals))


def _set_achieved(play: Play, goal_id: str, achieved: bool) -> None:
    others = tuple(other for other in play.state.achieved if other != goal_id)
    play.set(achieved=(*others, goal_id) if achieved else others)
