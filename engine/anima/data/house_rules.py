"""What a table's house rules may change, and the books that they leave it with."""

from collections.abc import Iterable, Mapping
from typing import Any, cast, get_args

import msgspec
from msgspec.structs import replace

from engine.anima.data import hook_labels
from engine.anima.data.powers import POWER_TRAITS, POWERS, is_asked
from engine.anima.data.tables import EIDOLON_LEVELS, ROW_VALUES, TEMPLATES
from engine.anima.data.traits import (
    BANE,
    BOND_WEAKNESSES,
    BOON,
    CONDITIONS,
    PASSIONS,
    WEAKNESSES,
    WEAPON_RULES,
    WORDED_WEAKNESSES,
    trait_book,
)
from engine.anima.messages.terms import ELEMENTS, KINDS, POWER_KINDS
from engine.anima.model.content import Power, PowerKind, RollKind, Sheet, Targets
from engine.anima.model.hooks import VERBS_AT, ChoicePoint, ChoiceVerb, Fact, Moment, Permission, Value, Verb, about
from engine.anima.model.trait_ids import IN_DARKNESS
from engine.api import (
    AnyEffect,
    AskedNumber,
    Catalogue,
    ChoiceEffect,
    EventEffect,
    HouseBook,
    HouseRule,
    HouseRules,
    Msg,
    PermissionEffect,
    TraitBook,
    ValueEffect,
    Vocabulary,
    _,
    named,
    rule_id,
)

OF_POWERS, OF_CONDITIONS, OF_WEAKNESSES, OF_PASSIONS = "powers", "conditions", "weaknesses", "passions"
OF_WEAPONS, OF_TEMPLATES, OF_LEVELS = "weapon-effects", "templates", "eidolon-levels"
# What follows a dash is whom the power is used on.
_POWER_KINDS = named(
    "anima.trait_kind",
    {
        "passive": _("passive power"),
        "strike": _("strike power"),
        "achievement": _("achievement power"),
        "action-enemy": _("action power, on an enemy"),
        "action-ally": _("action power, on an ally"),
        "action": _("action power, on its user"),
        "boost": _("boost"),
    },
)
_CONDITION_KINDS = named("anima.trait_kind", {BANE: _("harmful condition"), BOON: _("helpful condition")})
_WEAKNESS_KINDS = named("anima.trait_kind", {"weakness": _("weakness")})

_IN_A_STRIKE = (
    Value.DEFENSE, Value.TARGET_DEFENSE, Value.DICE_AGAINST, Value.WOUNDS_GIVEN, Value.WOUNDS_TAKEN, "strike",
)  # fmt: skip
_ON_WOUNDS = (Moment.WOUNDED, Moment.ALLY_WOUNDED, Moment.WOUNDING, Moment.LOVED_WOUNDED)
# These are asked even outside a conflict.
_SIZES = (Value.ACTION_CAP, Value.CHARGE_CAP, Value.WOUND_BOXES)
_ONLY_IN_A_ROW = (Value.SKILL_RATING, Value.POWER_PICKS)
_ON_A_SHEET = (
    *_SIZES, *_ONLY_IN_A_ROW, Value.WEAPON_SLOTS, Value.BONDS, Value.BOND_LEVEL, Value.EIDOLON_BOXES, Value.THREAT,
)  # fmt: skip
_IN_A_CONFLICT = (
    *(value for value in Value if value not in _ON_A_SHEET), *get_args(RollKind), *Permission, *Moment, *ChoicePoint,
)  # fmt: skip
_COMES_WITH: dict[str, tuple[str, ...]] = {
    **dict.fromkeys((Fact.DARKNESS, Fact.ROUND, Fact.WOUNDS_MARKED, Fact.TOKENS), _IN_A_CONFLICT),
    **dict.fromkeys((Fact.NEMESIS_HERE, Fact.NEMESIS_ALONE), _IN_A_CONFLICT),
    Fact.HIGH_DEFENSE: (Value.TARGET_DEFENSE,),
    Fact.HIGH_LEVEL: (Value.EIDOLON_BOXES,),
    Fact.OVERARCHING: (Permission.GAIN,),
    Fact.PARTICIPANTS: (Value.COMBINED_CAP,),
    Fact.RATING: (Value.SKILL_DICE,),
    Fact.WOUNDS: (*_ON_WOUNDS, Moment.STRIKE_WOUNDS),
    Fact.LAST_ENEMY: (Moment.VICTORY,),
    Fact.CHARGE_PAID: (Moment.FAILURE, Moment.POWER_USED),
}
_SET_OFF: dict[str, tuple[str, ...]] = {Verb.WOUND: (*_ON_WOUNDS, Moment.BOND_BROKEN)}
_VALUE_BOUNDS: dict[str, tuple[float, float]] = {
    **dict.fromkeys(_SIZES, (1, 30)),
    **dict.fromkeys((Value.WEAPON_SLOTS, Value.BONDS, Value.EIDOLON_BOXES, Value.SKILL_RATING), (0, 12)),
    **dict.fromkeys((Value.THREAT, Value.POWER_PICKS), (0, 30)),
    Value.ACTIONS: (1, 3),
    Value.BOND_LEVEL: (1, 5),
    Value.RECOVERY_DIFFICULTY: (1, 12),
    **dict.fromkeys((Value.DICE_AGAINST, ".total"), (-20, 20)),
    **dict.fromkeys((Value.SKILL_DICE, Value.MANEUVER_CAP, Value.BREATH_DICE, Value.POWER_COST), (0, 30)),
    Value.COMBINED_CAP: (0, 99),
    ".dice": (0, 40),
    ".success_from": (2, 6),
    ".reroll_up_to": (0, 5),
    ".top_from": (3, 6),
}


