"""Anima Prime's side of the engine contract."""

from collections.abc import Mapping, Sequence
from random import Random

from engine.anima import (
    audit,
    board,
    bot,
    forecast,
    gm,
    ledger,
    moves,
    odds,
    orders,
    prompts,
    samples,
    setup,
    status,
    whereabouts,
)
from engine.anima.changes import CHANGES, End
from engine.anima.commands import COMMANDS, Act, Begin
from engine.anima.content import Scenario
from engine.anima.flow import FLOW, settle
from engine.anima.options import Options
from engine.anima.state import FOES_SEAT, Conflict, Play
from engine.anima.view import View, view_of
from engine.anima.workshop import AnimaWorkshop
from engine.core.contract import Region, Side, Sighting, Status, Tally
from engine.core.data import Change, Command
from engine.core.dice import Dice
from engine.core.errors import NotYours
from engine.core.flow_ruleset import FlowRuleset
from engine.core.ledger import Ledger
from engine.core.odds import Forecast
from engine.core.offers import Offer
from engine.core.steps import Step
from engine.core.viewer import Seat, Viewer


class Anima(FlowRuleset[Conflict, View, Scenario, Options, Play]):
    id = "anima"
    name = "Anima Prime"
    blurb = "Fast, showy fights with no map. Describe a stunt, build up your dice, then spend them on one great strike."
    emblem = "rolling-dices"
    state_type = Conflict
    options_type = Options
    commands = COMMANDS
    changes = CHANGES
    order_kinds = orders.KINDS
    odds = odds.QUESTIONS
    samples = samples.SCENARIOS
    workshop = AnimaWorkshop()
    ending = End()
    opening = "conflict"
    draft, flow = Play, FLOW

    def start(self, scenario: Scenario, options: Options, dice: Dice) -> Step[Conflict]:
        return self.introduce(setup.lay_out(scenario, options), dice)

    def follow(self, state: Conflict, scenario: Scenario, dice: Dice) -> Step[Conflict]:
        return self.introduce(setup.following(state, scenario), dice)

    def adopt(self, state: Conflict, scenario: Scenario, same_cast: bool, dice: Dice) -> Step[Conflict]:
        return self.introduce(setup.adopting(state, scenario, same_cast), dice)

    def with_waiting(self, state: Conflict, previous: Conflict, seats: Sequence[str]) -> Step[Conflict]:
        return setup.with_waiting(state, previous, seats)

    def midway(self, state: Conflict) -> bool:
        return state.action is not None

    def known(self, view: View) -> Conflict:
        return view.conflict

    def check_move(self, view: View, command: Act | Begin) -> None:
        if isinstance(command, Act):
            actor = view.conflict.fighter(command.who)
            view.viewer.check_controls(actor.seat, actor.name)
            moves.check(view.conflict, command)
        elif view.viewer.controls(FOES_SEAT):
            setup.check_begin(view.conflict)
        else:
            raise NotYours("The GM begins the conflict.")

    def carry_out(self, play: Play, viewer: Viewer, command: Act | Begin) -> None:
        if isinstance(command, Act):
            moves.carry_out(play, command)
        else:
            setup.begin(play, command)

    def amend(self, play: Play, change: Change) -> None:
        gm.apply(play, change)

    def settle(self, play: Play) -> None:
        settle(play)

    def view(self, state: Conflict, viewer: Viewer) -> View:
        return view_of(state, viewer)

    def seats(self, view: View) -> tuple[Seat, ...]:
        return status.seats(view.conflict)

    def status(self, view: View) -> Status:
        return status.status(view.conflict)

    def sides(self, view: View) -> tuple[Side, ...]:
        return status.sides(view.conflict)

    def tally(self, view: View) -> Tally:
        return status.tally(view.conflict)

    def menu(self, view: View) -> list[Offer]:
        return list(prompts.menu_for(view))

    def buttons(self, view: View) -> list[Offer]:
        return list(prompts.menu_for(view, sketched=True))

    def offer(self, view: View, key: str) -> Offer | None:
        return prompts.offer(view, key)

    def bot_offers(self, view: View, rng: Random) -> list[Offer]:
        return prompts.bot_offers(view, rng)

    def forecast(self, view: View, command: Command) -> Forecast | None:
        return forecast.forecast(view, command)

    def choose(self, view: View, offers: Sequence[Offer], rng: Random) -> Command:
        return bot.choose(view, offers, rng)

    def pieces(self, view: View) -> Mapping[str, str]:
        return {fighter.id: fighter.name for fighter in view.conflict.fighters}

    def owners(self, view: View) -> Mapping[str, str]:
        return {fighter.id: fighter.seat for fighter in view.conflict.fighters}

    def whereabouts(self, view: View) -> list[Sighting]:
        return list(whereabouts.sightings(view))

    def ledger(self, view: View) -> Ledger:
        return ledger.ledger(view.conflict)

    def regions(self, view: View, players: Mapping[str, str]) -> dict[str, Region]:
        return board.regions(view, players)

    def sheet(self, view: View, piece: str) -> Region:
        return board.sheet(view, piece)

    def faults(self, state: Conflict) -> list[str]:
        return list(audit.faults(state))

    def vary_secrets(self, state: Conflict, viewer: Viewer, rng: Random) -> Conflict:
        return audit.vary_secrets(state, viewer, rng)
