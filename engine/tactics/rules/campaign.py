"""Going on from one fight to the next."""

from collections.abc import Collection, Sequence

from engine.api import Campaign, Dice, Step
from engine.tactics.model.content import Scenario
from engine.tactics.model.state import Battle
from engine.tactics.rules import next_battle
from engine.tactics.rules.contract import RULES


class TacticsCampaign(Campaign[Battle, Scenario]):
    def follow(self, state: Battle, scenario: Scenario, dice: Dice) -> Step[Battle]:
        return RULES.introduce(next_battle.following(state, scenario), dice)

    def reseat(self, state: Battle, scenario: Scenario, played: Collection[str] = ()) -> Scenario:
        return next_battle.reseated(state, scenario, played)

    def recast(self, state: Battle, scenario: Scenario) -> Scenario:
        return next_battle.recast(state, scenario)

    def without_pieces_of(self, state: Battle, seats: Sequence[str]) -> Battle:
        return next_battle.without_units_of(state, seats)

    def with_waiting(self, state: Battle, previous: Battle, seats: Sequence[str]) -> Step[Battle]:
        return next_battle.with_waiting(state, previous, seats)
