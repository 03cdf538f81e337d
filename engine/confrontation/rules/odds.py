"""The odds routes."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Annotated

from msgspec import Meta, field

from engine.api import Caption, Data, Modifier, OddsQuestion, RollSpec, chance_to_pass, regroup, totals
from engine.confrontation.messages import names
from engine.confrontation.messages.forecasts import Calculator
from engine.confrontation.model.magic import MagicRank
from engine.confrontation.model.state import PLAIN_TEST, DamageResult
from engine.confrontation.rules import rolls
from engine.confrontation.rules.injury import damage
from engine.confrontation.rules.injury.damage import Damage
from engine.confrontation.rules.magic import mystical

Amount = Annotated[int, Meta(ge=-200, le=200)]


class TrialOdds(Data, frozen=True):
    stat: Annotated[Amount, Caption(Calculator.stat)]
    difficulty: Annotated[Amount, Caption(Calculator.difficulty)]


class WoundOdds(Data, frozen=True):
    strength: Annotated[Amount, Caption(names.STATS["strength"])] = field(name="str")
    resilience: Annotated[Amount, Caption(names.STATS["resilience"])] = field(name="res")


class ManaOdds(Data, frozen=True):
    power: Annotated[Amount, Caption(names.STATS["power"])] = field(name="pow")
    rank: Annotated[MagicRank, Caption(Calculator.rank, values=names.MAGIC_RANKS)]


def _trial(asked: TrialOdds) -> dict[str, Fraction]:
    success = chance_to_pass(rolls.against(_adding(PLAIN_TEST, asked.stat), asked.difficulty))
    return {"success": success, "failure": 1 - success}


def _wound(asked: WoundOdds) -> Mapping[DamageResult, Fraction]:
    return damage.spread(Damage(_adding(damage.PLAIN_DAMAGE, asked.strength - asked.resilience)))


def _mana(asked: ManaOdds) -> dict[int, Fraction]:
    """A 6 is kept."""
    spread = totals(_adding(PLAIN_TEST, asked.power))
    chances: dict[int | None, Fraction] = {None: spread.failure}
    chances.update(spread.chances().items())
    return regroup(chances, lambda total: mystical.mana(total, asked.rank))


def _adding(spec: RollSpec, amount: int) -> RollSpec:
    return rolls.with_terms(spec, Modifier("", amount))


QUESTIONS = {
    "test": OddsQuestion(TrialOdds, _trial, Calculator.test, TrialOdds(4, 8)),
    "wound": OddsQuestion(WoundOdds, _wound, Calculator.wound, WoundOdds(6, 5)),
    "mana": OddsQuestion(ManaOdds, _mana, Calculator.mana, ManaOdds(4, "initiate")),
}
