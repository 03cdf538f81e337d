"""Going on from one fight to the next."""

from collections.abc import Collection, Sequence

from engine.anima.model.content import Scenario
from engine.anima.model.options import Options
from engine.anima.model.state import Conflict
from engine.anima.rules import next_conflict
from engine.anima.rules.contract import RULES
from engine.anima.rules.party import carrying
from engine.api import Campaign, Data, Dice, Step


class AnimaCampaign(Campaign[Conflict, Scenario]):
    def found(self, options: Data, dice: Dice) -> Step[Conflict]:
        assert isinstance(options, Options)
        return Step(next_conflict.without_conflict(options), ())

    def needs_party(self, scenario: Scenario) -> bool:
        return not scenario.party

    def opposition(self, scenario: Scenario) -> Scenario:
        return next_conflict.opposition(scenario)

    def field(self, state: Conflict, scenario: Scenario, dice: Dice, played: Collection[str] = ()) -> Step[Conflict]:
        return RULES.introduce(next_conflict.fielding(state, scenario, played), dice)

    def leave(self, state: Conflict, dice: Dice) -> Step[Conflict]:
        return RULES.settled(RULES.new_play(next_conflict.leaving(state), dice))

    def resume(self, left: Conflict, now: Conflict, dice: Dice) -> Step[Conflict]:
        if left.phase == "setup":
            return RULES.settled(RULES.new_play(next_conflict.returning(now, left), dice))
        play = RULES.new_play(left, dice)
        carrying.resume(play, now)
        return RULES.settled(play)

    def follow(self, state: Conflict, scenario: Scenario, dice: Dice) -> Step[Conflict]:
        return RULES.introduce(next_conflict.following(state, scenario), dice)

    def adopt(
        self, state: Conflict, scenario: Scenario, same_cast: bool, dice: Dice, played: Collection[str] = ()
    ) -> Step[Conflict]:
        return RULES.introduce(next_conflict.adopting(state, scenario, same_cast, played), dice)

    def with_waiting(self, state: Conflict, previous: Conflict, seats: Sequence[str]) -> Step[Conflict]:
        return next_conflict.with_waiting(state, previous, seats)
