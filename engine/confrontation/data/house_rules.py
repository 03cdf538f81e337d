"""What a table's house rules may change, and the books that they leave it with."""

from collections.abc import Mapping
from functools import lru_cache

from engine.api import (
    AnyEffect,
    Catalogue,
    ChoiceEffect,
    EventEffect,
    HouseBook,
    HouseRules,
    PermissionEffect,
    ValueEffect,
    Vocabulary,
    _,
    named,
)
from engine.confrontation.data import hook_labels
from engine.confrontation.data.trait_books import ABILITIES, ACTIVE, CONDITIONS, Books
from engine.confrontation.model.hooks import WHEN_DONE, Fact, Moment, Permission, Roll, Trigger, Value, Verb

OF_ABILITIES, OF_CONDITIONS = "abilities", "conditions"
_KINDS = named(
    "confrontation.trait_kind",
    {"passive": _("passive ability"), ACTIVE: _("active ability"), "bane": _("bane"), "boon": _("boon")},
)
_STEPS = (Value.STEPS_DEALT, Value.STEPS_TAKEN)
_TABLE = (Value.ROWS_DEALT, Value.ROWS_TAKEN, *_STEPS)
_DAMAGE = (Value.RESILIENCE, Value.DAMAGE_TAKEN, *_TABLE, Roll.DAMAGE, Trigger.WOUNDS_ANOTHER)
_COMES_WITH: dict[str, tuple[str, ...]] = {
    Fact.WALKING: (Value.PACE, Value.SHOT_DIFFICULTY),
    **dict.fromkeys((Fact.RUNNING, Fact.CHARGING, Fact.ENGAGING, Fact.PURSUING, Fact.FLEEING), (Value.PACE,)),
    Fact.MORALE: (Roll.TEST, Permission.ROLL_SIXES_AGAIN),
    Fact.SUSTAINED: (Roll.TEST, Roll.DEFENCE),
    Fact.DISENGAGING: (Roll.TEST, Roll.INITIATIVE),
    Fact.BY_STRENGTH: (Value.DISENGAGE_DIFFICULTY, Roll.DISENGAGE),
    Fact.MELEE: (*_DAMAGE, Value.STRENGTH),
    **dict.fromkeys((Fact.SHOT, Fact.MAGIC), _DAMAGE),
    **dict.fromkeys(
        (Fact.PAIRED, Fact.FIRST_AT_CHARGED, Fact.CAPPED_ATTACK, Fact.TARGET_RESILIENCE), (Value.STRENGTH,)
    ),
    Fact.EXCEPTIONAL: _TABLE,
    **dict.fromkeys((Fact.STUNNING, Fact.WOUNDING), _STEPS),
    **dict.fromkeys(("is toxic", "is fear"), (Permission.BE_AFFECTED,)),
    Fact.MARGIN: (Value.SHOT_STRENGTH,),
    Fact.ENEMY_PRIEST: (Permission.BELIEVE,),
}
_VALUE_BOUNDS: dict[str, tuple[float, float]] = {
    Value.MOVE: (0, 99),
    Value.PACE: (0, 5),
    Value.COMBAT_DICE: (1, 12),
    **dict.fromkeys((Value.MAX_IN_ATTACK, Value.ATTACK_DICE, Value.DEFENCE_DICE), (0, 12)),
    **dict.fromkeys((Value.PURSUITS, Value.LIVES, Value.SHOTS, Value.LEAPS), (0, 9)),
    **dict.fromkeys(_TABLE, (-9, 9)),
    **dict.fromkeys((Value.SURVIVES_FROM, Value.SHARED_SURVIVAL, Value.SPARED_FROM), (1, 7)),
    Value.STRAYS_UP_TO: (0, 6),
    Value.COURAGE_DICE_AGAINST: (-3, 3),
    **dict.fromkeys((Value.FEAR, Value.GEMS_RECOVERED, Value.EXTRA_GEMS, Value.GEM_CAPACITY, Value.FAITH), (0, 99)),
    **dict.fromkeys((Value.FAITH_KEPT, Value.FAITH_GIVEN, Value.AURA), (0, 99)),
    ".dice": (1, 5),
    f"{Roll.DAMAGE}.dice": (2, 4),
    ".reroll_up_to": (0, 5),
    ".top_from": (3, 6),
    ".fails_up_to": (0, 4),
    ".second_chances": (0, 1),
}
_ON_A_D6 = (Verb.CURE, Verb.TREAT, Verb.RISE, Verb.DECAY, Verb.REGENERATE, Verb.REPAIR)
_VERB_BOUNDS: dict[str, tuple[float, float]] = {
    **dict.fromkeys((Verb.FOR_THE_ACTION, Verb.FOR_THE_COMBAT, Verb.FOR_THE_ROUND), (0, 12)),
    **dict.fromkeys(_ON_A_D6, (1, 6)),
    **dict.fromkeys((Verb.GIVE_BLOOD, Verb.SET_BARRICADES), (1, 4)),
    Verb.MUTATE: (-6, 12),
}


def _verbs_by_time(times: type[Trigger] | type[Moment]) -> Mapping[str, list[str]]:
    return {str(time): [str(verb) for verb in Verb if any(time is at for at in WHEN_DONE[verb])] for time in times}


def _asks_a_condition(_kind: str, effect: AnyEffect) -> bool:
    """Only an ability counts toward an army's limits, remembers what has been chosen for it, and enters the battle."""
    match effect:
        case ValueEffect(of=Value.ARTIFACTS) | PermissionEffect(to=Permission.JOIN_AS_ALLY) | ChoiceEffect():
            return False
        case EventEffect(on=Trigger.DEPLOYS | Trigger.BATTLE_BEGINS):
            return False
    return True


VOCABULARY = Vocabulary(
    values=hook_labels.VALUES,
    rolls=hook_labels.ROLLS,
    permissions=hook_labels.PERMISSIONS,
    events=hook_labels.EVENTS,
    choices=hook_labels.CHOICES,
    verbs=hook_labels.VERBS,
    facts=hook_labels.FACTS,
    numbers=hook_labels.NUMBERS,
    parts=("total", "dice", "reroll_up_to", "top_from", "fails_up_to", "second_chances"),
    verbs_on=_verbs_by_time(Trigger),
    verbs_at=_verbs_by_time(Moment),
    comes_with=_COMES_WITH,
    gives={Verb.HAVE: OF_ABILITIES, Verb.INFLICT: OF_CONDITIONS, Verb.GAIN: OF_CONDITIONS},
    value_bounds=_VALUE_BOUNDS,
    verb_bounds=_VERB_BOUNDS,
)
CATALOGUE = Catalogue(
    lambda _names: VOCABULARY,
    HouseBook(
        OF_ABILITIES,
        _("Abilities"),
        ABILITIES,
        kinds={kind: _KINDS[kind] for kind in ("passive", ACTIVE)},
        new=_("New ability"),
        hint=_("Every figure whose card has this name has the rule. A figure in rout has no active abilities."),
        takes_x=True,
        term_prefix="ability-",
    ),
    HouseBook(
        OF_CONDITIONS,
        _("Conditions"),
        CONDITIONS,
        kinds={kind: _KINDS[kind] for kind in ("bane", "boon")},
        new=_("New condition"),
        hint=_("An ability can inflict a condition for the round. One that is given by hand stays until it is taken."),
        takes_x=True,
        asks=_asks_a_condition,
    ),
)


@lru_cache(maxsize=256)
def books_under(rules: HouseRules) -> Books:
    books = CATALOGUE.at(rules).books
    return Books(books[OF_ABILITIES], books[OF_CONDITIONS])
