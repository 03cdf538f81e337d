"""What stops a player's token under fog: walls, windows and closed doors.

Each has some thickness. Sight does not stop at a wall that is seen edge on, so a token on one would see both sides.
"""

from collections.abc import Callable
from functools import lru_cache
from math import cos, dist, sin, tau

import numpy as np
from msgspec.structs import replace

from engine.api import Layout, Place, Share, joints, squared_distance
from engine.open.model.state import Board
from engine.open.model.tokens import GM_SEAT, Token
from engine.open.rules import grid as grids
from engine.open.rules import sight

# These four are in the map's units. The first is the most that rounding moves a place by.
_ROUNDING = 0.001
_THICKNESS = 0.005
_STEP_OFF = 0.02
# Far enough to be in a cell of the fog that is on the same side.
_LOOK_OFF = 0.2
_DIRECTIONS = tuple((cos(tau * n / 16), sin(tau * n / 16)) for n in range(16))


class Barriers:
    def __init__(self, layout: Layout, open_doors: frozenset[int]) -> None:
        ends = np.concatenate([np.delete(layout.ends, sorted(open_doors), axis=0), joints(layout)])
        self._ends = ends
        self._low = (np.minimum(ends[:, :2], ends[:, 2:]) - _THICKNESS).T.copy()
        self._high = (np.maximum(ends[:, :2], ends[:, 2:]) + _THICKNESS).T.copy()

    def touch(self, place: Place, within: float = _THICKNESS) -> bool:
        x, y, end_x, end_y = self._near(place, place)
        return bool((squared_distance(-x, -y, end_x - x, end_y - y) < within**2).any())

    def are_clear(self, a: Place, b: Place) -> bool:
        return self.free_length(a, b) is None

    def free_length(self, a: Place, b: Place) -> float | None:
        """How far it is from a to the first that is in the way to b, if any is."""
        length = dist(a, b)
        if not length:
            return None
        way_x, way_y = (b[0] - a[0]) / length, (b[1] - a[1]) / length
        x, y, end_x, end_y = self._near(a, b)
        # A row for each end of the barriers: how far along the way it is, and how far to one side.
        along = np.array([x * way_x + y * way_y, end_x * way_x + end_y * way_y])
        aside = np.array([x * way_y - y * way_x, end_x * way_y - end_y * way_x])
        crosses = aside[0] * aside[1] < 0
        (first, last), (left, right) = along[:, crosses], aside[:, crosses]
        met = np.concatenate([first + (last - first) * left / (left - right), along[abs(aside) < _THICKNESS]])
        met = met[(met >= 0) & (met <= length)]
        if len(met):
            return float(met.min())
        return length if self.touch(b) else None

    def _near(self, a: Place, b: Place) -> tuple[np.ndarray, ...]:
        """The ends of those that meet the box round a and b, measured from a."""
        (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
        meets = (self._low[0] <= right) & (self._high[0] >= left) & (self._low[1] <= bottom) & (self._high[1] >= top)
        return tuple((self._ends[meets] - (*a, *a)).T)


_barriers = lru_cache(maxsize=32)(Barriers)


def of(board: Board) -> Barriers:
    return _barriers(sight.layout_of(board.ground), frozenset(board.open_doors))


def known(share: Share) -> Barriers:
    return _barriers(Layout(share.lattice, share.walls), frozenset(share.open_doors))


def stepped_off(board: Board, token: Token, came_from: Place | None = None) -> Token:
    """A player's token that is on a wall goes just beside it: where it came from, or else on a side that they know."""
    if token.owner == GM_SEAT or not (board.fog.on and grids.is_on(board.ground, token.at)):
        return token
    barriers = of(board)
    if not _touches(barriers, token.at):
        return token
    lattice, ground = sight.layout_of(board.ground).lattice, board.fog.memory(sight.PARTY).ground | board.fog.uncovered

    def place(direction: Place, length: float = _STEP_OFF) -> Place:
        return grids.rounded((token.at[0] + direction[0] * length, token.at[1] + direction[1] * length))

    def strangeness(direction: Place) -> float:
        if came_from:
            return dist(came_from, place(direction))
        return lattice.cell_at(place(direction, _LOOK_OFF)) not in ground

    # One that is against the wall, and not in its very middle, stays on its own side.
    is_in_it = barriers.touch(token.at, _ROUNDING)
    places = (each for each in map(place, sorted(_DIRECTIONS, key=strangeness)) if grids.is_on(board.ground, each))
    free = (each for each in places if (not barriers.touch(each) if is_in_it else barriers.are_clear(token.at, each)))
    return replace(token, at=next(free, token.at))


# Each step asks this of every player's token.
_touches: Callable[[Barriers, Place], bool] = lru_cache(maxsize=1024)(Barriers.touch)
