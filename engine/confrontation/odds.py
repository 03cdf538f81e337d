"""The odds routes."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta, field

from engine.confrontation import mystical, rolls, wounds
from engine.confrontation.lore import MagicRank
from engine.core.data import Data
from engine.core.odds import OddsQuestion, regroup

Amount = Annotated[int, Meta(ge=-200, le=200)]


class TrialOdds(Data, frozen=True):
    stat: Amount
    difficulty: Amount


class WoundOdds(Data, frozen=True):
    strength: Amount = field(name="str")
    resilience: Amount = field(name="res")


class ManaOdds(Data, frozen=True):
    power: Amount = field(name="pow")
    rank: MagicRank


def _trial(q: TrialOdds) -> dict[str, Fraction]:
    success = rolls.chance(q.stat, q.difficulty)
    return {"success": success, "failure": 1 - success}


def _mana(q: ManaOdds) -> dict[int, Fraction]:
    die = dict.fromkeys(range(1, 7), Fraction(1, 6))
    return regroup(die, lambda face: mystical.mana(None if face == 1 else q.power + face, q.rank))


QUESTIONS = {
    "test": OddsQuestion(TrialOdds, _trial),
    "wound": OddsQuestion(WoundOdds, lambda q: wounds.spread(q.strength - q.resilience)),
    "mana": OddsQuestion(ManaOdds, _mana),
}
