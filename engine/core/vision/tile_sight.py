"""Sight on tiles: the line from the centre of one to the centre of another, one at a time or to every tile at once."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import product
from typing import Literal

import numpy as np

from engine.core.content.floors import Cell
from engine.core.game.ui import Place
from engine.core.vision.fields import Field
from engine.core.vision.layout import Layout
from engine.core.vision.masks import Array, Lattice, Mask, spread

BLOCKING_RISE = 2
"""A tile blocks a line if it is this many levels above both of the line's ends."""
TileObstacle = Literal["wall", "hill"]
"""What can block a line between tiles. A closed door counts as a wall."""

# A wall is treated as a step up to a level that nothing can see over.
_WALL_LEVEL = 99
# Far less than the difference between any two bearings on a map.
_HAIR = 1e-9
# Fewer rings mean fewer calls, and more rings mean fewer tiles in each.
_FIRST_RING, _RING_GROWTH = 6, 4


def line_obstacle(
    levels: Sequence[Sequence[int]], walled: Callable[[Cell, Cell], bool], origin: Cell, target: Cell
) -> TileObstacle | None:
    """What blocks the line between two tiles. Through an exact corner, it is enough that one side is clear."""
    ceiling = max(levels[origin[1]][origin[0]], levels[target[1]][target[0]]) + BLOCKING_RISE

    def between(here: Cell, onward: Cell) -> TileObstacle | None:
        if walled(here, onward):
            return "wall"
        return "hill" if levels[onward[1]][onward[0]] >= ceiling else None

    def by_way_of(side: Cell, here: Cell, onward: Cell) -> TileObstacle | None:
        first, second = between(here, side), between(side, onward)
        return "wall" if second == "wall" else first or second

    x, y = origin
    wide, tall = abs(target[0] - x), abs(target[1] - y)
    step_x = 1 if target[0] > x else -1
    step_y = 1 if target[1] > y else -1
    while (here := (x, y)) != target:
        # How far along the line the next edge of each kind lies, scaled to whole numbers.
        to_vertical_edge = (1 + 2 * abs(x - origin[0])) * tall
        to_horizontal_edge = (1 + 2 * abs(y - origin[1])) * wide
        if to_vertical_edge <= to_horizontal_edge:
            x += step_x
        if to_horizontal_edge <= to_vertical_edge:
            y += step_y
        if to_vertical_edge == to_horizontal_edge:
            found = by_way_of((x, here[1]), here, (x, y)) and by_way_of((here[0], y), here, (x, y))
        else:
            found = between(here, (x, y))
        if found:
            return found
    return None


def tile_field(layout: Layout, open_doors: frozenset[int], at: Place) -> Field:
    """Every tile to which `line_obstacle` finds nothing.

    Each step that can block a line strikes out the tiles beyond it, between two bearings. Near steps go first, in
    rings, so that the far ones have few tiles left to try.
    """
    lattice, heights = layout.lattice, _heights(layout)
    x, y = lattice.cell_at(at)
    dx, dy, bearings = _offsets(lattice)
    on_map = np.flatnonzero((dx >= -x) & (dx < lattice.columns - x) & (dy >= -y) & (dy < lattice.rows - y))
    dx, dy, bearings = dx[on_map], dy[on_map], bearings[on_map]
    away = abs(dx) + abs(dy)
    ceilings = heights.take((dy + y).astype(np.intp) * lattice.columns + (dx + x)) + BLOCKING_RISE

    steps = _blocking_steps(layout, open_doors)
    to_x, to_y, by_x, by_y, level = steps[0] - x, steps[1] - y, steps[2], steps[3], steps[4]
    leads_away = (to_x * by_x >= abs(by_x)) & (to_y * by_y >= abs(by_y)) & (level >= heights[y, x] + BLOCKING_RISE)
    step_away = (abs(to_x) + abs(to_y)) * leads_away

    reached_x, reached_y = [np.zeros(1, int)], [np.zeros(1, int)]
    inner, outer = 0, _FIRST_RING
    while len(away) and away.max() > inner:
        ring = np.flatnonzero((step_away > inner) & (step_away <= outer))
        inner, outer = outer, outer * _RING_GROWTH
        if len(ring):
            owners, tiles = spread(*_shaded(bearings, to_x[ring], to_y[ring], by_x[ring], by_y[ring]))
            tiles[tiles >= len(bearings)] -= len(bearings)
            hidden = (away[tiles] >= step_away[ring][owners]) & (ceilings[tiles] <= level[ring][owners])
            blocking = np.flatnonzero(np.bincount(owners[hidden]))
            reached_x.append(to_x[ring[blocking]])
            reached_y.append(to_y[ring[blocking]])
            left = np.ones(len(away), bool)
            left[tiles[hidden]] = False
            kept = np.flatnonzero(left)
            dx, dy, bearings, away, ceilings = dx[kept], dy[kept], bearings[kept], away[kept], ceilings[kept]

    seen = lattice.blank()
    seen[dy + y, dx + x] = seen[y, x] = True
    xs, ys = np.concatenate([dx, *reached_x]) + x, np.concatenate([dy, *reached_y]) + y
    return Field(lattice, lattice.centre((x, y)), Mask.of(seen), (xs.min(), ys.min(), xs.max() + 1, ys.max() + 1))


