"""The three tests of a combat."""

from fractions import Fraction

from engine.api import Modifier, RollSpec, chance_to_pass, totals
from engine.confrontation.messages.rolls import Purpose, Reason
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Roll, Value
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import rolls, stats, traits

SUSTAINED_PENALTY = -2


def initiative(battle: Battle, figure: Figure) -> RollSpec:
    terms = stats.terms(battle, figure, "initiative")
    return rolls.describe_test(battle, figure, Purpose.initiative, (Roll.INITIATIVE,), terms)


def attack(battle: Battle, figure: Figure, all_out: bool | None = None) -> RollSpec:
    """`all_out` says that every die is in attack. Left out, that is read from the dice that it has placed."""
    spec = rolls.describe_test(battle, figure, Purpose.attack, (Roll.ATTACK,), stats.terms(battle, figure, "attack"))
    if all_out is None:
        hands = battle.fray.hands if battle.fray else ()
        all_out = any(hand.figure == figure.id and hand.placed == (hand.dice, 0) for hand in hands)
    return rolls.with_terms(spec, *traits.of(battle, figure).modifiers(Value.ALL_OUT_BONUS)) if all_out else spec


def defence(battle: Battle, figure: Figure, dice: int = 1, sustained: bool = False) -> RollSpec:
    terms = stats.terms(battle, figure, "defence")
    spec = rolls.describe_test(battle, figure, Purpose.defence, (Roll.DEFENCE,), terms, dice, sustained=sustained)
    return rolls.with_terms(spec, Modifier(Reason.sustained, SUSTAINED_PENALTY)) if sustained else spec


def chance_to_block(attack: RollSpec, defence: RollSpec, margin: int = 0) -> Fraction:
    """Against an attack that has yet to be rolled, if it does not fail and a 6 is kept."""
    ways = totals(attack).ways
    blocked = sum(count * chance_to_pass(rolls.against(defence, total + margin)) for total, count in ways.items())
    return Fraction(blocked, sum(ways.values())) if ways else Fraction(1)
