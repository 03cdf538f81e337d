"""Going on from one fight to the next."""

from collections.abc import Collection, Sequence

from engine.anima.model.content import Scenario
from engine.anima.model.state import Conflict
from engine.anima.rules import next_conflict
from engine.anima.rules.contract import RULES
from engine.api import Campaign, Dice, Step


class AnimaCampaign(Campaign[Conflict, Scenario]):
    def follow(self, state: Conflict, scenario: Scenario, dice: Dice) -> Step[Conflict]:
        return RULES.introduce(next_conflict.following(state, scenario), dice)

    def adopt(
        self, state: Conflict, scenario: Scenario, same_cast: bool, dice: Dice, played: Collection[str] = ()
    ) -> Step[Conflict]:
        return RULES.introduce(next_conflict.adopting(state, scenario, same_cast, played), dice)

    def with_waiting(self, state: Conflict, previous: Conflict, seats: Sequence[str]) -> Step[Conflict]:
        return next_conflict.with_waiting(state, previous, seats)
