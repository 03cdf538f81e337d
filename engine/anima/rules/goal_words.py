"""A goal's effects in words."""

from collections.abc import Mapping

from engine.anima.data.traits import CONDITIONS
from engine.anima.messages.goals import WHOM
from engine.anima.messages.terms import SIDES
from engine.anima.model.content import ALLIES, ENEMIES, EVERYONE, OWNER, GoalEffect
from engine.anima.model.state import Conflict, GoalInPlay
from engine.api import Words, _, signed

UNNAMED: dict[str, Words] = {
    OWNER: WHOM["owner"],
    ALLIES: WHOM["allies"],
    ENEMIES: WHOM["enemies"],
    EVERYONE: WHOM["everyone"],
    **SIDES,
}


def names(conflict: Conflict) -> dict[str, Words]:
    """Of all whom a goal can speak of."""
    return {**{fighter.id: fighter.name for fighter in conflict.fighters}, **UNNAMED}


def effects(goal: GoalInPlay, known: Mapping[str, Words]) -> tuple[Words, ...]:
    if not goal.each:
        return tuple(_in_words(effect, known.get(effect.whom)) for effect in goal.effects)
    return tuple(
        _in_words(effect, WHOM["copy_owner"])
        if effect.whom == OWNER
        else _("after the last copy, {effect}", effect=_in_words(effect, known.get(effect.whom)))
        for effect in goal.effects
    )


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
        case "overarch":
            return _("makes {condition} overarching", condition=condition)
        case "darken":
            return _("brings Darkness")
        case "brighten":
            return _("ends Darkness")
        case "rearm":
            return _("rearms {whom}", whom=whom)
        case "end":
            return _("wins the conflict")
