"""The odds routes."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta, field

from engine.confrontation.model.magic import MagicRank
from engine.confrontation.rules import mystical, rolls, wounds
from engine.core.data import Data
from engine.core.dice.odds import OddsQuestion, regroup

Amount = Annotated[int, Meta(ge=-200, le=200)]


class TrialOdds(Data, frozen=True):
    stat: Annotated[Amount, Meta(title="Characteristic")]
    difficulty: Annotated[Amount, Meta(title="Difficulty")]


class WoundOdds(Data, frozen=True):
    strength: Annotated[Amount, Meta(title="STR")] = field(name="str")
    resilience: Annotated[Amount, Meta(title="RES")] = field(name="res")


class ManaOdds(Data, frozen=True):
    power: Annotated[Amount, Meta(title="POW")] = field(name="pow")
    rank: Annotated[MagicRank, Meta(title="Rank")]


def _trial(q: TrialOdds) -> dict[str, Fraction]:
    success = rolls.chance(q.stat, q.difficulty)
    return {"success": success, "failure": 1 - success}


def _mana(q: ManaOdds) -> dict[int, Fraction]:
    die = dict.fromkeys(range(1, 7), Fraction(1, 6))
    return regroup(die, lambda face: mystical.mana(None if face == 1 else q.power + face, q.rank))


QUESTIONS = {
    "test": OddsQuestion(TrialOdds, _trial, "A test", TrialOdds(4, 8)),
    "wound": OddsQuestion(
        WoundOdds, lambda q: wounds.spread(q.strength - q.resilience), "A damage roll", WoundOdds(6, 5)
    ),
    "mana": OddsQuestion(ManaOdds, _mana, "Mana recovered", ManaOdds(4, "initiate")),
}
