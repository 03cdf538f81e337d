"""The goals in the middle of the board."""

from collections.abc import Mapping
from functools import lru_cache

from engine.anima.data.traits import CONDITIONS
from engine.anima.messages.terms import SIDES
from engine.anima.model.content import GoalEffect
from engine.anima.model.state import Conflict, GoalInPlay
from engine.anima.rules.goals import locked
from engine.core.data import Data
from engine.core.messages import Words, _
from engine.core.words import signed


class GoalRow(Data, frozen=True):
    goal: GoalInPlay
    achieved: bool
    # The name of the goal that must be achieved first.
    locked_by: Words
    effects: tuple[Words, ...]


def rows(conflict: Conflict) -> list[GoalRow]:
    names: dict[str, Words] = {fighter.id: fighter.name for fighter in conflict.fighters}
    names.update(SIDES)
    return [_row(conflict, goal, names) for goal in conflict.goals]


def _row(conflict: Conflict, goal: GoalInPlay, names: Mapping[str, Words]) -> GoalRow:
    locked_by = conflict.goal(goal.after).name if locked(conflict, goal) else ""
    effects = tuple(_in_words(effect, names.get(effect.whom)) for effect in goal.effects)
    return GoalRow(goal, goal.id in conflict.achieved, locked_by, effects)


@lru_cache(maxsize=1024)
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
