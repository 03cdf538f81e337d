"""The state of a game of pieces."""

from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from engine.core.data import Data
from engine.core.errors import Refusal
from engine.core.game.common_events import Ended
from engine.core.game.refusals import Refused
from engine.core.game.rules import BaseView
from engine.core.game.steps import StepBuilder
from engine.core.game.viewer import Seat


class Piece(Data, frozen=True, kw_only=True):
    """Something that a seat plays. A subclass adds fields, each with a default.

    The board shows each field that has a `Caption`. The GM can set those that are whole numbers.
    """

    id: str
    name: str
    seat: str
    # The name of an icon in static/vendor/game-icons, without ".svg".
    emblem: str = "rolling-dices"


P = TypeVar("P", bound=Piece)


class PieceState(Data, Generic[P], frozen=True, kw_only=True):
    """The state of a game of `PieceRules`. A subclass names its kind of piece, and may add fields."""

    title: str
    seats: tuple[Seat, ...]
    pieces: tuple[P, ...]
    # The GM keeps these out of the game, and out of the players' sight.
    hidden: tuple[P, ...] = ()
    options: Data = Data()
    round: int = 1
    over: bool = False
    # A seat's id, or nothing for a draw.
    winner: str = ""

    def piece(self, piece_id: str) -> P:
        """The piece with this id, even a hidden one, or a `Refusal`."""
        for piece in (*self.pieces, *self.hidden):
            if piece.id == piece_id:
                return piece
        raise Refusal(Refused.no_such_piece)

    def seat(self, seat_id: str) -> Seat:
        """The seat with this id, or a `Refusal`."""
        for seat in self.seats:
            if seat.id == seat_id:
                return seat
        raise Refusal(Refused.no_such_seat)


S = TypeVar("S", bound=PieceState[Any])


class PieceView(BaseView, Generic[S], frozen=True):
    """The view of a game of `PieceRules`: its state, without what this viewer may not know."""

    state: S


class PiecePlay(StepBuilder[S]):
    """The step that a game of `PieceRules` is working out."""

    def update(self, piece_id: str, **changes: Any) -> None:
        """Changes fields of one piece."""
        changed = replace(self.state.piece(piece_id), **changes)
        self.set(
            pieces=tuple(changed if piece.id == piece_id else piece for piece in self.state.pieces),
            hidden=tuple(changed if piece.id == piece_id else piece for piece in self.state.hidden),
        )

    def finish(self, winner: str = "") -> None:
        """Ends the game with a win for this seat, or else a draw."""
        self.log(Ended(self.state.seat(winner).name if winner else ""))
        self.set(over=True, winner=winner)
