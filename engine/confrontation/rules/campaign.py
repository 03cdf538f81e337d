"""Going on from one fight to the next."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from engine.api import Campaign, Data, Dice, PartyCommand, Step, Viewer, Words, _, stock_name
from engine.confrontation.messages.status import Task
from engine.confrontation.model.content import Scenario
from engine.confrontation.model.options import Options
from engine.confrontation.model.series import SetSeries
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import house_rules, next_battle, series
from engine.confrontation.rules.army_lists import empty_armies
from engine.confrontation.rules.contract import RULES
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.view import View

_NO_BATTLE = stock_name(_("No battle yet"))


class ConfrontationCampaign(Campaign[Battle, Scenario]):
    commands = (SetSeries,)

    def found(self, options: Data, dice: Dice) -> Step[Battle]:
        """On the largest sample's ground, so that an army that is brought before the first battle has room."""
        assert isinstance(options, Options)
        largest = max(RULES.samples.values(), key=lambda sample: sample.ground.width * sample.ground.depth)
        armies = empty_armies(*(army.zone for army in largest.armies))
        empty = Scenario("none", _NO_BATTLE, "", armies, largest.ground)
        return RULES.start(empty, options, dice)

    def play(self, state: Battle, viewer: Viewer, command: PartyCommand, dice: Dice) -> Step[Battle]:
        assert isinstance(command, SetSeries)
        return series.change(state, command)

    def task(self, view: View) -> Words:
        is_founding = all(army.to_bring for army in view.battle.armies) and not view.viewer.proposes
        return Task.bring if is_founding and view.viewer.seats else ""

    def needs_party(self, scenario: Scenario) -> bool:
        return not all(army.has_troops for army in scenario.armies)

    def field(self, state: Battle, scenario: Scenario, dice: Dice, played: Collection[str] = ()) -> Step[Battle]:
        cast, set_aside = next_battle.with_players_armies(state, scenario, played)
        return self.follow(replace(state, set_aside=set_aside), cast, dice)

    def resume(self, left: Battle, now: Battle, dice: Dice) -> Step[Battle]:
        serial = max(left.serial, now.serial)
        play = Play(replace(left, series=series.carried(now), house_rules=now.house_rules, serial=serial), dice)
        play.set(set_aside=next_battle.set_aside_on_resuming(left, now))
        house_rules.repair(play)
        play.restamp()
        return RULES.settled(play)

    def follow(self, state: Battle, scenario: Scenario, dice: Dice) -> Step[Battle]:
        return RULES.introduce(next_battle.following(state, scenario, dice), dice)

    def reseat(self, state: Battle, scenario: Scenario, played: Collection[str] = ()) -> Scenario:
        return next_battle.reseated(state, scenario)

    def recast(self, state: Battle, scenario: Scenario) -> Scenario:
        return next_battle.recast(state, scenario)

    def without_pieces_of(self, state: Battle, seats: Sequence[str]) -> Battle:
        return next_battle.without_figures_of(state, seats)