def books(rules: HouseRules) -> Mapping[str, TraitBook]:
    return CATALOGUE.at(rules).books


def power_kind(kind: str) -> PowerKind:
    return cast(PowerKind, kind.partition("-")[0])


def power_made_by(rule: HouseRule, cost: int) -> Power:
    """As a sheet stores it."""
    kind, targets = power_kind(rule.kind), cast(Targets, rule.kind.partition("-")[2] or "none")
    return Power(rule.id, rule.name, kind, rule.text or rule.name, 0 if kind == "passive" else cost, targets)


def own_rule_for(rules: HouseRules, power: Power) -> str:
    """The id of the house rule that makes or changes a power on a sheet, if one does. It must be of the same kind."""
    book = books(rules)[OF_POWERS]
    ids = (power.standard_id, rule_id(power.name)) if rules else ()
    return next((each for each in ids if book.is_own(each) and power_kind(book[each].kind) == power.kind), "")


def weaknesses_among(rules: HouseRules, written: Iterable[str]) -> list[str]:
    """The ids of those that have rules. A sheet stores a weakness as the words that its author typed."""
    book, typed = books(rules)[OF_WEAKNESSES], set(written)
    # "Vulnerable: Fire" is as good as "Vulnerable (fire)".
    ids = {each for each in map(rule_id, typed) if book.is_own(each) or each in WORDED_WEAKNESSES}
    return [weakness.id for weakness in book.values() if weakness.name in typed or weakness.id in ids]


def weaknesses_of(rules: HouseRules, sheet: Sheet) -> list[str]:
    return [*weaknesses_among(rules, sheet.weaknesses), *(BOND_WEAKNESSES if sheet.bound_to else ())]


def _with_what_a_sheet_stores(power: Power) -> dict[str, Any]:
    """So that the editor can change a standard power's dice too. What an action power does stays on its sheet."""
    stored: list[AnyEffect] = [
        ValueEffect(
            f"{power.kind}.dice", each.amount, when=(about(Fact.AGAINST, each.against),) if each.against else ()
        )
        for each in power.effects
        if each.do == "dice"
    ]
    permitted = {Permission.PASS_MANEUVER_CAP: power.does("uncap"), Permission.REACH_GROUPS: power.does("widen")}
    stored += [PermissionEffect(permission) for permission, does in permitted.items() if does]
    trait = POWER_TRAITS[power.id]
    entry: dict[str, Any] = msgspec.to_builtins(replace(trait, kind=power.kind, effects=(*stored, *trait.effects)))
    return entry


def _followed(hook: str, names: Mapping[Any, Msg]) -> dict[str, Msg]:
    return _labelled(hook, hook_labels.FOLLOWED[hook], names)


def _labelled(hook: str, label: Msg, names: Mapping[Any, Msg]) -> dict[str, Msg]:
    return {about(hook, key): replace(label, args=(("what", name),)) for key, name in names.items()}


