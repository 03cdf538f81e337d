"""The plain board of a game of pieces, drawn from the captions of their fields."""

from collections.abc import Mapping
from typing import Any

from engine.core.game.changes import RenamePiece
from engine.core.game.details import Detail, detail
from engine.core.game.ui import Card, Region, Ui
from engine.core.pieces import secrecy
from engine.core.pieces.fields import declared_fields
from engine.core.pieces.state import Piece, PieceView, S


class PieceUi(Ui[PieceView[S]]):
    """The plain board for `PieceRules`. It shows each field that has a `Caption`, and has the GM's tools."""

    def details(self, view: PieceView[S]) -> tuple[Detail, ...]:
        return _details(view, None)

    def card(self, view: PieceView[S], piece: str) -> Card:
        shown = view.state.piece(piece)
        return Card(piece, shown.name, _details(view, shown), shown.emblem, hidden=shown in view.state.hidden)

    def regions(self, view: PieceView[S], players: Mapping[str, str]) -> dict[str, Region]:
        winners = () if view.state.over else tuple((seat.id, seat.name) for seat in view.state.seats)
        return super().regions(view, players) | {"game-tools": Region("plain/tools.html", winners)}

    def sheet(self, view: PieceView[S], piece: str) -> Region:
        rename = RenamePiece(piece, "") if view.viewer.amends and not view.state.over else None
        return Region("plain/sheet.html", {"card": self.card(view, piece), "rename": rename})


def _details(view: PieceView[Any], piece: Piece | None) -> tuple[Detail, ...]:
    """Of a piece, or with none, of the state itself."""
    holder = piece or view.state
    knows_secrets = secrecy.knows_secrets(view.viewer, view.state, piece)
    details = []
    for field in declared_fields(holder):
        if field.caption:
            known = knows_secrets or not field.secret
            details.append(detail(field.caption, getattr(holder, field.name) if known else "?"))
    return tuple(details)
