"""What each participant puts into a maneuver or an achievement. An action that is not combined has one part."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.anima.messages.combined import Combined
from engine.anima.messages.terms import Reason
from engine.anima.model.state import Action, Conflict
from engine.anima.rules import skills
from engine.api import OMITTED, Modifier, Omittable


def helpers_dice(conflict: Conflict, action: Action) -> list[Modifier]:
    """Each helper's skill, as their own conditions change it, and the dice from their pool."""
    from_pool = Reason.action_dice if action.kind == "maneuver" else Reason.strike_dice
    pool: list[Modifier] = []
    for part in action.helpers:
        helper = conflict.fighter(part.who)
        pool += credited(
            [*skills.skill_dice(conflict, helper, part.skill), Modifier(from_pool, part.dice)], helper.name
        )
    return pool


def credited(terms: Iterable[Modifier], helper: str) -> list[Modifier]:
    return [replace(term, reason=Combined.of_helper(term.reason, helper)) for term in terms]


def helpers_names(conflict: Conflict, action: Action) -> Omittable[tuple[str, ...]]:
    return tuple(conflict.fighter(part.who).name for part in action.helpers) or OMITTED
