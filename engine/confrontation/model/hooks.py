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
    LEAPS = auto()
    IMPACT = auto()

    SHOT_DIFFICULTY = auto()
    DIFFICULTY_AS_TARGET = auto()
    STRAYS_UP_TO = auto()
    SHOTS = auto()
    SHOT_STRENGTH = auto()
    ASSAULT_SHOT_DIFFICULTY = auto()
    AWARENESS = auto()

    COMBAT_DICE = auto()
    MAX_IN_ATTACK = auto()
    ATTACK_DICE = auto()
    DEFENCE_DICE = auto()
    ALL_OUT_BONUS = auto()
    COUNTER_MARGIN = auto()
    PURSUITS = auto()

    DAMAGE_TAKEN = auto()
    ROWS_DEALT = auto()
    ROWS_TAKEN = auto()
    STEPS_DEALT = auto()
    STEPS_TAKEN = auto()
    WOUND_PENALTY = auto()
    WOUND_BONUS = auto()
    SURVIVES_FROM = auto()
    SHARED_SURVIVAL = auto()
    LIVES = auto()
    FEAR_LENT = auto()
    UNAFRAID_UP_TO = auto()
    COURAGE_DICE_AGAINST = auto()

    LEADERSHIP_RANGE = auto()
    COURAGE_SUPPORT = auto()
    DISCIPLINE_SUPPORT = auto()
    SUPPORT_RANGE = auto()

    GEMS_RECOVERED = auto()
    EXTRA_GEMS = auto()
    GEM_CAPACITY = auto()
    FAITH = auto()
    AURA = auto()
    FAITH_KEPT = auto()
    FAITH_GIVEN = auto()
    SPARED_FROM = auto()
    SUMMONING_LIMIT = auto()
    ARTIFACTS = auto()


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
    FIRE_ASSAULTING = auto()
    ACT_IN_MID_MOVE = auto()
    DEPLOY_ANYWHERE = auto()
    GIVE_COVER = auto()
    FLY = auto()
    PASS_THROUGH = auto()
    DISENGAGE_FREELY = auto()
    COUNTER_ATTACK = auto()
    STRIKE_BACK = auto()
    DEFEND_EARLY = auto()
    HOLD_A_DIE = auto()
    PAIR_ATTACK_DICE = auto()
    FEINT = auto()
    KILL_ON_A_DOUBLE = auto()
    ADD_A_STRENGTH_DIE = auto()
    FRIGHTEN_THE_FEARSOME = auto()
    FRIGHTEN_THE_IMMUNE = auto()
    STAND_BY_DISCIPLINE = auto()
    FIGHT_AS_WARRIOR = auto()
    INVOKE_AND_ASSAULT = auto()
    OPPOSE_UNSEEN = auto()
    COUNT_ENEMIES = auto()
    JOIN_AS_ALLY = auto()
    FLEE = auto()
    RALLY = auto()
    # A figure may do these unless a trait forbids it.
    ACT = auto()
    MOVE = auto()
    TURN_FREELY = auto()
    DISENGAGE_BY_INITIATIVE = auto()
    USE_DOORS = auto()
    SHOOT = auto()
    DO_MORE_THAN_FIRE = auto()
    BE_TARGETED = auto()
    CAST = auto()
    CALL = auto()
    OPPOSE = auto()
    ATTACK = auto()
    DEFEND = auto()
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
    BE_AFFECTED = auto()
    BE_HEALED = auto()
    BE_SACRIFICED = auto()
    SUFFER_DOUBLES = auto()
    COUNT_FRIENDS = auto()


class Trigger(StrEnum):
    """An event that a trait may act on."""

    IN_PLAY = auto()
    DEPLOYS = auto()
    BATTLE_BEGINS = auto()
    CHARGES = auto()
    WOUNDS_ANOTHER = auto()
    KILLS = auto()
    KILLED = auto()
    MAINTENANCE = auto()


class Moment(StrEnum):
    """A time at which a trait may give its player a choice."""

    ANY_TIME = auto()
    ROUND_BEGINS = auto()
    ORDERING_CARDS = auto()
    PLAYING_CARDS = auto()
    ACTIVATED = auto()
    BESIDE_A_MYSTIC = auto()
    CASTING = auto()
    CALLING = auto()
    FIRING = auto()
    ASSAULTING = auto()
    BEFORE_INITIATIVE = auto()
    PLACING_DICE = auto()
    BETWEEN_EXCHANGES = auto()
    MAINTENANCE = auto()


class Verb(StrEnum):
    """What a trait may set off."""

    # These switch on the trait's own effects that name the choice.
    FOR_THE_ACTION = auto()
    FOR_THE_COMBAT = auto()
    FOR_THE_ROUND = auto()
    FOR_ONE_ROLL = auto()
    FOR_ONE_ATTACK = auto()
    # These give the trait that the effect names.
    HAVE = auto()
    INFLICT = auto()
    GAIN = auto()
    # Each of these is a procedure.
    ROLL_FOR_THE_MOON = auto()
    BLEND_IN = auto()
    SET_BARRICADES = auto()
    LAY_TRAP = auto()
    HIDE = auto()
    INFILTRATE = auto()
    RALLY_ALL = auto()
    RATION = auto()
    MUTATE = auto()
    USE_AUTHORITY = auto()
    BRAVE = auto()
    CURE = auto()
    GIVE_LIFE = auto()
    GIVE_BLOOD = auto()
    POISON = auto()
    ROLL_TOXIC_DAMAGE = auto()
    TRIUMPH = auto()
    FIGHT_ON = auto()
    RISE = auto()
    WAIT_TO_RETURN = auto()
    SUFFER_POISON = auto()
    DECAY = auto()
    REGENERATE = auto()
    REPAIR = auto()
    TREAT = auto()


