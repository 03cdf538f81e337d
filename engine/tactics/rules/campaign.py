"""Campaigns and going on to the next battle, as the server calls them."""

from collections.abc import Collection, Sequence

from engine.api import Campaign, Data, Dice, PartyCommand, Refusal, SeededDice, Step, Viewer, Words
from engine.tactics.data import campaigns
from engine.tactics.model.content import Scenario
from engine.tactics.model.events import BattleOpened
from engine.tactics.model.options import Options
from engine.tactics.model.party_commands import PARTY_COMMANDS
from engine.tactics.model.state import Battle
from engine.tactics.rules import next_battle
from engine.tactics.rules.contract import RULES
from engine.tactics.rules.party import commands, fielding, summary
from engine.tactics.rules.play import Play
from engine.tactics.rules.view import View


class TacticsCampaign(Campaign[Battle, Scenario]):
    commands = PARTY_COMMANDS
    samples = campaigns.SAMPLES

    def found(self, options: Data, dice: Dice) -> Step[Battle]:
        assert isinstance(options, Options)
        return Step(fielding.before_any_battle(options), ())

    def play(self, state: Battle, viewer: Viewer, command: PartyCommand, dice: Dice) -> Step[Battle]:
        play = Play(state, dice)
        commands.carry_out(play, viewer, command)
        return play.step()

    def task(self, view: View) -> Words:
        return summary.task(view.battle, view.viewer)

    def is_kept(self, view: View, seat: str) -> bool:
        battle = view.battle
        return bool(battle.party and battle.party.find(seat) and (battle.stakes or battle.phase == "none"))

    def opposition(self, scenario: Scenario) -> Scenario:
        return fielding.opposition(scenario)

    def field(self, state: Battle, scenario: Scenario, dice: Dice, played: Collection[str] = ()) -> Step[Battle]:
        play = Play(state, dice)
        fielding.enrol_players(play, played)
        play.log(BattleOpened(scenario.title, scenario.blurb))
        fielding.field(play, scenario, played)
        return RULES.settled(play)

    def leave(self, state: Battle, dice: Dice) -> Step[Battle]:
        return Step(fielding.between_battles(state), ())

    def resume(self, left: Battle, now: Battle, dice: Dice) -> Step[Battle]:
        play = Play(left, dice)
        fielding.resume(play, now)
        return RULES.settled(play)

    def guide(self, view: View, scenario: Scenario) -> Words:
        play = Play(view.battle, SeededDice(b""))
        try:
            fielding.enrol_players(play, ())
            fielding.field(play, scenario, ())
        except Refusal:
            return ""
        return summary.comparison(play.state)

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
