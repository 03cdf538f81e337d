"""Anima Prime's side of the engine contract."""

from collections.abc import Mapping, Sequence
from random import Random

from engine.anima import (
    audit,
    board,
    bot,
    flow,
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
)
from engine.anima.changes import CHANGES, End
from engine.anima.commands import COMMANDS, Act, Begin
from engine.anima.content import Scenario
from engine.anima.options import Options
from engine.anima.state import FOES_SEAT, Conflict, Play
from engine.anima.view import View, view_of
from engine.anima.workshop import AnimaWorkshop
from engine.core.contract import Region, Ruleset, Side, Status, Tally
from engine.core.data import Change, Command
from engine.core.decisions import Answer, Order, answered, check_order, default_answers, with_order
from engine.core.dice import Dice
from engine.core.errors import NotYours
from engine.core.ledger import Ledger
from engine.core.notes import note
from engine.core.odds import Forecast
from engine.core.offers import Offer
from engine.core.steps import Step
from engine.core.viewer import Seat, Viewer


class Anima(Ruleset[Conflict, View, Scenario, Options]):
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

    def start(self, scenario: Scenario, options: Options, dice: Dice) -> Step[Conflict]:
        return _introduced(Play(setup.lay_out(scenario, options), dice))

    def follow(self, state: Conflict, scenario: Scenario, dice: Dice) -> Step[Conflict]:
        return _introduced(Play(setup.following(state, scenario), dice))

    def adopt(self, state: Conflict, scenario: Scenario, same_cast: bool, dice: Dice) -> Step[Conflict]:
        return _introduced(Play(setup.adopting(state, scenario, same_cast), dice))

    def midway(self, state: Conflict) -> bool:
        return state.action is not None

    def check(self, view: View, command: Command) -> None:
        known, viewer = view.conflict, view.viewer
        match command:
            case Act():
                actor = known.fighter(command.who)
                if not viewer.controls(actor.seat):
                    raise NotYours(f"{actor.name} is not yours to play.")
                moves.check(known, command)
            case Answer():
                answered(known.decisions, viewer, command)
            case Order():
                check_order(viewer, command, orders.KINDS, [seat.id for seat in status.seats(known)])
            case Begin():
                if not viewer.controls(FOES_SEAT):
                    raise NotYours("The GM begins the conflict.")
                setup.check_begin(known)
            case _:
                raise NotYours("Only the GM can do that.")

    def play(self, state: Conflict, viewer: Viewer, command: Command, dice: Dice) -> Step[Conflict]:
        self.check(view_of(state, viewer), command)
        play = Play(state, dice)
        match command:
            case Act():
                moves.carry_out(play, command)
            case Answer():
                flow.FLOW.answer(play, answered(state.decisions, viewer, command), command.choice)
            case Order():
                play.set(orders=with_order(state.orders, command))
            case Begin():
                setup.begin(play, command)
        flow.settle(play)
        return play.step()

    def override(self, state: Conflict, change: Change, dice: Dice) -> Step[Conflict]:
        play = Play(state, dice)
        gm.apply(play, change)
        flow.settle(play)
        return play.step()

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

    def orders(self, view: View) -> tuple[Order, ...]:
        return view.conflict.orders

    def menu(self, view: View) -> list[Offer]:
        return list(prompts.menu_for(view))

    def buttons(self, view: View) -> list[Offer]:
        return list(prompts.menu_for(view, sketched=True))

    def defaults(self, view: View) -> list[Offer]:
        return default_answers(view.conflict.decisions, view.viewer)

    def forecast(self, view: View, command: Command) -> Forecast | None:
        return forecast.forecast(view, command)

    def choose(self, view: View, offers: Sequence[Offer], rng: Random) -> Command:
        return bot.choose(view, offers, rng)

    def pieces(self, view: View) -> Mapping[str, str]:
        return {fighter.id: fighter.name for fighter in view.conflict.fighters}

    def owners(self, view: View) -> Mapping[str, str]:
        return {fighter.id: fighter.seat for fighter in view.conflict.fighters}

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


def _introduced(play: Play) -> Step[Conflict]:
    play.log(note("conflict", title=play.state.title, blurb=play.state.blurb))
    flow.settle(play)
    return play.step()
