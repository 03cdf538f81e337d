"""The questions that the odds routes and the calculator answer."""

from fractions import Fraction
from typing import Annotated

from msgspec import Meta

from engine.anima.messages.moves import Odds
from engine.anima.rules import defense, maneuver, rolls
from engine.api import Caption, Data, OddsQuestion, regroup

Count = Annotated[int, Meta(ge=0, le=100)]


class ManeuverOdds(Data, frozen=True):
    dice: Annotated[Count, Caption(Odds.dice_rolled)]


class StrikeOdds(Data, frozen=True):
    dice: Annotated[Count, Caption(Odds.dice_rolled)]
    defense: Annotated[Count, Caption(Odds.defense)]


def _dice_gained(question: ManeuverOdds) -> dict[int, Fraction]:
    successes = rolls.success_odds(rolls.plain_spec("maneuver", dice=question.dice))
    return regroup(successes, maneuver.dice_gained)


def _wounds(question: StrikeOdds) -> dict[int, Fraction]:
    successes = rolls.success_odds(rolls.plain_spec("strike", dice=question.dice))
    return regroup(successes, lambda made: defense.wounds_from(made, question.defense))


QUESTIONS = {
    "maneuver": OddsQuestion(ManeuverOdds, _dice_gained, Odds.maneuver_question, ManeuverOdds(6)),
    "strike": OddsQuestion(StrikeOdds, _wounds, Odds.strike_question, StrikeOdds(6, 2)),
}
