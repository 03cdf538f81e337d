"""Going on from one fight to the next."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from engine.confrontation.model.content import Scenario
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import setup
from engine.confrontation.rules.contract import RULES
from engine.confrontation.rules.play import Play
from engine.core.dice.sources import Dice
from engine.core.game.campaign import Campaign
from engine.core.game.orders import with_order
from engine.core.game.steps import Step


class ConfrontationCampaign(Campaign[Battle, Scenario]):
    def follow(self, state: Battle, scenario: Scenario, dice: Dice) -> Step[Battle]:
        """Armies start afresh, but keep their standing orders."""
        play = Play(setup.lay_out(scenario, state.options), dice)
        for order in state.orders:
            if order.seat in (army.id for army in scenario.armies):
                play.set(orders=with_order(play.state.orders, order))
        # Ids go on counting, so that a command left over from the last battle is late.
        play.set(serial=state.serial)
        play.restamp()
        return RULES.introduce(play.state, dice)

    def reseat(self, state: Battle, scenario: Scenario, played: Collection[str] = ()) -> Scenario:
        return setup.reseated(state, scenario)

    def recast(self, state: Battle, scenario: Scenario) -> Scenario:
        return setup.recast(state, scenario)

    def without_pieces_of(self, state: Battle, seats: Sequence[str]) -> Battle:
        return replace(state, figures=tuple(figure for figure in state.figures if figure.army not in seats))
