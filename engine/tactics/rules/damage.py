"""Damage and healing: the dice that are rolled, and how much of their total reaches a target."""

from typing import Literal, NamedTuple

from engine.api import Modifier, RollSpec, total_of
from engine.tactics.messages.terms import COLUMNS, Purpose, Reason, Term
from engine.tactics.model.content import Column, Technique
from engine.tactics.model.hooks import Roll, Value
from engine.tactics.model.state import Battle, Unit
from engine.tactics.rules.unit_traits import NO_TRAITS, Number, Terms, UnitTraits, Use, full_hp, traits_of

# The d6 for tiers 1 to 3, 4 to 6, 7 to 9 and 10.
TABLE: dict[Column, tuple[int, int, int, int]] = {
    "minor": (1, 2, 3, 4),
    "medium": (3, 4, 5, 6),
    "major": (5, 6, 7, 8),
    "massive": (7, 8, 9, 10),
}
TIERS_PER_ROW = 3
# Each column is two dice above the last, and Charging takes Massive the same step further.
CHARGED_DICE: dict[Literal["column", "row"], int] = {"column": 2, "row": 1}


class Protection(NamedTuple):
    """What stands between a damage roll and one target."""

    mitigation: int
    # The Mitigation again, as amounts off the damage with their reasons.
    terms: Terms = ()
    traits: UnitTraits = NO_TRAITS

    def dealt(self, rolled: Number) -> Number:
        return self.traits.value(Value.DAMAGE_TAKEN, max(0, rolled - self.mitigation))

    def arithmetic(self, rolled: int) -> Terms:
        return (*self.terms, *self.traits.modifiers(Value.DAMAGE_TAKEN, max(0, rolled - self.mitigation)))


class Recovery(NamedTuple):
    """How much of a healing roll one target can take."""

    missing_hp: int
    traits: UnitTraits

    def healed(self, rolled: Number) -> Number:
        return min(self.missing_hp, self.traits.value(Value.HEALING_TAKEN, max(0, rolled)))

    def arithmetic(self, rolled: int) -> Terms:
        return self.traits.modifiers(Value.HEALING_TAKEN, max(0, rolled))


def roll(battle: Battle, use: Use, *, boost: int = 0) -> RollSpec:
    """One roll serves for all of a technique's targets. `boost` is the Swagger spent on it."""
    charged_dice = CHARGED_DICE[battle.options.charging] if use.charged else 0
    spec = from_numbers(use.technique, battle.tier(use.user), charged_dice=charged_dice, boost=boost)
    name = Roll.HEALING if use.technique.does == "healing" else Roll.DAMAGE
    return traits_of(battle, use.user, use).shape(name, spec)


def from_numbers(technique: Technique, tier: int, *, charged_dice: int = 0, boost: int = 0) -> RollSpec:
    if technique.column:
        count = TABLE[technique.column][(tier - 1) // TIERS_PER_ROW]
        pool = [Modifier(Reason.column_dice(COLUMNS[technique.column], tier), count)]
    else:
        pool = [Modifier(Reason.own_dice(technique.name), technique.dice)]
    if charged_dice:
        pool.append(Modifier(Reason.charged, charged_dice))
    if boost:
        pool.append(Modifier(Term.swagger, boost))
    purpose = Purpose.healing if technique.does == "healing" else Purpose.damage
    return RollSpec(purpose, 0, technique.sides, tuple(pool))


def protection(battle: Battle, use: Use, target: Unit, *, swagger: int = 0) -> Protection:
    traits = traits_of(battle, target, use.at(target))
    terms = list(traits.terms(Value.MITIGATION, Term.mitigation, target.sheet.mitigation))
    if swagger:
        terms.append(Modifier(Reason.defenders_swagger, battle.tier(target) * swagger))
    return Protection(total_of(terms), tuple(Modifier(term.reason, -term.amount) for term in terms), traits)


def recovery(battle: Battle, target: Unit, use: Use | None = None) -> Recovery:
    missing_hp = max(0, full_hp(battle, target) - target.hp)
    return Recovery(missing_hp, traits_of(battle, target, use.at(target) if use else None))