def _vocabulary(names: Mapping[str, Mapping[str, Msg]]) -> Vocabulary:
    """Some names are followed by a condition, and so a table's own conditions add to them."""
    on_the_conflict = [condition.id for condition in CONDITIONS.values() if condition.kind == IN_DARKNESS]
    conditions = {key: name for key, name in names[OF_CONDITIONS].items() if key not in on_the_conflict}
    states = {**KINDS, **conditions}
    inflicting, against = _followed(Verb.INFLICT, conditions), _followed(Fact.AGAINST, states)
    verbs = hook_labels.VERBS | inflicting | _followed(Verb.LIFT, conditions) | _followed(Verb.CLEAR, conditions)
    of_power = _followed(Fact.POWER, POWER_KINDS)
    giving_element = _labelled(Permission.ELEMENT, hook_labels.OF_ELEMENTS["permission"], ELEMENTS)
    of_element = _labelled(Fact.ELEMENT, hook_labels.OF_ELEMENTS["fact"], ELEMENTS)
    in_a_strike = dict.fromkeys((*against, *of_element), _IN_A_STRIKE)
    emptying = (Verb.LOSE_ACTION, Verb.POISON, Verb.DRAIN, *inflicting)
    return Vocabulary(
        values=hook_labels.VALUES,
        rolls=hook_labels.ROLLS,
        permissions=hook_labels.PERMISSIONS | _followed(Permission.GAIN, conditions) | giving_element,
        events=hook_labels.EVENTS,
        choices=hook_labels.CHOICES,
        verbs=verbs,
        facts=hook_labels.FACTS | _followed(Fact.IS, states) | against | of_element | of_power,
        numbers=hook_labels.NUMBERS,
        parts=("dice", "total", "success_from", "reroll_up_to", "top_from"),
        verbs_on=dict.fromkeys(hook_labels.EVENTS, tuple(verb for verb in verbs if verb not in tuple(ChoiceVerb))),
        verbs_at=VERBS_AT,
        comes_with=_COMES_WITH | in_a_strike | dict.fromkeys(of_power, (Value.POWER_COST,)),
        sets_off=dict.fromkeys(emptying, (Moment.ACTION_POOL_EMPTY,)) | _SET_OFF,
        value_bounds=_VALUE_BOUNDS,
        verb_bounds=dict.fromkeys(verbs, (0, 20)),
    )


def _asks(_kind: str, effect: AnyEffect) -> bool:
    """Whom a passion is about is stored on a sheet, and so stays as it is."""
    picks = isinstance(effect, ChoiceEffect) and effect.at == ChoicePoint.CONFLICT
    if picks or (isinstance(effect, ValueEffect) and effect.of in _ONLY_IN_A_ROW):
        return False
    return not (isinstance(effect, EventEffect) and effect.on == Moment.POWER_USED)


def _asks_a_power(kind: str, effect: AnyEffect) -> bool:
    return is_asked(effect, power_kind(kind)) and (kind != "passive" or _asks(kind, effect))


def _asks_a_condition(kind: str, effect: AnyEffect) -> bool:
    is_on_a_sheet = isinstance(effect, ValueEffect) and effect.of in _ON_A_SHEET
    return _asks(kind, effect) and not (kind == IN_DARKNESS and is_on_a_sheet)


def _asks_a_row(_kind: str, effect: AnyEffect) -> bool:
    always = not (effect.when or effect.unless or effect.per)
    return always and isinstance(effect, ValueEffect) and effect.of in ROW_VALUES


CATALOGUE = Catalogue(
    _vocabulary,
    HouseBook(
        OF_POWERS,
        _("Powers"),
        trait_book([_with_what_a_sheet_stores(power) for power in POWERS.values()]),
        kinds=_POWER_KINDS,
        new=_("New power"),
        hint=_(
            "Every power of this name and kind has the rule. Its cost and its targets are on each sheet. "
            "An action power also keeps the effects that its sheet gives it."
        ),
        asks=_asks_a_power,
        given_with=AskedNumber(_("Cost"), 1, 0, ("passive",)),
    ),
    HouseBook(
        OF_CONDITIONS,
        _("Conditions"),
        CONDITIONS,
        kinds=_CONDITION_KINDS,
        new=_("New condition"),
        hint=_("Any other house rule can inflict a condition or end it. It lasts no longer than the conflict."),
        asks=_asks_a_condition,
    ),
    HouseBook(
        OF_WEAKNESSES,
        _("Weaknesses"),
        WEAKNESSES,
        kinds=_WEAKNESS_KINDS,
        new=_("New weakness"),
        hint=_("Every character who has a weakness of this name has the rule."),
        asks=_asks,
    ),
    HouseBook(OF_PASSIONS, _("Passions"), PASSIONS, asks=_asks),
    HouseBook(OF_WEAPONS, _("Weapon effects"), WEAPON_RULES, asks=_asks),
    HouseBook(
        OF_TEMPLATES,
        _("Adversary templates"),
        TEMPLATES,
        hint=_("These are the numbers of an adversary that is added from now on."),
        asks=_asks_a_row,
    ),
    HouseBook(
        OF_LEVELS,
        _("Levels of eidolon"),
        EIDOLON_LEVELS,
        hint=_("These are the numbers of an eidolon that is bonded from now on."),
        asks=_asks_a_row,
    ),
)
