"""Gathers what a character has that changes the rules: weapon, passive powers, passion, weaknesses and conditions.

Here "trait" is the core's word for any of those. The three traits on a sheet, which buy rerolls, are in `rerolls`.
"""

from collections.abc import Container, Mapping
from dataclasses import dataclass
from functools import lru_cache

from engine.anima.data import house_rules
from engine.anima.data.house_rules import OF_CONDITIONS, OF_PASSIONS, OF_WEAKNESSES
from engine.anima.data.traits import BANE, BOON, CONDITIONS
from engine.anima.messages.refusals import Refused
from engine.anima.model.content import Power, RollKind, Sheet
from engine.anima.model.hooks import ChoicePoint, Fact, Moment, Permission, Value, about
from engine.anima.model.state import Conflict, Fighter, TableRules
from engine.anima.model.trait_ids import IN_DARKNESS
from engine.anima.rules import content_traits
from engine.api import HeldTrait, HouseRules, Modifier, Outcome, Refusal, RollSpec, Traits

FactValues = Mapping[str, int]


@dataclass(frozen=True, eq=False)
class HeldTraits:
    """A character's traits, together with the facts that they are asked with. It never changes."""

    traits: Traits
    facts: FactValues
    house_rules: HouseRules = ()

    def given(self, facts: FactValues) -> "HeldTraits":
        return HeldTraits(self.traits, {**self.facts, **facts}, self.house_rules)

    def against(self, enemy: Fighter, element: str = "") -> "HeldTraits":
        """In a strike, by either of the two."""
        return _against(self, (enemy.sheet.kind, *enemy.conditions), element)

    def of_power(self, power: Power) -> "HeldTraits":
        """Only what this power does, while the character uses it."""
        return HeldTraits(content_traits.of_power(self.house_rules, power), self.facts, self.house_rules)

    def value(self, of: Value, base: int) -> int:
        return self.traits.value(of, base, **self.facts)

    def modifiers(self, of: Value, base: int) -> tuple[Modifier, ...]:
        return self.traits.modifiers(of, base, **self.facts)

    def shape(self, roll: RollKind, spec: RollSpec) -> RollSpec:
        return self.traits.shape(roll, spec, **self.facts)

    def grants(self, permission: str) -> HeldTrait | None:
        return self.traits.grants(permission, **self.facts)

    def forbids(self, permission: str) -> HeldTrait | None:
        return self.traits.forbids(permission, **self.facts)

    def on(self, moment: Moment) -> list[Outcome]:
        return self.traits.on(moment, **self.facts)

    def choices(self, point: ChoicePoint) -> list[Outcome]:
        return self.traits.choices(point, **self.facts)


def traits_of(conflict: Conflict, fighter: Fighter) -> HeldTraits:
    lasting, nemesis = lasting_traits_of(conflict.table_rules, fighter), _nemesis(conflict, fighter)
    return _in_conflict(lasting, conflict.darkness, conflict.round, fighter.wounds, fighter.tokens, *nemesis)


def lasting_traits_of(rules: TableRules, fighter: Fighter) -> HeldTraits:
    """Without Darkness and the facts that change from step to step, for what a sheet shows outside any conflict."""
    return _gathered(rules.house_rules, fighter.sheet, fighter.conditions, fighter.disarmed)


def sheet_traits_of(rules: HouseRules, sheet: Sheet) -> HeldTraits:
    """What a sheet has by itself, with no conditions."""
    return _gathered(rules, sheet, (), False)


def check_allowed(traits: HeldTraits, fighter: Fighter, permission: Permission) -> None:
    if forbidding := traits.forbids(permission):
        raise Refusal(Refused.forbidden(forbidding.name, fighter.name))


@lru_cache(maxsize=4096)
def _gathered(rules: HouseRules, sheet: Sheet, conditions: tuple[str, ...], disarmed: bool) -> HeldTraits:
    """In the order in which the log lists their terms."""
    books = house_rules.books(rules)
    traits = content_traits.of_weapon(rules, sheet.weapon) if sheet.weapon and not disarmed else Traits()
    for power in sheet.powers:
        if power.kind == "passive":
            traits += content_traits.of_power(rules, power)
    traits += books[OF_PASSIONS].held([sheet.passion] if sheet.passion else [])
    traits += books[OF_WEAKNESSES].held(house_rules.weaknesses_of(rules, sheet))
    for kind in (BOON, BANE):
        traits += _conditions_of_kind(rules, kind, conditions)
    facts = {about(Fact.IS, state): True for state in (sheet.kind, *conditions)}
    facts[Fact.ARMED] = sheet.weapon is not None and not disarmed
    return _with_sight(HeldTraits(traits, facts, rules))


@lru_cache(maxsize=4096)
def _in_conflict(
    lasting: HeldTraits,
    darkness: bool,
    round_now: int,
    wounds: int,
    tokens: int,
    nemesis_here: bool,
    nemesis_alone: bool,
) -> HeldTraits:
    traits = lasting.traits
    if darkness:
        traits += _conditions_of_kind(lasting.house_rules, IN_DARKNESS, CONDITIONS)
    facts = {
        **lasting.facts,
        Fact.DARKNESS: darkness,
        Fact.ROUND: round_now,
        Fact.WOUNDS_MARKED: wounds,
        Fact.TOKENS: tokens,
        Fact.NEMESIS_HERE: nemesis_here,
        Fact.NEMESIS_ALONE: nemesis_alone,
    }
    return _with_sight(HeldTraits(traits, facts, lasting.house_rules))


@lru_cache(maxsize=4096)
def _against(held: HeldTraits, enemy_states: tuple[str, ...], element: str) -> HeldTraits:
    facts = {about(Fact.AGAINST, state): True for state in enemy_states}
    return held.given({**facts, about(Fact.ELEMENT, element): True} if element else facts)


def _conditions_of_kind(rules: HouseRules, kind: str, among: Container[str]) -> Traits:
    book = house_rules.books(rules)[OF_CONDITIONS]
    return book.held(condition.id for condition in book.values() if condition.kind == kind and condition.id in among)


def _with_sight(held: HeldTraits) -> HeldTraits:
    return held.given({Fact.SEES_IN_DARK: bool(held.grants(Permission.SEE_IN_DARK))})


def _nemesis(conflict: Conflict, fighter: Fighter) -> tuple[bool, bool]:
    """Whether the nemesis or their faction is among the enemies, and whether the nemesis is the only one."""
    nemesis, faction = fighter.sheet.nemesis, fighter.sheet.nemesis_faction
    if not nemesis and not faction:
        return False, False
    enemies = [enemy.sheet for enemy in conflict.enemies(fighter)]
    # A player who makes a character types these names, and the GM types the adversary's.
    is_nemesis = [nemesis.casefold() in (enemy.id, enemy.name.casefold()) for enemy in enemies]
    faction_here = bool(faction) and any(enemy.faction.casefold() == faction.casefold() for enemy in enemies)
    return any(is_nemesis) or faction_here, is_nemesis == [True]
