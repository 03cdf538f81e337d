"""The GM's screen and changes for a game of pieces."""

from typing import Any

from msgspec.structs import replace

from engine.core.data import Change
from engine.core.dice.sources import Dice
from engine.core.errors import Late, Refusal, require
from engine.core.game.changes import AddPiece
from engine.core.game.common_events import Added, Hidden, NumberSet, Removed, Renamed, Revealed
from engine.core.game.events import Facts, event
from engine.core.game.gm import Gm
from engine.core.game.gm_screen import Button, GmScreen, Group, Row, ScreenNumber, hide_switch
from engine.core.game.offers import Choice
from engine.core.game.refusals import Refused
from engine.core.game.steps import Step
from engine.core.game.viewer import GM_ONLY, Audience
from engine.core.messages import _
from engine.core.pieces.changes import AdjustNumber, CopyPiece, EndGame, HidePiece, RemovePiece, RenamePiece
from engine.core.pieces.fields import declared_fields
from engine.core.pieces.rules import PieceRules
from engine.core.pieces.state import Piece, PiecePlay, PieceView, S
from engine.core.rules.naming import BARE_IDS, Label, Labels, Relabelling, new_id

MAX_PIECES = 100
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
        state = play.state
        match change:
            case AddPiece():
                recruit = replace(self._recruit(change.kind), seat=state.seat(change.side).id)
                _add(play, recruit, change.hidden)
            case CopyPiece():
                original = state.piece(change.piece)
                _add(play, original, original in state.hidden)
            case RemovePiece():
                _remove(play, state.piece(change.piece))
            case HidePiece():
                _hide(play, state.piece(change.piece), change.hidden)
            case RenamePiece():
                _rename(play, state.piece(change.piece), change.name)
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

    def _recruit(self, kind: str) -> Piece:
        for piece in self.rules.recruits:
            if piece.id == kind:
                return piece
        raise Refusal(Refused.no_such_piece)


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
    _log(play, piece, NumberSet(piece.name, number.label, old, new), Audience((piece.seat,)) if secret else None)


def _add(play: Play, piece: Piece, hidden: bool) -> None:
    require(len(play.state.pieces) + len(play.state.hidden) < MAX_PIECES, Refused.too_many_pieces(MAX_PIECES))
    labels = _labels(play)
    label = labels.for_newcomer(Label(piece.id, piece.name), hidden)
    if not hidden:
        _relabel(play, labels.making_way([label]))
    piece = replace(piece, id=label.id, name=label.name)
    _put_in(play, piece, hidden)
    _log(play, piece, Added(piece.name, play.state.seat(piece.seat).name))


def _remove(play: Play, piece: Piece) -> None:
    _log(play, piece, Removed(piece.name))
    changes = _labels(play).leaving(piece.id)
    _relabel(play, changes)
    _take_out(play, play.state.piece(new_id(changes, piece.id)))


def _hide(play: Play, piece: Piece, hidden: bool) -> None:
    already = Refused.already_hidden if hidden else Refused.already_in_view
    require(hidden != (piece in play.state.hidden), already(piece.name))
    if hidden:
        play.log(Hidden(piece.name))
    else:
        changes = _labels(play).revealing(piece.id)
        _relabel(play, changes)
        piece = play.state.piece(new_id(changes, piece.id))
        play.log(event(Revealed(piece.name), rule=""))
    _take_out(play, piece)
    _put_in(play, piece, hidden)


def _rename(play: Play, piece: Piece, typed: str) -> None:
    name = " ".join(typed.split())
    require(all(other.name != name for other in (*play.state.pieces, *play.state.hidden)), Refused.name_taken(name))
    _log(play, piece, Renamed(piece.name, name))
    _relabel(play, _labels(play).leaving(piece.id, keeps_id=True))
    play.update(piece.id, name=name)


def _put_in(play: Play, piece: Piece, hidden: bool) -> None:
    if hidden:
        play.set(hidden=(*play.state.hidden, piece))
    else:
        play.set(pieces=(*play.state.pieces, piece))


def _take_out(play: Play, piece: Piece) -> None:
    """Rules can count on this: the GM never takes a seat's last piece."""
    state = play.state
    pieces = tuple(other for other in state.pieces if other.id != piece.id)
    keeps_one = piece in state.hidden or any(other.seat == piece.seat for other in pieces)
    require(keeps_one, Refused.last_piece(piece.name))
    play.set(pieces=pieces, hidden=tuple(other for other in state.hidden if other.id != piece.id))


def _labels(play: Play) -> Labels:
    in_view = (Label(piece.id, piece.name) for piece in play.state.pieces)
    hidden = (Label(piece.id, piece.name) for piece in play.state.hidden)
    return Labels(in_view, hidden, BARE_IDS)


def _relabel(play: Play, changes: Relabelling) -> None:
    def relabelled(piece: Piece) -> Piece:
        label = changes.get(piece.id)
        return replace(piece, id=label.id, name=label.name) if label else piece

    if changes:
        play.log(_labels(play).told(changes))
        play.set(pieces=tuple(map(relabelled, play.state.pieces)), hidden=tuple(map(relabelled, play.state.hidden)))


def _log(play: Play, piece: Piece, facts: Facts, audience: Audience | None = None) -> None:
    play.log(event(facts).kept_for(GM_ONLY if piece in play.state.hidden else audience))
