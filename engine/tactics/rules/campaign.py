"""Going on from one fight to the next."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.dice.sources import Dice
from engine.core.game.campaign import Campaign
from engine.core.game.steps import Step
from engine.tactics.model.content import Scenario
from engine.tactics.model.state import Battle
from engine.tactics.rules import bench, deployment
from engine.tactics.rules.contract import RULES


class TacticsCampaign(Campaign[Battle, Scenario]):
    def follow(self, state: Battle, scenario: Scenario, dice: Dice) -> Step[Battle]:
        return RULES.introduce(deployment.following(state, scenario), dice)

    def reseat(self, state: Battle, scenario: Scenario) -> Scenario:
        return deployment.reseated(state, scenario)

    def recast(self, state: Battle, scenario: Scenario) -> Scenario:
        return deployment.recast(state, scenario)

    def without_pieces_of(self, state: Battle, seats: Sequence[str]) -> Battle:
        return replace(state, units=tuple(unit for unit in state.units if unit.clan not in seats))

    def with_waiting(self, state: Battle, previous: Battle, seats: Sequence[str]) -> Step[Battle]:
        return bench.with_waiting(state, previous, seats)
