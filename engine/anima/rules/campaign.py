"""Going on from one fight to the next."""

from collections.abc import Collection, Sequence

from engine.anima.model.content import Scenario
from engine.anima.model.options import Options
from engine.anima.model.party_commands import PARTY_COMMANDS, StartChallenge
from engine.anima.model.state import Conflict
from engine.anima.rules import fight_among_pcs, next_conflict, threat
from engine.anima.rules.contract import RULES
from engine.anima.rules.party import carrying, dispatch, records, sample_campaigns, tasks
from engine.anima.rules.view import View
from engine.api import Campaign, Data, Dice, PartyCommand, Step, Viewer, Words


class AnimaCampaign(Campaign[Conflict, Scenario]):
    commands = PARTY_COMMANDS
    samples = sample_campaigns.CAMPAIGNS

    def found(self, options: Data, dice: Dice) -> Step[Conflict]:
        assert isinstance(options, Options)
        return Step(next_conflict.without_conflict(options), ())

    def play(self, state: Conflict, viewer: Viewer, command: PartyCommand, dice: Dice) -> Step[Conflict]:
        play = RULES.new_play(state, dice)
        dispatch.carry_out(play, viewer, command)
        if isinstance(command, StartChallenge) and state.party.challenge:
            fight_among_pcs.begin(play, state.party.challenge)
        return RULES.settled(play)

    def task(self, view: View) -> Words:
        return tasks.first_task(view.conflict, view.viewer)

    def is_kept(self, view: View, seat: str) -> bool:
        return records.has_history(view.conflict, seat)

    def guide(self, view: View, scenario: Scenario) -> Words:
        conflict = view.conflict
        party = [character.sheet for character in records.active(conflict) if not character.defeated]
        options = conflict.options
        starting = options.starting_slots if options.power_slots else options.starting_powers
        return threat.guide(conflict.house_rules, party, scenario, starting)

    def needs_party(self, scenario: Scenario) -> bool:
        return not scenario.party

    def opposition(self, scenario: Scenario) -> Scenario:
        return next_conflict.opposition(scenario)

    def field(self, state: Conflict, scenario: Scenario, dice: Dice, played: Collection[str] = ()) -> Step[Conflict]:
        return RULES.introduce(next_conflict.fielding(state, scenario, played), dice)

    def leave(self, state: Conflict, dice: Dice) -> Step[Conflict]:
        return RULES.settled(RULES.new_play(next_conflict.leaving(state), dice))

    def resume(self, left: Conflict, now: Conflict, dice: Dice) -> Step[Conflict]:
        if left.phase != "play":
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
