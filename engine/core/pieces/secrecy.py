"""What a viewer may not know of a game of pieces."""

from collections.abc import Callable
from random import Random
from typing import Any, TypeVar

from msgspec.structs import replace

from engine.core.data import Data
from engine.core.game.viewer import Viewer
from engine.core.pieces.fields import DeclaredField, declared_fields
from engine.core.pieces.state import Piece, PieceState, S

T = TypeVar("T", bound=Data)
# Gives the value that takes the place of a secret.
_StandIn = Callable[[DeclaredField], object]


def knows_secrets(viewer: Viewer, state: PieceState[Any], piece: Piece | None = None) -> bool:
    """Of this piece, or with none, of the state itself."""
    return viewer.gm or state.over or (piece is not None and viewer.controls(piece.seat))


def as_seen(state: S, viewer: Viewer) -> S:
    return _with_stand_ins(state, viewer, lambda field: field.default)


def with_other_secrets(state: S, viewer: Viewer, rng: Random) -> S:
    return _with_stand_ins(state, viewer, lambda field: rng.randint(*field.bounds) if field.bounds else field.default)


def _with_stand_ins(state: S, viewer: Viewer, stand_in: _StandIn) -> S:
    if viewer.gm:
        return state
    pieces = (piece if knows_secrets(viewer, state, piece) else _covered(piece, stand_in) for piece in state.pieces)
    shown = state if knows_secrets(viewer, state) else _covered(state, stand_in)
    return replace(shown, pieces=tuple(pieces), hidden=())


def _covered(holder: T, stand_in: _StandIn) -> T:
    secrets = (field for field in declared_fields(holder) if field.secret)
    return replace(holder, **{field.name: stand_in(field) for field in secrets})
