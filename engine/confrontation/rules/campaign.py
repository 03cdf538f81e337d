"""Going on from one fight to the next."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from engine.api import Campaign, Dice, Step
from engine.confrontation.model.content import Scenario
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import next_battle
from engine.confrontation.rules.contract import RULES


class ConfrontationCampaign(Campaign[Battle, Scenario]):
    def follow(self, state: Battle, scenario: Scenario, dice: Dice) -> Step[Battle]:
        return RULES.introduce(next_battle.following(state, scenario, dice), dice)

    def reseat(self, state: Battle, scenario: Scenario, played: Collection[str] = ()) -> Scenario:
        return next_battle.reseated(state, scenario)

    def recast(self, state: Battle, scenario: Scenario) -> Scenario:
        return next_battle.recast(state, scenario)

    def without_pieces_of(self, state: Battle, seats: Sequence[str]) -> Battle:
        return replace(state, figures=tuple(figure for figure in state.figures if figure.army not in seats))
