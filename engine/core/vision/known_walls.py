"""The walls that stand beside known ground, drawn so that they tell nothing of the rest or of secret doors."""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, pairwise
from math import atan2, pi, tau

import numpy as np
import shapely

from engine.core.content.floors import Cell
from engine.core.game.ui import Place
from engine.core.vision.layout import Layout, MapWall, WallKind
from engine.core.vision.masks import Array, Lattice, Mask, spread

# In cells. This far to each side of a wall is a cell whose centre is on that side.
_BESIDE = 0.71
# In radians and in cells: walls that meet with no more of a bend than these are one wall.
_STRAIGHT, _WOBBLE = 0.05, 0.1
_MAX_AT_A_JOINT = 8

Line = tuple[Place, Place]


class _Stretches:
    """Segments, cut where they cross the lattice's lines, each with the two cells beside it."""

    def __init__(self, lattice: Lattice, lines: list[Line]) -> None:
        self._lattice = lattice
        ends = np.array([(*a, *b) for a, b in lines], float).reshape(-1, 2, 2) / lattice.cell
        rows = np.arange(len(ends))
        axis = abs(ends[:, 1] - ends[:, 0]).argmax(axis=1)
        backward = ends[rows, 0, axis] > ends[rows, 1, axis]
        ends[backward] = ends[backward, ::-1]
        low, high = ends[rows, 0, axis], ends[rows, 1, axis]
        limit = max(lattice.columns, lattice.rows) + 1
        first, after = np.floor(low + 1e-6).clip(-1, limit), np.ceil(high - 1e-6).clip(-1, limit)
        self.owners, marks = spread(first.astype(int), np.where(high > low, after, first).astype(int))
        low, high, origin = low[self.owners], high[self.owners], ends[self.owners, 0]
        way = (ends[self.owners, 1] - origin) / (high - low)[:, None]
        self._starts = origin + way * (np.maximum(marks, low) - low)[:, None]
        self._stops = origin + way * (np.minimum(marks + 1, high) - low)[:, None]
        middles = (self._starts + self._stops) / 2
        across = way[:, ::-1] * (1, -1) * (_BESIDE / np.hypot(way[:, 0], way[:, 1]))[:, None]
        cells = np.floor([middles + across, middles - across]).astype(int)
        cells = cells.clip(0, (lattice.columns - 1, lattice.rows - 1))
        self._cells = cells[..., 1] * lattice.columns + cells[..., 0]

    def beside(self, ground: Mask) -> Array:
        return np.asarray(ground.array(self._lattice).take(self._cells).any(axis=0))

    def cells(self) -> tuple[Cell, ...]:
        rows, columns = np.divmod(np.unique(self._cells), self._lattice.columns)
        return tuple(zip(columns.tolist(), rows.tolist(), strict=True))

    def joined(self, chosen: Array) -> list[list[float]]:
        """The ends of each unbroken row of these stretches."""
        continues = np.zeros(len(chosen) + 1, bool)
        continues[1:-1] = chosen[1:] & chosen[:-1] & (self.owners[1:] == self.owners[:-1])
        ends = np.concatenate([self._starts[chosen & ~continues[:-1]], self._stops[chosen & ~continues[1:]]], axis=1)
        ends = (ends * self._lattice.cell).round(2) + 0.0
        rows: list[list[float]] = ends[np.lexsort(ends.T[::-1])].tolist()
        return rows


@lru_cache(maxsize=4096)
def cells_beside(lattice: Lattice, wall: MapWall) -> tuple[Cell, ...]:
    return _Stretches(lattice, [(wall.a, wall.b)]).cells() if wall.a != wall.b else ()


@lru_cache(maxsize=256)
def doors_beside(layout: Layout, ground: Mask) -> tuple[int, ...]:
    """Those that are not secret, in order of place."""
    doors, stretches = _doors(layout)
    return tuple(doors[index] for index in np.unique(stretches.owners[stretches.beside(ground)]).tolist())


