"""Finding room for tokens."""

from collections.abc import Iterator
from itertools import islice

from msgspec.structs import replace

from engine.api import Place, share_of
from engine.open.model.state import Board
from engine.open.model.tokens import Token
from engine.open.rules import grid as grids
from engine.open.rules import sight
from engine.open.rules.play import Play

# Enough for the most tokens that can be set out at once, even from a corner. After that, they stack.
_CELLS_SEARCHED = 2500


def at(board: Board, place: Place, size: float, *, snap: bool = True) -> Place:
    """Where a token that is dropped at this place stands."""
    near = grids.kept_near(board.ground, place, grids.MARGIN * board.grid.size)
    return grids.snapped(board.grid, near, size) if snap else near


def middle(board: Board) -> Place:
    return board.ground.width / 2, board.ground.height / 2


def set_out(play: Play, tokens: list[Token], wanted: list[Place]) -> list[Token]:
    """Each on the nearest cell that the sender sees to be free. Under fog, a player's needs ground in sight."""
    board, public = play.state, sight.in_public_view(play.state)
    known = (t for t in board.tokens if play.by_gm or t.id in public or t.owner in play.viewer.seats)
    taken = {grids.cell_at(board.grid, token.at) for token in known}
    share = None if play.by_gm or not board.fog.on else share_of(sight.map_state(board), play.viewer)
    searches: dict[Place, Iterator[Place]] = {}
    placed, homeless = [], []
    for token, place in zip(tokens, wanted, strict=True):
        start = at(board, place, 1, snap=False)
        cells = searches.setdefault(start, islice(grids.cells_round(board.grid, start), _CELLS_SEARCHED))
        if not share and grids.cell_at(board.grid, start) not in taken:
            found: Place | None = start
        else:
            free = (cell for cell in cells if grids.cell_at(board.grid, cell) not in taken)
            found = next((c for c in free if grids.is_on(board.ground, c) and (not share or share.sees(c))), None)
        if found is None and share:
            homeless.append(token)
            continue
        # Under fog it stays on the very place that is in sight.
        placed.append(replace(token, at=at(board, found or start, token.size, snap=not share)))
        taken.add(grids.cell_at(board.grid, found or start))
    return [*placed, *beside_the_map(board, homeless)]


def beside_the_map(board: Board, tokens: list[Token]) -> list[Token]:
    """In a row above it, where they see nothing."""
    ids, step = {token.id for token in tokens}, board.grid.size
    public = sight.in_public_view(board)
    there = [t.at[0] for t in board.tokens if t.at[1] < 0 and t.id not in ids and t.id in public]
    first = max(there, default=board.ground.width / 2 - step * (len(tokens) + 1) / 2) + step
    return [replace(token, at=at(board, (first + n * step, -step), 1, snap=False)) for n, token in enumerate(tokens)]
