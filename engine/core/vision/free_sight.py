"""Sight on a map without tiles. Rays all round find how far one can see, and a cell is seen if it is nearer."""

from functools import lru_cache
from itertools import compress
from math import tau

import numpy as np
import shapely

from engine.core.game.ui import Place
from engine.core.vision.fields import Field
from engine.core.vision.joints import joints
from engine.core.vision.layout import Layout
from engine.core.vision.masks import Array, Lattice, Mask, spread, squared_distance
from engine.core.vision.state import MapPiece

_RAYS = 2048
_PER_RADIAN = _RAYS / tau
_COS, _SIN = np.cos(np.arange(_RAYS) / _PER_RADIAN), np.sin(np.arange(_RAYS) / _PER_RADIAN)
# Segments overlap by this much, so that rounding lets nothing between two that touch.
_HAIR = 1e-7
_FIRST_BATCH, _LARGEST_BATCH = 48, 768
# Of lines and segments in one call into NumPy, during which nothing else can run.
_MAX_PAIRS = 50_000


class _FreeField(Field):
    def __init__(self, lattice: Lattice, at: Place, depths: Array, segments: Array) -> None:
        """`segments` are those that the rays may have met, measured from `at`."""
        xs, ys = at[0] + depths * _COS, at[1] + depths * _SIN
        left, top, right, bottom = xs.min(), ys.min(), xs.max(), ys.max()
        part, xs, ys = lattice.window((left, top), (right, bottom))
        dx, dy = (xs - at[0]).astype(np.float32), (ys - at[1]).astype(np.float32)
        # Between two rays, the shorter counts. Rays are numbered from the east, and this index from the west.
        nearer = np.roll(np.minimum(depths, np.roll(depths, -1)), _RAYS // 2).astype(np.float32) ** 2
        between = (np.arctan2(dy, dx) * np.float32(_PER_RADIAN) + _RAYS // 2).astype(np.intp)
        seen = lattice.blank()
        seen[part] = dx * dx + dy * dy < nearer.take(between, mode="wrap")
        margin = lattice.cell
        super().__init__(lattice, at, Mask.of(seen), (left - margin, top - margin, right + margin, bottom + margin))
        self._farther = np.maximum(depths, np.roll(depths, -1)).astype(np.float32)
        self._segments = segments

    def sees(self, place: Place, radius: float = 0.0) -> bool:
        return bool(self._sees_bases(np.array([(*place, radius)]))[0])

    def _in_view(self, pieces: list[MapPiece]) -> list[MapPiece]:
        bases = np.array([(*piece.at, piece.radius) for piece in pieces]).reshape(-1, 3)
        return list(compress(pieces, self._sees_bases(bases).tolist()))

    def _sees_bases(self, bases: Array) -> Array:
        """A base is seen by its middle or either side, but not by a side that pokes through a wall."""
        middles, radii = bases[:, 0] - self.at[0] + 1j * (bases[:, 1] - self.at[1]), bases[:, 2]
        seen = self._reaches(middles)
        for turn in (1j, -1j):
            left = np.flatnonzero(~seen & (radii > 0))
            if not len(left):
                break
            sides = middles[left] + radii[left] * turn * np.exp(1j * np.angle(middles[left]))
            reached = self._reaches(sides)
            seen[left[reached]] = self._clear(middles[left[reached]], sides[reached])
        return seen

    def _reaches(self, points: Array) -> Array:
        """Points are complex numbers, measured from `at`."""
        rays = (np.angle(points) % tau * _PER_RADIAN).astype(np.intp) % _RAYS
        reached: Array = abs(points) <= self._farther[rays] + self.lattice.cell
        reached[reached] = self._clear(np.zeros_like(points[reached]), points[reached])
        return reached

    def _clear(self, starts: Array, ends: Array) -> Array:
        from_x, from_y, run_x, run_y = self._segments
        clear, at_once = np.ones(len(starts), bool), max(1, _MAX_PAIRS // max(1, len(run_x)))
        for first in range(0, len(starts) if len(run_x) else 0, at_once):
            part = slice(first, first + at_once)
            a, line = starts[part, None], (ends - starts)[part, None]
            x, y = from_x - a.real, from_y - a.imag
            with np.errstate(divide="ignore", invalid="ignore"):
                turn = line.real * run_y - line.imag * run_x
                along_line, along_segment = (x * run_y - y * run_x) / turn, (x * line.imag - y * line.real) / turn
            clear[part] = ~((along_line > 0) & (along_line < 1) & (abs(along_segment - 0.5) <= 0.5 + _HAIR)).any(axis=1)
        return clear


def free_field(layout: Layout, open_doors: frozenset[int], at: Place) -> Field:
    lattice = layout.lattice
    segments = np.concatenate([wall_segments(layout, open_doors), _far_sides(layout, at)], axis=1)
    segments[0] -= at[0]
    segments[1] -= at[1]
    nearness = squared_distance(-segments[0], -segments[1], segments[2], segments[3])
    order = nearness.argsort()
    # Past the edge of the map, so that the cells along it are seen.
    with np.errstate(divide="ignore"):
        to_side = (np.where(_COS > 0, lattice.columns * lattice.cell - at[0], at[0]) + lattice.cell) / abs(_COS)
        to_end = (np.where(_SIN > 0, lattice.rows * lattice.cell - at[1], at[1]) + lattice.cell) / abs(_SIN)
    depths = np.maximum(np.minimum(to_side, to_end), 0)
    done, batch = 0, _FIRST_BATCH
    while done < len(order) and nearness[order[done]] < depths.max() ** 2:
        _shorten(depths, segments[:, order[done : done + batch]])
        done, batch = done + batch, min(batch * 4, _LARGEST_BATCH)
    near = nearness <= (depths.max() + lattice.cell) ** 2
    return _FreeField(lattice, at, depths, segments[:, near])


def _shorten(depths: Array, segments: Array) -> None:
    """Stops each ray at the nearest of these."""
    x, y, run_x, run_y = segments
    cross = x * run_y - y * run_x
    sweep = np.arctan2(cross, x * (x + run_x) + y * (y + run_y))
    first = (np.arctan2(y, x) + np.minimum(sweep, 0)) * _PER_RADIAN
    starts = np.ceil(first - _HAIR).astype(int)
    stops = np.floor(first + abs(sweep) * _PER_RADIAN + _HAIR).astype(int) + 1
    # One that is seen edge on hides nothing.
    owners, rays = spread(starts, np.where(abs(cross) < _HAIR, starts, stops))
    rays %= _RAYS
    with np.errstate(divide="ignore"):
        np.minimum.at(depths, rays, abs(cross[owners] / (_COS[rays] * run_y[owners] - _SIN[rays] * run_x[owners])))


def _as_runs(ends: Array) -> Array:
    """Four rows: the x and y of each segment's start, and of the way to its end."""
    return np.concatenate([ends[:, :2], ends[:, 2:] - ends[:, :2]], axis=1).T.copy()


@lru_cache(maxsize=32)
def _not_windows(layout: Layout) -> Array:
    return np.array([wall.kind != "window" for wall in layout.walls], bool)


@lru_cache(maxsize=32)
def wall_segments(layout: Layout, open_doors: frozenset[int]) -> Array:
    blocks = _not_windows(layout).copy()
    blocks[list(open_doors)] = False
    return _as_runs(np.concatenate([layout.ends[blocks], joints(layout)]))


@lru_cache(maxsize=32)
def opaque_areas(layout: Layout) -> tuple[Array, Array, Array]:
    """The opaque areas, their edges with the inside to the left, and the area of each edge."""
    shapes = [shapely.make_valid(shapely.Polygon(outline)) for outline in layout.opaque]
    edges, owners = [np.zeros((0, 4))], []
    for index, shape in enumerate(shapes):
        for ring in shapely.get_rings(shapely.get_parts(shapely.get_parts(shapely.orient_polygons(shape)))):
            corners = shapely.get_coordinates(ring)
            edges.append(np.concatenate([corners[:-1], corners[1:]], axis=1))
            owners += [index] * (len(corners) - 1)
    return np.array(shapes, object), _as_runs(np.concatenate(edges)), np.array(owners, int)


def _far_sides(layout: Layout, at: Place) -> Array:
    """Sight ends where it leaves an opaque area, unless it began in that area."""
    shapes, edges, owners = opaque_areas(layout)
    if not len(owners):
        return edges
    x, y, run_x, run_y = edges
    leaving = (x - at[0]) * run_y - (y - at[1]) * run_x > 0
    return edges[:, leaving & ~shapely.intersects_xy(shapes, *at)[owners]]
