"""The odds routes, which also drive the calculator."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta, field

from engine.api import Caption, Data, Modifier, OddsQuestion, _, chance_to_pass, regroup, totals
from engine.tactics.messages.odds import RANGES, SIDES, Calculator
from engine.tactics.messages.terms import Term
from engine.tactics.model.content import Amount, Column, Technique, Tier
from engine.tactics.model.grid import Side
from engine.tactics.model.options import Options
from engine.tactics.rules import damage, to_hit

Swagger = Annotated[int, Meta(ge=0, le=100)]


class HitOdds(Data, frozen=True):
    accuracy: Annotated[Amount, Caption(Term.accuracy)]
    evade: Annotated[Amount, Caption(Term.evade)] = 0
    shield: Annotated[Amount, Caption(Term.shield)] = 0
    side: Annotated[Side, Caption(Calculator.side, values=SIDES)] = field(name="from", default="front")
    height: Annotated[int, Meta(ge=-999, le=999), Caption(Calculator.height)] = 0
    risky: Annotated[int, Meta(ge=0, le=1), Caption(Term.risky)] = 0
    boost: Annotated[Swagger, Caption(Calculator.boost)] = 0
    guard: Annotated[Swagger, Caption(Calculator.guard)] = 0


class DamageOdds(Data, frozen=True):
    tier: Annotated[Tier, Caption(Term.tier)]
    range: Annotated[Column, Caption(Calculator.range, values=RANGES)]
    mitigation: Annotated[Amount, Caption(Term.mitigation)] = 0
    boost: Annotated[Swagger, Caption(Calculator.boost)] = 0
    charged: Annotated[int, Meta(ge=0, le=1), Caption(Calculator.charged)] = 0


def _hit(asked: HitOdds) -> dict[str, Fraction]:
    spec = to_hit.from_numbers(
        accuracy=(Modifier(Term.accuracy, asked.accuracy),),
        evade=(Modifier(Term.evade, asked.evade),),
        shield=(Modifier(Term.shield, asked.shield),),
        side=asked.side,
        height=asked.height,
        risky=bool(asked.risky),
        boost=asked.boost,
        guard=asked.guard,
    )
    hit = chance_to_pass(spec)
    return {outcome: chance for outcome, chance in (("hit", hit), ("miss", 1 - hit)) if chance}


def _damage(asked: DamageOdds) -> dict[int, Fraction]:
    ability, charged_dice = Technique("ability", "", column=asked.range), damage.CHARGED_DICE[Options().charging]
    spec = damage.from_numbers(ability, asked.tier, charged_dice=asked.charged * charged_dice, boost=asked.boost)
    return regroup(totals(spec).chances(), damage.Protection(asked.mitigation).dealt)


QUESTIONS = {
    "hit": OddsQuestion(HitOdds, _hit, Calculator.to_hit, HitOdds(80, 10), {"hit": _("hit"), "miss": _("miss")}),
    "damage": OddsQuestion(DamageOdds, _damage, Calculator.damage, DamageOdds(1, "minor")),
}
