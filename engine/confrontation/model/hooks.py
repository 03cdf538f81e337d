"""What the rules ask a figure's abilities and conditions about. docs/confrontation-traits.md explains each name."""

from enum import StrEnum, auto

from engine.api import Hooks


class Value(StrEnum):
    MOVE = auto()
    INITIATIVE = auto()
    ATTACK = auto()
    STRENGTH = auto()
    DEFENCE = auto()
    RESILIENCE = auto()
    AIM = auto()
    COURAGE = auto()
    DISCIPLINE = auto()
    POWER = auto()
    FEAR = auto()

    PACE = auto()
    CHARGING_FORCE = auto()
    STANDING_FORCE = auto()
    DISENGAGE_DIFFICULTY = auto()

    SHOT_DIFFICULTY = auto()
    DIFFICULTY_AS_TARGET = auto()
    STRAYS_UP_TO = auto()

    COMBAT_DICE = auto()
    MAX_IN_ATTACK = auto()

    DAMAGE_TAKEN = auto()
    ROWS_DEALT = auto()
    ROWS_TAKEN = auto()
    STEPS_DEALT = auto()
    STEPS_TAKEN = auto()
    WOUND_PENALTY = auto()
    WOUND_BONUS = auto()

    LEADERSHIP_RANGE = auto()
    COURAGE_SUPPORT = auto()
    DISCIPLINE_SUPPORT = auto()
    SUPPORT_RANGE = auto()

    GEMS_RECOVERED = auto()
    FAITH = auto()
    AURA = auto()


class Roll(StrEnum):
    # Every test is this, and also has one or two of the names that follow.
    TEST = auto()
    INITIATIVE = auto()
    ATTACK = auto()
    DEFENCE = auto()
    AIM = auto()
    COURAGE = auto()
    DISCIPLINE = auto()
    INCANTATION = auto()
    MIRACLE = auto()
    TACTICAL = auto()
    RALLY = auto()
    DISENGAGE = auto()
    COUNTER = auto()
    CENSURE = auto()
    MANA = auto()
    # Not a test.
    DAMAGE = auto()


class Permission(StrEnum):
    # A figure may do these only if a trait allows it.
    LEAD = auto()
    CHARGE_RUTHLESSLY = auto()
    CHARGE_UNSEEN = auto()
    FLEE = auto()
    RALLY = auto()
    # A figure may do these unless a trait forbids it.
    MOVE = auto()
    USE_DOORS = auto()
    SHOOT = auto()
    CAST = auto()
    CALL = auto()
    OPPOSE = auto()
    ATTACK = auto()
    PURSUE = auto()
    COMMAND = auto()
    HOLD_OBJECTIVES = auto()
    BELIEVE = auto()
    ROLL_SIXES_AGAIN = auto()
    USE_ACTIVE_ABILITIES = auto()
    COMPARE_FORCES = auto()
    GIVE_CHARGE_PENALTY = auto()
    TAKE_CHARGE_PENALTY = auto()
    BE_LED = auto()
    BE_FRIGHTENED = auto()
    BE_STUNNED = auto()
    BE_POISONED = auto()


class Trigger(StrEnum):
    """An event that a trait may act on."""

    WOUNDS_ANOTHER = auto()
    KILLED = auto()
    MAINTENANCE = auto()


class Moment(StrEnum):
    """A time at which a trait may give its player a choice."""

    PLAYING_CARDS = auto()
    MAINTENANCE = auto()


class Verb(StrEnum):
    """A procedure that a trait may set off."""

    POISON = auto()
    SUFFER_POISON = auto()
    REGENERATE = auto()
    RISE = auto()
    TREAT = auto()
    USE_AUTHORITY = auto()


class Fact(StrEnum):
    # These are about the figure, and are known to every effect.
    ROUTED = auto()
    STUNNED = auto()
    WOUND = auto()
    HAS_MOVED = auto()
    HAS_CHARGED = auto()
    REELING = auto()
    HAS_RISEN = auto()
    CHARACTER = auto()
    OPPONENTS = auto()
    EXTRA_OPPONENTS = auto()
    # These are about what is being asked.
    WALKING = auto()
    RUNNING = auto()
    CHARGING = auto()
    ENGAGING = auto()
    PURSUING = auto()
    FLEEING = auto()
    MORALE = auto()
    SUSTAINED = auto()
    BY_STRENGTH = auto()
    MELEE = auto()
    SHOT = auto()
    MAGIC = auto()
    EXCEPTIONAL = auto()
    STUNNING = auto()
    WOUNDING = auto()


# Each procedure has one place in the rules.
WHEN_DONE: dict[Verb, Trigger | Moment] = {
    Verb.POISON: Trigger.WOUNDS_ANOTHER,
    Verb.SUFFER_POISON: Trigger.MAINTENANCE,
    Verb.REGENERATE: Trigger.MAINTENANCE,
    Verb.RISE: Trigger.KILLED,
    Verb.TREAT: Moment.MAINTENANCE,
    Verb.USE_AUTHORITY: Moment.PLAYING_CARDS,
}

HOOKS = Hooks(
    values=list(Value),
    rolls=list(Roll),
    permissions=list(Permission),
    events=list(Trigger),
    choices=list(Moment),
    verbs=list(Verb),
    facts=list(Fact),
)
