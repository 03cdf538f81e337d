"""The GM's screen and changes for a game of pieces."""

from typing import Any

from engine.core.data import Change
from engine.core.dice.sources import Dice
from engine.core.errors import Late, Refusal, require
from engine.core.game.changes import AddPiece, CopyPiece, HidePiece, PieceChange, RemovePiece, RenamePiece
from engine.core.game.common_events import NumberSet
from engine.core.game.events import event
from engine.core.game.gm import Gm
from engine.core.game.gm_screen import Button, GmScreen, Group, Row, ScreenNumber, hide_switch
from engine.core.game.offers import Choice
from engine.core.game.refusals import Refused
from engine.core.game.steps import Step
from engine.core.game.viewer import GM_ONLY, Audience
from engine.core.messages import _
from engine.core.pieces.changes import AdjustNumber, EndGame
from engine.core.pieces.fields import declared_fields
from engine.core.pieces.roster import PieceRoster
from engine.core.pieces.rules import PieceRules
from engine.core.pieces.state import Piece, PiecePlay, PieceView, S

Play = PiecePlay[Any]


class PieceGm(Gm[S, PieceView[S]]):
    """Adds, copies, removes, hides and renames pieces, sets their numbers, and ends the game.

    For a change of your own, add its type to `changes` and override `apply`.
    """

    rules: PieceRules[S, Any, Any]
    changes: tuple[type[Change], ...] = (
        AddPiece,
        CopyPiece,
        RemovePiece,
        HidePiece,
        RenamePiece,
        AdjustNumber,
        EndGame,
    )
    ending = EndGame()

    def override(self, state: S, change: Change, dice: Dice) -> Step[S]:
        if state.over:
            raise Late(Refused.game_over)
        play = PiecePlay(state, dice)
        self.apply(play, change)
        return self.rules.settled(play)

    def apply(self, play: PiecePlay[S], change: Change) -> None:
        match change:
            case AddPiece() | PieceChange():
                PieceRoster(self.rules.recruits).apply(play, change)
            case AdjustNumber():
                _adjust(play, change)
            case EndGame():
                play.finish(change.winner)
            case _:
                raise Refusal(Refused.no_such_change)

    def screen(self, view: PieceView[S]) -> GmScreen:
        state = view.state
        # By name, so that a row stays where it is when its piece is hidden or revealed.
        pieces = sorted((*state.pieces, *state.hidden), key=lambda piece: piece.name)
        groups = []
        for seat in state.seats:
            rows = (_row(piece, piece in state.hidden) for piece in pieces if piece.seat == seat.id)
            groups.append(Group(seat.id, seat.name, tuple(rows)))
        return GmScreen(
            tuple(groups),
            kinds=tuple(Choice(piece.id, piece.name) for piece in self.rules.recruits),
            sides=tuple(Choice(seat.id, seat.name) for seat in state.seats),
        )


def _row(piece: Piece, hidden: bool) -> Row:
    return Row(
        piece.id,
        piece.name,
        piece.emblem,
        _numbers(piece),
        secrets=(hide_switch(hidden, HidePiece(piece.id, not hidden)),),
        deeds=(Button(_("Copy"), CopyPiece(piece.id)), Button(_("Remove"), RemovePiece(piece.id))),
    )


def _numbers(piece: Piece) -> tuple[ScreenNumber, ...]:
    numbers = []
    for field in declared_fields(piece):
        if field.caption and field.bounds:
            value, change = getattr(piece, field.name), AdjustNumber(piece.id, field.name, 0)
            numbers.append(ScreenNumber(field.name, field.caption.title, value, *field.bounds, change))
    return tuple(numbers)


def _adjust(play: Play, change: AdjustNumber) -> None:
    piece = play.state.piece(change.piece)
    number = next((number for number in _numbers(piece) if number.id == change.number), None)
    if number is None:
        raise Refusal(Refused.no_such_number)
    old = int(number.value)
    new = old + change.by
    require(number.low <= new <= number.high, Refused.out_of_range(number.label, number.low, number.high))
    play.update(piece.id, **{number.id: new})
    secret = any(field.secret for field in declared_fields(piece) if field.name == number.id)
    audience = Audience((piece.seat,)) if secret else None
    if piece in play.state.hidden:
        audience = GM_ONLY
    play.log(event(NumberSet(piece.name, number.label, old, new)).kept_for(audience))
