"""The board as the core's fog needs it, and who can see each token. All the players share their sight."""

from functools import lru_cache

from engine.api import (
    GM_ONLY,
    MAX_LIGHT_RANGE,
    Audience,
    Lattice,
    Layout,
    MapPiece,
    MapState,
    MapTeam,
    Viewer,
    sight_of,
)
from engine.open.model.ground import Grid, Ground
from engine.open.model.state import Board
from engine.open.model.tokens import GM_SEAT, Token
from engine.open.rules import grid as grids

PARTY = "party"
# In the map's units: the finest cell in which ground is known, and the widest gap between walls that is a flaw.
_FINEST, _JOINT = 0.25, 0.1


def is_gm(viewer: Viewer) -> bool:
    return viewer.controls(GM_SEAT)


@lru_cache(maxsize=24)
def layout_of(ground: Ground) -> Layout:
    return Layout(Lattice.over(ground.width, ground.height, _FINEST), ground.walls, joint=_JOINT)


@lru_cache(maxsize=64)
def map_state(board: Board) -> MapState:
    """The GM's tokens are on no team, since nothing needs their sight."""
    party = MapTeam(PARTY, tuple(seat.id for seat in board.seats))
    pieces = _pieces(board.tokens, board.grid, board.ground)
    return MapState(board.fog, layout_of(board.ground), frozenset(board.open_doors), (party,), pieces)


@lru_cache(maxsize=64)
def _pieces(tokens: tuple[Token, ...], grid: Grid, ground: Ground) -> tuple[MapPiece, ...]:
    bounds = (ground.width, ground.height)
    return tuple(filter(None, [_piece(token, grid, bounds) for token in tokens]))


@lru_cache(maxsize=8192)
def _piece(token: Token, grid: Grid, bounds: tuple[float, float]) -> MapPiece | None:
    is_the_gms = token.owner == GM_SEAT
    if (token.hidden and is_the_gms) or not grids.is_on(Ground(*bounds), token.at):
        return None
    return MapPiece(
        token.id,
        token.name,
        GM_SEAT if is_the_gms else PARTY,
        token.at,
        radius=token.size * grid.size / 2,
        dark_sight=min(grids.map_length(grid, token.dark_sight), MAX_LIGHT_RANGE),
        light=min(grids.map_length(grid, token.light), MAX_LIGHT_RANGE),
        group=token.group if is_the_gms else "",
        # A locked token of the GM's is scenery, and sighting it stops nobody.
        active=not (is_the_gms and token.locked),
    )


@lru_cache(maxsize=64)
def in_public_view(board: Board) -> frozenset[str]:
    """The tokens that every player sees."""
    if not board.fog.on:
        return frozenset([token.id for token in board.tokens if not token.hidden])
    state = map_state(board)
    seen = sight_of(state, state.team(PARTY)).pieces
    shown = [token for token in board.tokens if not token.hidden]
    return frozenset([token.id for token in shown if token.owner != GM_SEAT or token.id in seen])


def audience(board: Board, token: Token) -> Audience | None:
    """Who may read of a token, or None for everyone."""
    return None if token.id in in_public_view(board) else owner_audience(token)


def owner_audience(token: Token) -> Audience:
    return GM_ONLY if token.owner == GM_SEAT else Audience((token.owner,))
