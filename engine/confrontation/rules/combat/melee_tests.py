"""The three tests of a combat."""

from fractions import Fraction

from engine.api import Modifier, RollSpec, chance_to_pass, totals
from engine.confrontation.messages.rolls import Purpose, Reason
from engine.confrontation.model.hooks import Roll
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import rolls, stats

SUSTAINED_PENALTY = -2


def initiative(battle: Battle, figure: Figure) -> RollSpec:
    terms = stats.terms(battle, figure, "initiative")
    return rolls.describe_test(battle, figure, Purpose.initiative, (Roll.INITIATIVE,), terms)


def attack(battle: Battle, figure: Figure) -> RollSpec:
    return rolls.describe_test(battle, figure, Purpose.attack, (Roll.ATTACK,), stats.terms(battle, figure, "attack"))


def defence(battle: Battle, figure: Figure, dice: int = 1, sustained: bool = False) -> RollSpec:
    terms = stats.terms(battle, figure, "defence")
    spec = rolls.describe_test(battle, figure, Purpose.defence, (Roll.DEFENCE,), terms, dice, sustained=sustained)
    return rolls.with_terms(spec, Modifier(Reason.sustained, SUSTAINED_PENALTY)) if sustained else spec


def chance_to_block(attack: RollSpec, defence: RollSpec) -> Fraction:
    """Against an attack that has yet to be rolled, if it does not fail and a 6 is kept."""
    ways = totals(attack).ways
    blocked = sum(count * chance_to_pass(rolls.against(defence, total)) for total, count in ways.items())
    return Fraction(blocked, sum(ways.values())) if ways else Fraction(1)