class Fact(StrEnum):
    # These are about the figure, and are known to every effect.
    ROUTED = auto()
    STUNNED = auto()
    WOUND = auto()
    LIGHTLY_WOUNDED = auto()
    HAS_MOVED = auto()
    HAS_CHARGED = auto()
    HAS_ACTED = auto()
    IDLE = auto()
    ONLY_FIRES = auto()
    HAS_ROLLED_DAMAGE = auto()
    FIRST_COMBAT = auto()
    REELING = auto()
    HAS_RISEN = auto()
    CHARACTER = auto()
    RANK_LEVEL = auto()
    FEARSOME = auto()
    PRINTED_COURAGE = auto()
    SHOOTER = auto()
    ARTILLERY = auto()
    MACHINE = auto()
    MYSTIC = auto()
    PURE_MYSTIC = auto()
    HALF_POWER = auto()
    MUTATION = auto()
    MUST_DEFEND = auto()
    DICE_FORCED = auto()
    OPPONENTS = auto()
    EXTRA_OPPONENTS = auto()
    NOW_CHARGING = auto()
    FACES_CHARGED = auto()
    # These are about one trait.
    IMPROVED = auto()
    COUNTER = auto()
    # These are about what is being asked.
    WALKING = auto()
    RUNNING = auto()
    CHARGING = auto()
    ENGAGING = auto()
    PURSUING = auto()
    FLEEING = auto()
    MORALE = auto()
    SUSTAINED = auto()
    DISENGAGING = auto()
    BY_STRENGTH = auto()
    MELEE = auto()
    SHOT = auto()
    MARGIN = auto()
    MAGIC = auto()
    PAIRED = auto()
    CAPPED_ATTACK = auto()
    FIRST_AT_CHARGED = auto()
    TARGET_RESILIENCE = auto()
    EXCEPTIONAL = auto()
    STUNNING = auto()
    WOUNDING = auto()
    ENEMY_PRIEST = auto()


# The moments at which a choice is made by a button, and those at which it is part of an action's form.
BY_BUTTON = (Moment.ANY_TIME, Moment.ORDERING_CARDS, Moment.ACTIVATED, Moment.PLACING_DICE, Moment.BETWEEN_EXCHANGES)
IN_AN_ACTION = (Moment.CASTING, Moment.CALLING, Moment.FIRING, Moment.ASSAULTING)
# Where the rules look for each verb.
WHEN_DONE: dict[Verb, tuple[Trigger | Moment, ...]] = {
    Verb.FOR_THE_ACTION: IN_AN_ACTION,
    Verb.FOR_THE_COMBAT: (Moment.PLACING_DICE, Moment.BEFORE_INITIATIVE),
    Verb.FOR_THE_ROUND: (*BY_BUTTON, *IN_AN_ACTION, Moment.BEFORE_INITIATIVE),
    Verb.FOR_ONE_ROLL: BY_BUTTON,
    Verb.FOR_ONE_ATTACK: BY_BUTTON,
    Verb.HAVE: (Trigger.IN_PLAY,),
    Verb.INFLICT: (Trigger.WOUNDS_ANOTHER, Trigger.CHARGES),
    Verb.GAIN: (Trigger.CHARGES, Trigger.WOUNDS_ANOTHER, Trigger.KILLS),
    Verb.ROLL_FOR_THE_MOON: (Trigger.BATTLE_BEGINS,),
    Verb.BLEND_IN: (Trigger.BATTLE_BEGINS,),
    Verb.SET_BARRICADES: (Trigger.DEPLOYS,),
    Verb.LAY_TRAP: (Trigger.DEPLOYS,),
    Verb.HIDE: (Trigger.BATTLE_BEGINS,),
    Verb.INFILTRATE: (Trigger.BATTLE_BEGINS,),
    Verb.RALLY_ALL: (Moment.ROUND_BEGINS,),
    Verb.RATION: (Moment.ORDERING_CARDS,),
    Verb.MUTATE: (Moment.ANY_TIME,),
    Verb.USE_AUTHORITY: (Moment.PLAYING_CARDS,),
    Verb.BRAVE: (Trigger.CHARGES,),
    Verb.CURE: (Moment.ACTIVATED,),
    Verb.GIVE_LIFE: (Moment.BESIDE_A_MYSTIC,),
    Verb.GIVE_BLOOD: (Moment.BESIDE_A_MYSTIC,),
    Verb.POISON: (Trigger.WOUNDS_ANOTHER,),
    Verb.ROLL_TOXIC_DAMAGE: (Trigger.WOUNDS_ANOTHER,),
    Verb.TRIUMPH: (Trigger.KILLS,),
    Verb.FIGHT_ON: (Trigger.KILLED,),
    Verb.RISE: (Trigger.KILLED,),
    Verb.WAIT_TO_RETURN: (Trigger.KILLED,),
    Verb.SUFFER_POISON: (Trigger.MAINTENANCE,),
    Verb.DECAY: (Trigger.MAINTENANCE,),
    Verb.REGENERATE: (Trigger.MAINTENANCE,),
    Verb.REPAIR: (Trigger.MAINTENANCE,),
    Verb.TREAT: (Moment.MAINTENANCE,),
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
