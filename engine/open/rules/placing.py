"""Finding room for tokens."""

from collections.abc import Iterator
from functools import partial
from itertools import chain, islice
from math import dist

from msgspec.structs import replace

from engine.api import Place, check_exploring, share_of, why_not
from engine.open.model.state import Board
from engine.open.model.tokens import GM_SEAT, Token
from engine.open.rules import grid as grids
from engine.open.rules import sight, walls
from engine.open.rules.play import Play

# Enough for the most tokens that can be set out at once, even from a corner. After that, they stack.
_CELLS_SEARCHED = 2500
# Of those in sight, how many are tested against the walls.
_CELLS_TRIED = 50


def at(board: Board, place: Place, size: float, *, snap: bool = True) -> Place:
    """Where a token that is dropped at this place stands."""
    near = grids.kept_near(board.ground, place, grids.MARGIN * board.grid.size)
    return grids.snapped(board.grid, near, size) if snap else near


def middle(board: Board) -> Place:
    return board.ground.width / 2, board.ground.height / 2


def set_out(play: Play, tokens: list[Token], wanted: list[Place]) -> list[Token]:
    """Each on the nearest cell that the sender sees to be free."""
    board, public = play.state, sight.in_public_view(play.state)
    known = [t for t in board.tokens if play.by_gm or t.id in public or t.owner in play.viewer.seats]
    if play.by_gm and not all(token.hidden for token in tokens):
        # The gap that they left would show where a hidden token stands.
        known = [token for token in known if not token.hidden]
    taken = {grids.cell_at(board.grid, token.at) for token in known}
    if board.fog.on and not play.by_gm:
        return _set_out_in_sight(play, tokens, wanted, taken)
    searches: dict[Place, Iterator[Place]] = {}
    placed = []
    for token, place in zip(tokens, wanted, strict=True):
        found = start = at(board, place, 1, snap=False)
        if grids.cell_at(board.grid, start) in taken:
            found = next(searches.setdefault(start, _free_cells(board, start, taken)), start)
        placed.append(walls.stepped_off(board, replace(token, at=at(board, found, token.size)), start))
        taken.add(grids.cell_at(board.grid, found))
    return placed


def _set_out_in_sight(play: Play, tokens: list[Token], wanted: list[Place], taken: set[grids.Cell]) -> list[Token]:
    """A player's goes only where one of the party could walk to now, in a straight line. Failing that, it waits."""
    board, share = play.state, share_of(sight.map_state(play.state), play.viewer)
    if share.exploring and why_not(check_exploring, share):
        return beside_the_map(board, tokens)
    known = (t for t in board.tokens if t.owner != GM_SEAT and (not t.hidden or t.owner in play.viewer.seats))
    party, barriers = [token.at for token in known if grids.is_on(board.ground, token.at)], walls.of(board)
    placed, homeless = [], []
    for token, place in zip(tokens, wanted, strict=True):
        start = at(board, place, 1, snap=False)
        nearest = min(party, key=partial(dist, start), default=None)
        in_sight = (filter(share.sees, _free_cells(board, each, taken)) for each in (start, nearest) if each)
        cells = chain.from_iterable(islice(each, _CELLS_TRIED) for each in in_sight)
        if found := next((cell for cell in cells if not nearest or barriers.are_clear(nearest, cell)), None):
            # It is not snapped for its size, since that could take it past a wall.
            placed.append(replace(token, at=found))
            taken.add(grids.cell_at(board.grid, found))
        else:
            homeless.append(token)
    return [*placed, *beside_the_map(board, homeless)]


def _free_cells(board: Board, place: Place, taken: set[grids.Cell]) -> Iterator[Place]:
    """The nearest first. Cells may be taken while this goes on."""
    for cell in islice(grids.cells_round(board.grid, place), _CELLS_SEARCHED):
        if grids.is_on(board.ground, cell) and grids.cell_at(board.grid, cell) not in taken:
            yield cell


def beside_the_map(board: Board, tokens: list[Token]) -> list[Token]:
    """In a row above it, where they see nothing."""
    ids, step = {token.id for token in tokens}, board.grid.size
    public = sight.in_public_view(board)
    there = [t.at[0] for t in board.tokens if t.at[1] < 0 and t.id not in ids and t.id in public]
    first = max(there, default=board.ground.width / 2 - step * (len(tokens) + 1) / 2) + step
    return [replace(token, at=at(board, (first + n * step, -step), 1, snap=False)) for n, token in enumerate(tokens)]
