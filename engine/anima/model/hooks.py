"""The names that the rules ask traits about. docs/anima-traits.md explains each one."""

from enum import StrEnum, auto
from typing import get_args

from engine.anima.model.content import Kind, PowerKind, RollKind
from engine.anima.model.trait_ids import CONDITION_IDS, ELEMENT_IDS
from engine.api import Hooks


class Value(StrEnum):
    ACTION_CAP = auto()
    CHARGE_CAP = auto()
    WOUND_BOXES = auto()
    DEFENSE = auto()
    TARGET_DEFENSE = auto()
    DICE_AGAINST = auto()
    WOUNDS_GIVEN = auto()
    WOUNDS_TAKEN = auto()
    SKILL_DICE = auto()
    MANEUVER_CAP = auto()
    COMBINED_CAP = auto()
    BREATH_DICE = auto()
    POWER_COST = auto()
    ACTIONS = auto()
    RECOVERY_DIFFICULTY = auto()
    WEAPON_SLOTS = auto()
    BONDS = auto()
    BOND_LEVEL = auto()
    EIDOLON_BOXES = auto()
    THREAT = auto()
    # Only for a template, or a level of eidolon.
    SKILL_RATING = auto()
    POWER_PICKS = auto()


class Permission(StrEnum):
    MANEUVER = auto()
    STRIKE = auto()
    ACHIEVE = auto()
    USE_POWERS = auto()
    REROLL = auto()
    HEAL = auto()
    SEE_IN_DARK = auto()
    PASS_MANEUVER_CAP = auto()
    REACH_GROUPS = auto()
    SHARE_DICE = auto()
    POOL_POWERS = auto()
    REFIT_WEAPON = auto()
    FIND_GATE = auto()
    # Followed by an element, as in "element.fire".
    ELEMENT = auto()
    # Followed by a condition, as in "gain.poisoned".
    GAIN = auto()


class Moment(StrEnum):
    """An event that happens to a character. The log stores these names."""

    START = auto()
    TURN_START = auto()
    TURN_END = auto()
    ACTION_POOL_EMPTY = auto()
    AIMED_AT = auto()
    WOUNDED = auto()
    ALLY_WOUNDED = auto()
    WOUNDING = auto()
    STRIKE_WOUNDS = auto()
    VICTORY = auto()
    FAILURE = auto()
    TOKEN_EARNED = auto()
    POWER_USED = auto()
    LOVED_AIMED_AT = auto()
    LOVED_WOUNDED = auto()
    FEARED_STRIKES = auto()
    FEARED_TOKEN = auto()
    BOND_BROKEN = auto()


class ChoicePoint(StrEnum):
    CONFLICT = auto()
    TARGETED = auto()


class Verb(StrEnum):
    """What may follow from an event."""

    GAIN_ACTION = auto()
    GAIN_STRIKE = auto()
    GAIN_CHARGE = auto()
    LOSE_ACTION = auto()
    LOSE_STRIKE = auto()
    LOSE_CHARGE = auto()
    POISON = auto()
    REFRESH = auto()
    DRAIN = auto()
    WOUND = auto()
    HEAL = auto()
    COMBO = auto()
    DARKEN = auto()
    BRIGHTEN = auto()
    KEEP_CHARGE = auto()
    FALL = auto()
    GATE = auto()
    VORTEX = auto()
    SPAWN = auto()
    # Each followed by a condition, as in "inflict.slowed".
    INFLICT = auto()
    LIFT = auto()
    CLEAR = auto()
    # Only for the effects of a power that is used on an eidolon.
    SUMMON = auto()
    BANISH = auto()


class ChoiceVerb(StrEnum):
    PICK_ALLY = auto()
    PICK_ENEMY = auto()
    EXPLOIT = auto()


class Fact(StrEnum):
    SEES_IN_DARK = auto()
    DARKNESS = auto()
    ROUND = auto()
    WOUNDS_MARKED = auto()
    TOKENS = auto()
    ARMED = auto()
    NEMESIS_HERE = auto()
    NEMESIS_ALONE = auto()
    RATING = auto()
    WOUNDS = auto()
    CHARGE_PAID = auto()
    LAST_ENEMY = auto()
    PARTICIPANTS = auto()
    HIGH_DEFENSE = auto()
    HIGH_LEVEL = auto()
    OVERARCHING = auto()
    # Followed by an element, as in "element.fire".
    ELEMENT = auto()
    # Each followed by a type or a condition, as in "is.blinded" and "against.swarm".
    IS = auto()
    AGAINST = auto()
    # Followed by a kind of power, as in "power.boost".
    POWER = auto()


def about(hook: str, what: str) -> str:
    """The full name of a hook that is followed by a condition, a type or a kind."""
    return f"{hook}.{what}"


_STATES = (*get_args(Kind), *CONDITION_IDS)
_FOLLOWED_BY: dict[str, tuple[str, ...]] = {
    Permission.GAIN: CONDITION_IDS,
    Verb.INFLICT: CONDITION_IDS,
    Verb.LIFT: CONDITION_IDS,
    Verb.CLEAR: CONDITION_IDS,
    # Also the permission of that name.
    Fact.ELEMENT: ELEMENT_IDS,
    Fact.IS: _STATES,
    Fact.AGAINST: _STATES,
    Fact.POWER: get_args(PowerKind),
}


def _full_names(hooks: type[StrEnum]) -> list[str]:
    names: list[str] = []
    for hook in hooks:
        if hook in _FOLLOWED_BY:
            names += [about(hook, what) for what in _FOLLOWED_BY[hook]]
        else:
            names.append(hook)
    return names


EVENT_VERBS = [name for name in _full_names(Verb) if name not in (Verb.SUMMON, Verb.BANISH)]
VERBS_AT: dict[str, tuple[str, ...]] = {
    ChoicePoint.CONFLICT: (ChoiceVerb.PICK_ALLY, ChoiceVerb.PICK_ENEMY),
    ChoicePoint.TARGETED: (ChoiceVerb.EXPLOIT,),
}
HOOKS = Hooks(
    values=list(Value),
    rolls=get_args(RollKind),
    permissions=_full_names(Permission),
    events=list(Moment),
    choices=list(ChoicePoint),
    verbs=[*EVENT_VERBS, *ChoiceVerb],
    facts=_full_names(Fact),
)