def _bearing(dx: Array, dy: Array) -> Array:
    """It rises clockwise from -1 at north to 3. Unlike an angle, it is exactly equal for points in a line."""
    slope = dy / (abs(dx) + abs(dy))
    return np.where(dx >= 0, slope, 2 - slope)


def _shaded(bearings: Array, to_x: Array, to_y: Array, by_x: Array, by_y: Array) -> tuple[Array, Array]:
    """For each step, the range of the bearings whose lines take it. One that spans north runs past the end."""
    straight = (by_x == 0) | (by_y == 0)
    # In half tiles. A straight step crosses an edge between its ends, and a diagonal one crosses a corner.
    middle_x, middle_y = 2 * to_x - by_x, 2 * to_y - by_y
    side_x, side_y = -by_y * straight, by_x * straight
    low, high = _bearing(middle_x - side_x, middle_y - side_y), _bearing(middle_x + side_x, middle_y + side_y)
    hair = np.where(straight, _HAIR, -_HAIR)
    return bearings.searchsorted(low + hair), bearings.searchsorted(high - hair) + (high < low) * len(bearings)


@lru_cache(maxsize=8)
def _offsets(lattice: Lattice) -> tuple[Array, Array, Array]:
    """Every way from one tile to another, in order of bearing."""
    dy, dx = np.mgrid[1 - lattice.rows : lattice.rows, 1 - lattice.columns : lattice.columns].astype(np.int16)
    elsewhere = (dx != 0) | (dy != 0)
    dx, dy = dx[elsewhere], dy[elsewhere]
    bearings = _bearing(dx.astype(float), dy.astype(float))
    order = bearings.argsort()
    return dx[order], dy[order], bearings[order]


@lru_cache(maxsize=32)
def _heights(layout: Layout) -> Array:
    return np.array(layout.levels, np.int16)


@lru_cache(maxsize=32)
def _edges(layout: Layout) -> Array:
    """For each wall across a step: its index, whether the step is southward, and the tile that the step leads to."""
    rows = [(index, a[0] == b[0], *b) for (a, b), index in layout.opaque_steps.items()]
    edges = np.array(rows, int).reshape(-1, 4)
    xs, ys = edges[:, 2], edges[:, 3]
    return np.asarray(edges[(xs >= 0) & (xs < layout.lattice.columns) & (ys >= 0) & (ys < layout.lattice.rows)])


@lru_cache(maxsize=32)
def _blocking_steps(layout: Layout, open_doors: frozenset[int]) -> Array:
    """Five rows: the x and y that a step leads to, its direction's x and y, and the level that it passes."""
    heights, edges = _heights(layout), _edges(layout)
    closed = edges[~np.isin(edges[:, 0], list(open_doors))]
    west_and_north = np.zeros((2, *heights.shape), bool)
    west_and_north[closed[:, 1], closed[:, 3], closed[:, 2]] = True
    west, north = west_and_north
    walled = {(1, 0): west, (-1, 0): np.roll(west, -1, 1), (0, 1): north, (0, -1): np.roll(north, -1, 0)}
    levels = {by: np.where(walls, _WALL_LEVEL, heights) for by, walls in walled.items()}
    for by_x, by_y in product((1, -1), repeat=2):
        across, down = levels[by_x, 0], levels[0, by_y]
        across_first = np.maximum(np.roll(across, by_y, 0), down)
        down_first = np.maximum(np.roll(down, by_x, 1), across)
        levels[by_x, by_y] = np.minimum(across_first, down_first)
    steps = []
    for (by_x, by_y), level in levels.items():
        # The first step to block a line always climbs.
        ys, xs = np.nonzero((level > np.roll(heights, (by_y, by_x), (0, 1))) & (level >= BLOCKING_RISE))
        steps.append(np.stack([xs, ys, np.full_like(xs, by_x), np.full_like(xs, by_y), level[ys, xs]]))
    return np.concatenate(steps, axis=1).astype(np.int32)
