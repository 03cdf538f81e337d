"""The odds routes."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta, field

from engine.core.data import Data
from engine.core.dice.odds import OddsQuestion, dice_sum, regroup
from engine.tactics.model.content import Amount, Column, Tier
from engine.tactics.rules import damage, to_hit

Swagger = Annotated[int, Meta(ge=0, le=100)]


class HitOdds(Data, frozen=True):
    accuracy: Annotated[Amount, Meta(title="Accuracy")]
    evade: Annotated[Amount, Meta(title="Evade")] = 0
    shield: Annotated[Amount, Meta(title="Shield")] = 0
    side: Annotated[to_hit.Side, Meta(title="Attacking from")] = field(name="from", default="front")
    height: Annotated[int, Meta(ge=-999, le=999, title="Height above target")] = 0
    risky: Annotated[int, Meta(ge=0, le=1, title="Risky")] = 0
    boost: Annotated[Swagger, Meta(title="Attacker’s Swagger")] = 0
    guard: Annotated[Swagger, Meta(title="Target’s Swagger")] = 0


class DamageOdds(Data, frozen=True):
    tier: Annotated[Tier, Meta(title="Tier")]
    range: Annotated[Column, Meta(title="Damage range")]
    mitigation: Annotated[Amount, Meta(title="Mitigation")] = 0
    boost: Annotated[Swagger, Meta(title="Attacker’s Swagger")] = 0


def _hit(q: HitOdds) -> dict[str, Fraction]:
    terms = to_hit.terms(
        accuracy=q.accuracy, evade=q.evade, shield=q.shield, side=q.side,
        height=q.height, risky=bool(q.risky), boost=q.boost, guard=q.guard,
    )  # fmt: skip
    hit = Fraction(to_hit.chance(terms), to_hit.DIE)
    return regroup({"hit": hit, "miss": 1 - hit}, str)


def _damage(q: DamageOdds) -> dict[int, Fraction]:
    rolled = dice_sum(damage.table_dice(q.tier, q.range) + q.boost, damage.SIDES)
    return regroup(rolled, lambda total: damage.dealt(total, q.mitigation))


QUESTIONS = {
    "hit": OddsQuestion(HitOdds, _hit, "To hit", HitOdds(80, 10)),
    "damage": OddsQuestion(DamageOdds, _damage, "Damage", DamageOdds(1, "minor")),
}
