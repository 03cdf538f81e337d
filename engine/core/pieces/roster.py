"""The GM changes which pieces are in a game of pieces."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from engine.core.errors import require
from engine.core.game.changes import AddPiece
from engine.core.game.common_events import Added, Revealed
from engine.core.game.events import event
from engine.core.game.refusals import Refused
from engine.core.game.viewer import GM_ONLY, Audience
from engine.core.pieces.state import Piece, PiecePlay
from engine.core.rules.naming import BARE_IDS, Label, Labels, Relabelling, new_id
from engine.core.rules.piece_changes import PieceChanges

MAX_PIECES = 100
Play = PiecePlay[Any]


class PieceRoster(PieceChanges[Play]):
    # A small game's rules reference has no entries for these.
    rule = hiding_rule = ""

    def __init__(self, recruits: Sequence[Piece]) -> None:
        self._recruits = {piece.id: piece for piece in recruits}

    def name(self, play: Play, piece: str) -> str:
        found: Piece = play.state.piece(piece)
        return found.name

    def audience(self, play: Play, piece: str) -> Audience | None:
        return GM_ONLY if self.labels(play).is_hidden(piece) else None

    def labels(self, play: Play) -> Labels:
        in_view = (Label(piece.id, piece.name) for piece in play.state.pieces)
        hidden = (Label(piece.id, piece.name) for piece in play.state.hidden)
        return Labels(in_view, hidden, BARE_IDS)

    def relabel(self, play: Play, changes: Relabelling) -> None:
        def relabelled(piece: Piece) -> Piece:
            label = changes.get(piece.id)
            return replace(piece, id=label.id, name=label.name) if label else piece

        if changes:
            state = play.state
            play.log(self.labels(play).told(changes))
            play.set(pieces=tuple(map(relabelled, state.pieces)), hidden=tuple(map(relabelled, state.hidden)))

    def set_name(self, play: Play, piece: str, name: str) -> None:
        play.update(piece, name=name)

    def sample(self, play: Play, change: AddPiece) -> Piece | None:
        return self._recruits.get(change.kind)

    def add(self, play: Play, content: Piece, side: str, hidden: bool) -> None:
        state, labels = play.state, self.labels(play)
        seat = state.seat(side)
        require(len(state.pieces) + len(state.hidden) < MAX_PIECES, Refused.too_many_pieces(MAX_PIECES))
        label = labels.for_newcomer(Label(content.id, content.name), hidden)
        if not hidden:
            self.relabel(play, labels.making_way([label]))
        _put_in(play, replace(content, id=label.id, name=label.name, seat=seat.id), hidden)
        play.log(event(Added(label.name, seat.name)).kept_for(GM_ONLY if hidden else None))

    def copy(self, play: Play, piece: str) -> None:
        original = play.state.piece(piece)
        self.add(play, original, original.seat, original in play.state.hidden)

    def remove(self, play: Play, piece: str) -> None:
        changes = self.labels(play).leaving(piece)
        self.relabel(play, changes)
        _take_out(play, new_id(changes, piece))

    def hide(self, play: Play, piece: str) -> None:
        _put_in(play, _take_out(play, piece), hidden=True)

    def reveal(self, play: Play, piece: str) -> None:
        changes = self.labels(play).revealing(piece)
        self.relabel(play, changes)
        revealed = _take_out(play, new_id(changes, piece))
        _put_in(play, revealed, hidden=False)
        play.log(event(Revealed(revealed.name), rule=self.hiding_rule))


def _put_in(play: Play, piece: Piece, hidden: bool) -> None:
    if hidden:
        play.set(hidden=(*play.state.hidden, piece))
    else:
        play.set(pieces=(*play.state.pieces, piece))


def _take_out(play: Play, piece_id: str) -> Piece:
    """Rules can count on this: the GM never takes a seat's last piece."""
    state = play.state
    piece: Piece = state.piece(piece_id)
    pieces = tuple(other for other in state.pieces if other.id != piece_id)
    keeps_one = piece in state.hidden or any(other.seat == piece.seat for other in pieces)
    require(keeps_one, Refused.last_piece(piece.name))
    play.set(pieces=pieces, hidden=tuple(other for other in state.hidden if other.id != piece_id))
    return piece
