"""What a table's house rules may change, and the books that they leave it with."""

from engine.api import (
    AnyEffect,
    AskedNumber,
    Catalogue,
    EventEffect,
    HouseBook,
    HouseRules,
    TraitBook,
    Vocabulary,
    Words,
    _,
    named,
    p_,
)
from engine.tactics.data import hook_labels, traits
from engine.tactics.model.hooks import ATTACKED, HOOKS, Fact, Kind, Occasion, Permission, Roll, Value, Verb

OF_ABILITIES, OF_CONDITIONS = "abilities", "conditions"
_CONDITION_KINDS = named(
    "tactics.trait_kind", {Kind.BANE.value: p_("Grid Tactics", "bane"), Kind.BOON.value: p_("Grid Tactics", "boon")}
)
_ABILITY_KINDS = named("tactics.trait_kind", {"passive": p_("Grid Tactics", "passive ability")})

_IN_A_CLASH = (Occasion.LANDS_HIT, *ATTACKED)
_WITH_A_TARGET = (
    Value.ACCURACY, Value.EVADE, Value.SHIELD, Value.MITIGATION, Value.RESISTANCE, Value.DAMAGE_TAKEN,
    Value.HEALING_TAKEN, Roll.TO_HIT, Roll.AFFLICTION, *_IN_A_CLASH,
)  # fmt: skip
_WITH_A_TECHNIQUE = (
    *_WITH_A_TARGET, Value.RANGE, Roll.DAMAGE, Roll.HEALING, Roll.CHANNELING, Permission.ATTACK,
    Permission.USE_ABILITY, Permission.USE_ITEM, Permission.CHANNEL, Permission.REACT,
)  # fmt: skip
_OF_THE_HOLDER = (Fact.ROUND, Fact.HEIGHT, Fact.WOUNDED, Fact.LEADER, Fact.MOVED, Fact.CHANNELING, Fact.ON_ROUGH)
_OF_A_TECHNIQUE = (Fact.WEAPON, Fact.ABILITY, Fact.ITEM, Fact.MELEE, Fact.AREA, Fact.CHARGED, Fact.RISKY, Fact.REACTION)
_OF_A_TARGET = (Fact.DISTANCE, Fact.FROM_SIDE, Fact.FROM_BEHIND, Fact.FROM_ABOVE, Fact.FROM_BELOW)
_ALL_BUT_FULL_HP = tuple(name for name in (*Value, *Roll, *Permission, *Occasion) if name != Value.FULL_HP)
_ANY_TIME = tuple(verb for verb in Verb if verb not in (Verb.REACT, Verb.INFLICT))

VOCABULARY = Vocabulary(
    values=hook_labels.VALUES,
    rolls=hook_labels.ROLLS,
    permissions=hook_labels.PERMISSIONS,
    events=hook_labels.EVENTS,
    choices={},
    verbs=hook_labels.VERBS,
    facts=hook_labels.FACTS,
    numbers=hook_labels.NUMBERS,
    parts=("total", "dice", "reroll_up_to"),
    verbs_on={
        **dict.fromkeys(Occasion, _ANY_TIME),
        Occasion.LANDS_HIT: (Verb.INFLICT, *_ANY_TIME),
        **dict.fromkeys(ATTACKED, (Verb.REACT, Verb.INFLICT, *_ANY_TIME)),
    },
    verbs_at={},
    comes_with={
        **dict.fromkeys(_OF_THE_HOLDER, _ALL_BUT_FULL_HP),
        **dict.fromkeys(_OF_A_TECHNIQUE, _WITH_A_TECHNIQUE),
        **dict.fromkeys(_OF_A_TARGET, _WITH_A_TARGET),
    },
    gives=dict.fromkeys((Verb.GAIN, Verb.INFLICT), OF_CONDITIONS),
    not_given=traits.TRIGGERS,
    sets_off=dict.fromkeys((Verb.LOSE_HP, Verb.ROLL_DAMAGE), (Occasion.HURT,)),
    value_bounds={
        **dict.fromkeys((Value.MOVE, Value.JUMP, Value.RANGE), (0, 30)),
        Value.FULL_HP: (1, 999),
        **dict.fromkeys((Value.ACCURACY, Value.EVADE, Value.SHIELD, Value.RESISTANCE, ".total"), (-200, 200)),
        **dict.fromkeys((Value.MITIGATION, Value.DAMAGE_TAKEN, Value.HEALING_TAKEN), (0, 999)),
        ".dice": (1, 20),
        **dict.fromkeys((f"{roll}.dice" for roll in (Roll.TO_HIT, Roll.AFFLICTION, Roll.INITIATIVE)), (1, 4)),
        ".reroll_up_to": (0, 1),
        **dict.fromkeys((f"{roll}.reroll_up_to" for roll in (Roll.DAMAGE, Roll.HEALING, Roll.CONDITION)), (0, 5)),
    },
    verb_bounds={
        **dict.fromkeys((Verb.ROLL_DAMAGE, Verb.ROLL_HEALING, Verb.GAIN, Verb.INFLICT), (1, 20)),
        Verb.GAIN_SWAGGER: (-20, 20),
    },
)


def _asks(kind: str, effect: AnyEffect) -> bool:
    """A trigger can only react, and an ability never ends. The editor first asks before it has picked a verb."""
    if kind == Kind.TRIGGER:
        return isinstance(effect, EventEffect) and effect.on in ATTACKED and effect.do in ("", Verb.REACT)
    return kind in _CONDITION_KINDS or not (isinstance(effect, EventEffect) and effect.do == Verb.END)


CATALOGUE = Catalogue(
    lambda _names: VOCABULARY,
    HouseBook(
        OF_ABILITIES,
        _("Passive abilities"),
        TraitBook("tactics.ability", b"[]", HOOKS),
        kinds=_ABILITY_KINDS,
        new=p_("Grid Tactics", "New ability"),
        hint=_(
            "Every unit that knows an ability of this name has the rule at all times, whether or not it is readied."
        ),
        asks=_asks,
    ),
    HouseBook(
        OF_CONDITIONS,
        _("Conditions and triggers"),
        traits.TRAITS,
        kinds=_CONDITION_KINDS,
        new=_("New condition"),
        hint=_("Any other house rule can inflict a condition. A cure lifts every bane."),
        asks=_asks,
        given_with=AskedNumber(_("Turns"), 2, 1),
    ),
)


def conditions(rules: HouseRules) -> TraitBook:
    """The banes, the boons and the triggers."""
    return CATALOGUE.at(rules).books[OF_CONDITIONS] if rules else traits.TRAITS


def abilities(rules: HouseRules) -> TraitBook:
    return CATALOGUE.at(rules).books[OF_ABILITIES]


def of_kind(rules: HouseRules, *kinds: Kind) -> list[str]:
    return [trait.id for trait in conditions(rules).values() if trait.kind in kinds]


def name(rules: HouseRules, trait_id: str) -> Words:
    """Of a condition, or of a table's own ability."""
    return abilities(rules).names.get(trait_id) or conditions(rules).names.get(trait_id, trait_id)


def meaning(rules: HouseRules, trait_id: str) -> Words:
    book = abilities(rules) if trait_id in abilities(rules) else conditions(rules)
    return book.text(trait_id) if trait_id in book else ""
