"""The goals in the middle of the board."""

from engine.anima.data.traits import CONDITIONS
from engine.anima.messages.terms import SIDES
from engine.anima.model.content import GoalEffect
from engine.anima.model.state import Conflict, GoalInPlay
from engine.anima.rules.goals import locked
from engine.api import Data, Words, _, remembered, signed


class GoalRow(Data, frozen=True):
    goal: GoalInPlay
    achieved: bool
    # The name of the goal that must be achieved first.
    locked_by: Words
    effects: tuple[Words, ...]


def rows(conflict: Conflict) -> tuple[GoalRow, ...]:
    characters = tuple((fighter.id, fighter.name) for fighter in conflict.fighters)
    return _rows(conflict.goals, conflict.achieved, characters)


@remembered
def _rows(
    goals: tuple[GoalInPlay, ...], achieved: tuple[str, ...], characters: tuple[tuple[str, str], ...]
) -> tuple[GoalRow, ...]:
    names: dict[str, Words] = dict([*characters, *SIDES.items()])
    goal_names = {goal.id: goal.name for goal in goals}
    found = []
    for goal in goals:
        locked_by = goal_names[goal.after] if locked(goal, achieved) else ""
        effects = tuple(_in_words(effect, names.get(effect.whom)) for effect in goal.effects)
        found.append(GoalRow(goal, goal.id in achieved, locked_by, effects))
    return tuple(found)


def _in_words(effect: GoalEffect, name: Words | None) -> Words:
    whom = name or _("an adversary")
    condition = CONDITIONS.names[effect.condition] if effect.condition else ""
    match effect.do:
        case "defense":
            return _("defense {amount} for {whom}", amount=signed(effect.amount), whom=whom)
        case "inflict":
            return _("{condition} on {whom}", condition=condition, whom=whom)
        case "lift":
            return _("lifts {condition} from {whom}", condition=condition, whom=whom)
        case "darken":
            return _("brings Darkness")
        case "brighten":
            return _("ends Darkness")
        case "rearm":
            return _("rearms {whom}", whom=whom)
        case "end":
            return _("wins the conflict")
