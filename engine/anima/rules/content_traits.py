"""Turns the powers and weapons that users store into traits, so that the rules ask them as they ask any other."""

from collections.abc import Sequence
from functools import lru_cache
from typing import get_args

from engine.anima.data import house_rules
from engine.anima.data.powers import POWER_TRAITS, POWERS
from engine.anima.model.content import Effect, Kind, Power, RollKind, Weapon
from engine.anima.model.hooks import Fact, Moment, Permission, Verb, about
from engine.api import AnyEffect, EventEffect, HeldTrait, HouseRules, PermissionEffect, Trait, Traits, ValueEffect

# Bonus dice, and the type of enemy that they are limited to.
_Bonus = tuple[int, Kind | None]


@lru_cache(maxsize=2048)
def of_power(rules: HouseRules, power: Power) -> Traits:
    """All but an action power's own effects, which `of_action_effect` gives one at a time."""
    own = house_rules.own_rule_for(rules, power)
    from_the_table = house_rules.books(rules)[house_rules.OF_POWERS].held([own])
    # A standard power's house rule has its dice and permissions too.
    return from_the_table if own in POWERS else _as_stored(power) + from_the_table


def _as_stored(power: Power) -> Traits:
    effects: list[AnyEffect] = []
    if power.kind in ("strike", "achievement"):
        bonuses = [(effect.amount, effect.against) for effect in power.effects if effect.do == "dice"]
        effects += _bonus_dice(power.kind, bonuses)
    if power.kind == "passive" and power.does("uncap"):
        effects.append(PermissionEffect(Permission.PASS_MANEUVER_CAP))
    if power.kind == "boost" and power.does("widen"):
        effects.append(PermissionEffect(Permission.REACH_GROUPS))
    return _named(power.id, power.name, effects) + POWER_TRAITS.held([power.rule] if _has_hooks(power) else [])


def of_action_effect(power: Power, effect: Effect) -> Traits:
    """Each effect says whom it acts on, so each is a trait of its own."""
    if effect.do in (Verb.INFLICT, Verb.LIFT, Verb.CLEAR):
        verbs = [about(effect.do, condition) for condition in effect.conditions]
    else:
        verbs = [verb for verb in Verb if verb == effect.do]
    amount = Fact.CHARGE_PAID if effect.do == "combo" else effect.amount
    return _named(power.id, power.name, [EventEffect(Moment.POWER_USED, verb, amount) for verb in verbs])


def of_weapon(rules: HouseRules, weapon: Weapon) -> Traits:
    effects: list[AnyEffect] = []
    stored = [effect for effect in weapon.effects if not effect.rule]
    for roll in get_args(RollKind):
        bonuses = [(effect.dice, effect.against) for effect in stored if effect.roll == roll]
        effects += _bonus_dice(roll, bonuses)
    inflicted = [effect.inflicts for effect in stored if effect.inflicts]
    effects += [EventEffect(Moment.STRIKE_WOUNDS, about(Verb.INFLICT, condition)) for condition in inflicted]
    on_hooks = house_rules.books(rules)[house_rules.OF_WEAPONS].held(each.rule for each in weapon.effects if each.rule)
    return _named("weapon", weapon.name, effects) + on_hooks


def is_text_only(rules: HouseRules, power: Power) -> bool:
    """The rules take the cost of such a power, and the GM applies it."""
    return not (power.effects or _has_hooks(power) or house_rules.own_rule_for(rules, power))


def _has_hooks(power: Power) -> bool:
    """A sheet does not store hooks, so a copy of a standard power names the one that has them."""
    return power.rule in POWERS and power.kind == POWERS[power.rule].kind


def _bonus_dice(roll: str, bonuses: Sequence[_Bonus]) -> list[ValueEffect]:
    """Added up for each type of enemy, so that the log shows one term for a power or a weapon."""
    dice = f"{roll}.dice"
    if roll != "strike":
        total = _total(bonuses, None)
        return [ValueEffect(dice, total)] if total else []
    totals = {kind: _total(bonuses, kind) for kind in get_args(Kind)}
    return [ValueEffect(dice, total, when=(about(Fact.AGAINST, kind),)) for kind, total in totals.items() if total]


def _total(bonuses: Sequence[_Bonus], enemy: Kind | None) -> int:
    return sum(dice for dice, against in bonuses if against in (None, enemy))


def _named(trait_id: str, name: str, effects: Sequence[AnyEffect]) -> Traits:
    return Traits([HeldTrait(Trait(trait_id, name, effects=tuple(effects)), name)])