@lru_cache(maxsize=64)
def walls_beside(layout: Layout, ground: Mask) -> tuple[MapWall, ...]:
    """Walls, with secret doors as part of them, and then windows. Each kind is in order of place."""
    kinds: tuple[WallKind, ...] = ("wall", "window")
    walls, windows = (_cut(layout, kind, _fixed(layout, kind).beside(ground).tobytes()) for kind in kinds)
    return walls + windows


@lru_cache(maxsize=64)
def _cut(layout: Layout, kind: WallKind, chosen: bytes) -> tuple[MapWall, ...]:
    ends = _fixed(layout, kind).joined(np.frombuffer(chosen, bool))
    return tuple([MapWall((x, y), (end_x, end_y), kind) for x, y, end_x, end_y in ends])


@lru_cache(maxsize=32)
def _doors(layout: Layout) -> tuple[list[int], _Stretches]:
    walls = layout.walls
    doors = sorted((door for door in layout.doors if not walls[door].secret), key=lambda n: (walls[n].a, walls[n].b))
    return doors, _Stretches(layout.lattice, [(walls[door].a, walls[door].b) for door in doors])


@lru_cache(maxsize=64)
def _fixed(layout: Layout, kind: WallKind) -> _Stretches:
    lines = {
        (min(wall.a, wall.b), max(wall.a, wall.b))
        for wall in layout.walls
        if ("wall" if wall.secret else wall.kind) == kind and wall.a != wall.b
    }
    # On tiles every wall is one edge, so a secret door is already like any other.
    if layout.tiled:
        return _Stretches(layout.lattice, list(lines))
    # Sorting nested pairs is one long call, which would hold up the other tables.
    order = np.lexsort(np.array([(*a, *b) for a, b in lines]).reshape(-1, 4).T[::-1]).tolist()
    unordered = list(lines)
    return _Stretches(layout.lattice, list(_straightened(layout, [unordered[index] for index in order])))


def _straightened(layout: Layout, lines: list[Line]) -> Iterator[Line]:
    """Joins lines that continue each other, so that no break shows where a secret door or an unseen wall begins."""
    places = [place for line in lines for place in line]
    # The ends of line n are 2n and 2n + 1, so `end ^ 1` is the other end of the same line.
    onward: dict[int, int] = {}
    for ends in _meetings(places, layout.joint):
        headings = {
            end: atan2(places[end ^ 1][1] - places[end][1], places[end ^ 1][0] - places[end][0]) for end in ends
        }
        for one, other in combinations(ends[:_MAX_AT_A_JOINT], 2):
            bend = abs((headings[one] - headings[other]) % tau - pi)
            if bend < _STRAIGHT and one ^ 1 != other and one not in onward and other not in onward:
                onward[one], onward[other] = other, one
    done: set[int] = set()
    # Loose ends go first. What is left after them is rings.
    for first in sorted(range(len(places)), key=lambda end: end in onward):
        chain, end = [places[first]], first
        while end >= 0 and end // 2 not in done:
            done.add(end // 2)
            chain.append(places[end ^ 1])
            end = onward.get(end ^ 1, -1)
        if len(chain) > 2:
            chain = [(x, y) for x, y in shapely.LineString(chain).simplify(_WOBBLE * layout.lattice.cell).coords]
        yield from pairwise(chain)


def _meetings(places: list[Place], within: float) -> Iterator[list[int]]:
    """The indexes of places that nearly meet. On one of four staggered grids, a near pair shares a square."""
    side = 2 * within or 1e-6
    for shift_x, shift_y in ((0, 0), (0.5, 0), (0, 0.5), (0.5, 0.5)):
        squares = defaultdict(list)
        for index, (x, y) in enumerate(places):
            squares[(x / side + shift_x) // 1, (y / side + shift_y) // 1].append(index)
        yield from (ends for ends in squares.values() if len(ends) > 1)
