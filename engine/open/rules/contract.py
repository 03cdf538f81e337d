"""The open table's `Rules`."""

from collections.abc import Mapping, Sequence
from random import Random

from msgspec.structs import replace

from engine.api import (
    CameIntoView,
    Command,
    Data,
    Dice,
    Event,
    Forecast,
    LockTried,
    Offer,
    Opening,
    Result,
    Rules,
    Seat,
    SeededDice,
    Status,
    Step,
    Viewer,
    Wait,
    Words,
    dice_forecast,
    event,
    require,
)
from engine.open.data.samples import SAMPLES
from engine.open.messages.refusals import Refused
from engine.open.messages.terms import Terms
from engine.open.model.commands.tokens import RollFor
from engine.open.model.events import CardMoved, CardsDrawn, Stopped
from engine.open.model.state import Board, Scenario, View
from engine.open.model.tokens import GM_SEAT
from engine.open.rules import dispatch, faults, fog, offers, rolls, setup, shuffle_audit, shuffling, turns, varying
from engine.open.rules import view as views
from engine.open.rules.play import Play

_GM_SEAT = Seat(GM_SEAT, Terms.gm, gm_only=True)


class OpenRules(Rules[Board, View, Scenario, Data]):
    state_type = Board
    commands = dispatch.COMMANDS
    samples = SAMPLES
    freeform = True

    def start(self, scenario: Scenario, options: Data, dice: Dice) -> Step[Board]:
        play = setup.laid_out(scenario, dice)
        fog.settle(play)
        return Step(play.state, (event(Opening(scenario.title, scenario.blurb)), *play.step().events))

    def play(self, state: Board, viewer: Viewer, command: Command, dice: Dice) -> Step[Board]:
        """Each rule looks only at what the sender may know before it refuses, so this needs no `check` first."""
        return dispatch.played(state, viewer, command, dice)

    def check(self, view: View, command: Command) -> None:
        """Tries it on the board as the viewer knows it."""
        dispatch.carry_out(Play(view.board, SeededDice(b""), view.viewer), command)

    def view(self, state: Board, viewer: Viewer) -> View:
        return views.view(state, viewer)

    def offers(self, view: View) -> list[Offer]:
        return offers.offers(view)

    def menu(self, view: View) -> list[Offer]:
        return offers.menu(view)

    def forecast(self, view: View, command: Command) -> Forecast | None:
        if not isinstance(command, RollFor):
            return None
        play = Play(view.board, SeededDice(b""), view.viewer)
        token = play.own(command.token)
        return dice_forecast(rolls.read(token, rolls.notation_of(token, command).dice, play.by_gm))

    def seats(self, view: View) -> tuple[Seat, ...]:
        return (*view.board.seats, _GM_SEAT)

    def status(self, view: View) -> Status:
        board, order = view.board, view.board.order
        if not order.round:
            return Status(board.title, Terms.free_play, ())
        name = turns.name_of(board, order.current) if order.current else ""
        wait = Wait(turns.seat_of(board, order.current), Terms.take_turn, name)
        return Status(board.title, Terms.round(order.round), (wait,))

    def result(self, view: View) -> Result:
        return Result("", view.board.order.round)

    def with_players(self, state: Board, players: Mapping[str, str]) -> Board:
        named = tuple(players.items())
        return state if named == state.players else replace(state, players=named)

    def rewound(self, then: Board, now: Board) -> Board:
        return shuffling.rewound(then, now)

    def audit(self, events: Sequence[Event]) -> Sequence[Words]:
        return shuffle_audit.audit(events)

    def retracted(self, then: Board, now: Board) -> Board:
        learned = [memory.ground for memory in now.fog.teams] != [memory.ground for memory in then.fog.teams]
        require(not learned, Refused.showed_ground)
        return then

    def discloses(self, state: Board, events: Sequence[Event]) -> bool:
        shown = (CameIntoView, LockTried, Stopped, CardsDrawn, CardMoved)
        return any(each.is_a(*shown) for each in events)

    def pieces(self, view: View) -> Mapping[str, str]:
        return {token.id: token.name for token in view.board.tokens}

    def owners(self, view: View) -> Mapping[str, str]:
        return {token.id: token.owner for token in view.board.tokens}

    def faults(self, state: Board) -> Sequence[Words]:
        return list(faults.faults(state))

    def vary_secrets(self, state: Board, viewer: Viewer, rng: Random) -> Board:
        return varying.secrets(state, viewer, rng)

    def vary_unseen(self, state: Board, viewer: Viewer, rng: Random) -> Board:
        return varying.unseen(state, viewer, rng)


RULES = OpenRules()
