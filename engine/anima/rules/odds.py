"""The odds routes."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from engine.anima.rules import maneuver, rolls, strike
from engine.core.data import Data
from engine.core.dice.odds import OddsQuestion, regroup

Count = Annotated[int, Meta(ge=0, le=100)]


class ManeuverOdds(Data, frozen=True):
    dice: Annotated[Count, Meta(title="Dice rolled")]


class StrikeOdds(Data, frozen=True):
    dice: Annotated[Count, Meta(title="Dice rolled")]
    defense: Annotated[Count, Meta(title="The target’s defense")]


def _maneuver(question: ManeuverOdds) -> dict[int, Fraction]:
    return regroup(rolls.success_spread(question.dice), maneuver.dice_gained)


def _strike(question: StrikeOdds) -> dict[int, Fraction]:
    return regroup(rolls.success_spread(question.dice), lambda n: strike.wounds_from(n, question.defense))


QUESTIONS = {
    "maneuver": OddsQuestion(ManeuverOdds, _maneuver, "Dice from a maneuver", ManeuverOdds(6)),
    "strike": OddsQuestion(StrikeOdds, _strike, "Wounds from a strike", StrikeOdds(6, 2)),
}
