"""The names by which traits act on the rules. docs/tactics-traits.md says what each one means."""

from enum import StrEnum, auto

from engine.api import Hooks


class Kind(StrEnum):
    BANE = auto()
    BOON = auto()
    # What sets a reaction off.
    TRIGGER = auto()


class Value(StrEnum):
    FULL_HP = auto()
    MOVE = auto()
    JUMP = auto()
    ACCURACY = auto()
    EVADE = auto()
    SHIELD = auto()
    MITIGATION = auto()
    RESISTANCE = auto()
    RANGE = auto()
    DAMAGE_TAKEN = auto()
    HEALING_TAKEN = auto()


class Roll(StrEnum):
    INITIATIVE = auto()
    TO_HIT = auto()
    DAMAGE = auto()
    HEALING = auto()
    AFFLICTION = auto()
    CHANNELING = auto()
    CONDITION = auto()


class Permission(StrEnum):
    TAKE_TURN = auto()
    MOVE = auto()
    ATTACK = auto()
    USE_ABILITY = auto()
    USE_ITEM = auto()
    CHANNEL = auto()
    REACT = auto()


class Occasion(StrEnum):
    """The names on the event hook."""

    ROUND_STARTS = auto()
    TURN_ENDS = auto()
    HURT = auto()
    LANDS_HIT = auto()
    HIT = auto()
    MISSED = auto()
    DAMAGED = auto()
    ALLY_HIT = auto()


class Verb(StrEnum):
    ROLL_DAMAGE = auto()
    ROLL_HEALING = auto()
    LOSE_HP = auto()
    REGAIN_HP = auto()
    GAIN_SWAGGER = auto()
    GAIN = auto()
    INFLICT = auto()
    END = auto()
    REACT = auto()


class Fact(StrEnum):
    # About the trait's holder.
    TIER = auto()
    ROUND = auto()
    HEIGHT = auto()
    WOUNDED = auto()
    LEADER = auto()
    MOVED = auto()
    CHANNELING = auto()
    ON_ROUGH = auto()
    # About the technique in hand, whoever is using it.
    WEAPON = auto()
    ABILITY = auto()
    ITEM = auto()
    MELEE = auto()
    AREA = auto()
    CHARGED = auto()
    RISKY = auto()
    REACTION = auto()
    # About its user and one of its targets.
    DISTANCE = auto()
    FROM_SIDE = auto()
    FROM_BEHIND = auto()
    FROM_ABOVE = auto()
    FROM_BELOW = auto()


HOOKS = Hooks(
    values=tuple(Value),
    rolls=tuple(Roll),
    permissions=tuple(Permission),
    events=tuple(Occasion),
    verbs=tuple(Verb),
    facts=tuple(Fact),
)
# The occasions on which there is an attacker to react to.
ATTACKED = (Occasion.HIT, Occasion.MISSED, Occasion.DAMAGED, Occasion.ALLY_HIT)
