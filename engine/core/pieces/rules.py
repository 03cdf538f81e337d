"""Rules for a small game, which need only say how it starts, whose turn it is, and what a seat can do."""

from abc import abstractmethod
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cached_property
from random import Random
from typing import Any

from msgspec.structs import replace

from engine.core.data import Command, Data
from engine.core.dice.sources import Dice
from engine.core.errors import Late, NotYours
from engine.core.game.offers import Offer
from engine.core.game.refusals import Refused
from engine.core.game.rules import Options, Rules, Scenario
from engine.core.game.status import Result, Status, Wait
from engine.core.game.steps import Step
from engine.core.game.viewer import Seat, Viewer
from engine.core.messages import Message, Messages, Words, _, message
from engine.core.pieces import secrecy
from engine.core.pieces.state import Piece, PiecePlay, PieceView, S


class Progress(Messages, prefix="core.progress"):
    round: Message[int] = message("Round {number}")
    over = _("Over")
    wins: Message[Words] = message("{who} wins.")
    draw = _("Nobody wins.")


class PieceRules(Rules[S, PieceView[S], Scenario, Options]):
    """Rules over a `PieceState`. A subclass writes `lay_out`, `awaited`, `moves` and `carry_out`.

    Views, refusals and the result follow from those, and the game gets a board and the GM's common changes.
    """

    rivals = True

    @abstractmethod
    def lay_out(self, scenario: Scenario, options: Options) -> S:
        """The first state of a game."""

    @abstractmethod
    def awaited(self, state: S) -> list[Wait]:
        """Whom a game that is not over waits for. It is given the state as an onlooker may see it."""

    @abstractmethod
    def moves(self, state: S, seat: str) -> list[Offer]:
        """The offers to a seat that is awaited. It is given the state as that seat or the GM sees it."""

    @abstractmethod
    def carry_out(self, play: PiecePlay[S], command: Any) -> None:
        """Plays a command, which has been checked against the offers."""

    def settle(self, play: PiecePlay[S]) -> None:
        """Whatever happens by itself, such as the game's end. It follows the start, each command and each GM change."""

    @cached_property
    def recruits(self) -> Sequence[Piece]:
        """The pieces that a GM can add. By default, those that the first sample starts with."""
        sample: Any = next(iter(self.samples.values()))
        return self.lay_out(sample, sample.options).pieces

    def start(self, scenario: Scenario, options: Options, dice: Dice) -> Step[S]:
        play = PiecePlay(self.lay_out(scenario, options), dice)
        play.log(self.opening(scenario.title, scenario.blurb))
        return self.settled(play)

    def check(self, view: PieceView[S], command: Command) -> None:
        if view.state.over:
            raise Late(Refused.game_over)
        if not self._awaited_seats(view):
            raise NotYours(Refused.not_your_turn)
        super().check(view, command)

    def play(self, state: S, viewer: Viewer, command: Command, dice: Dice) -> Step[S]:
        self.check(self.view(state, viewer), command)
        play = PiecePlay(state, dice)
        self.carry_out(play, command)
        return self.settled(play)

    def settled(self, play: PiecePlay[S]) -> Step[S]:
        if not play.state.over:
            self.settle(play)
        return play.step()

    def view(self, state: S, viewer: Viewer) -> PieceView[S]:
        return PieceView(viewer, secrecy.as_seen(state, viewer))

    def offers(self, view: PieceView[S]) -> list[Offer]:
        return [offer for offer in self.menu(view) if not offer.closed]

    def menu(self, view: PieceView[S]) -> list[Offer]:
        moves = (offer for seat in self._awaited_seats(view) for offer in self.moves(view.state, seat))
        # A move that is sent on the first click would never show its choices.
        return [replace(offer, confirm=True) if offer.params else offer for offer in moves]

    def seats(self, view: PieceView[S]) -> tuple[Seat, ...]:
        return view.state.seats

    def status(self, view: PieceView[S]) -> Status:
        state = view.state
        if not state.over:
            return Status(state.title, Progress.round(state.round), tuple(self.awaited(state)))
        result = Progress.wins(state.seat(state.winner).name) if state.winner else Progress.draw
        return Status(state.title, Progress.over, (), over=True, result=result)

    def result(self, view: PieceView[S]) -> Result:
        return Result(view.state.winner, view.state.round)

    def options(self, state: S) -> Data:
        return state.options

    def pieces(self, view: PieceView[S]) -> Mapping[str, str]:
        return {piece.id: piece.name for piece in (*view.state.pieces, *view.state.hidden)}

    def owners(self, view: PieceView[S]) -> Mapping[str, str]:
        return {piece.id: piece.seat for piece in (*view.state.pieces, *view.state.hidden)}

    def faults(self, state: S) -> list[str]:
        pieces, seats = (*state.pieces, *state.hidden), {seat.id for seat in state.seats}
        ids = Counter(piece.id for piece in pieces)
        repeated = [f"{count} pieces have the id {piece_id}" for piece_id, count in ids.items() if count > 1]
        return repeated + [f"{piece.id} has no seat" for piece in pieces if piece.seat not in seats]

    def vary_secrets(self, state: S, viewer: Viewer, rng: Random) -> S:
        return secrecy.with_other_secrets(state, viewer, rng)

    def _awaited_seats(self, view: PieceView[S]) -> list[str]:
        seats = dict.fromkeys(wait.seat for wait in self.status(view).waiting)
        return [seat for seat in seats if view.viewer.controls(seat)]
