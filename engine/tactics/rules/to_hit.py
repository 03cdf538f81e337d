"""The To Hit roll: Accuracy against Evade and Shield, with facing, elevation, Risky and Swagger."""

from engine.api import Modifier, RollSpec
from engine.tactics.messages.terms import Purpose, Reason, Term
from engine.tactics.model.grid import Side
from engine.tactics.model.hooks import Roll, Value
from engine.tactics.model.state import Battle, Unit
from engine.tactics.rules import dice, facing
from engine.tactics.rules.unit_traits import Terms, Use, traits_of

SIDE_BONUS = 10
BEHIND_BONUS = 20
HEIGHT_BONUS = 10
RISKY_PENALTY = 20
PER_SWAGGER = 10


def roll(battle: Battle, use: Use, target: Unit, *, boost: int = 0, guard: int = 0) -> RollSpec:
    """`boost` is the Swagger that the attacker has spent on it, and `guard` the defender's."""
    user, use = use.user, use.at(target)
    attacker, defender = traits_of(battle, user, use), traits_of(battle, target, use)
    accuracy = user.sheet.accuracy
    spec = from_numbers(
        accuracy=(Modifier(Term.accuracy, accuracy), *attacker.modifiers(Value.ACCURACY, accuracy)),
        evade=defender.terms(Value.EVADE, Term.evade, target.sheet.evade),
        shield=defender.terms(Value.SHIELD, Term.shield, target.sheet.shield),
        side=facing.side_struck(user.tile, target),
        height=battle.grid.rise(target.tile, user.tile),
        risky=use.risky,
        boost=boost,
        guard=guard,
    )
    return attacker.shape(Roll.TO_HIT, spec)


def from_numbers(
    *, accuracy: Terms, evade: Terms, shield: Terms, side: Side, height: int, risky: bool, boost: int, guard: int
) -> RollSpec:
    """`height` is the attacker's above the target."""
    defences = evade if side == "behind" else (*evade, *shield)
    terms = [*accuracy, *(Modifier(term.reason, -term.amount) for term in defences)]
    if side == "side":
        terms.append(Modifier(Reason.from_side, SIDE_BONUS))
    if side == "behind":
        terms.append(Modifier(Reason.past_shield if shield else Reason.from_behind, BEHIND_BONUS))
    if height > 0:
        terms.append(Modifier(Reason.from_above, HEIGHT_BONUS))
    if height < 0:
        terms.append(Modifier(Reason.from_below, -HEIGHT_BONUS))
    if risky:
        terms.append(Modifier(Term.risky, -RISKY_PENALTY))
    if boost:
        terms.append(Modifier(Term.swagger, PER_SWAGGER * boost))
    if guard:
        terms.append(Modifier(Reason.defenders_swagger, -PER_SWAGGER * guard))
    return dice.percentile_roll(Purpose.to_hit, terms)
