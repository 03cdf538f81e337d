"""Without tiles: the stretches of a straight way from which a point is in line of sight.

Each wall hides the point from one stretch of the way, so the answer is exact however narrow a gap is.
"""

from collections.abc import Iterator
from itertools import pairwise
from math import dist

import numpy as np
import shapely

from engine.core.game.ui import Place
from engine.core.vision.free_sight import opaque_areas, wall_segments
from engine.core.vision.layout import Layout
from engine.core.vision.masks import Array, squared_distance

Stretch = tuple[float, float]
"""From and to, as shares of the way."""

# Less than this between two shadows is rounding.
_LEAST_GAP = 1e-6


class Way:
    """A straight way that neither enters nor leaves an opaque area."""

    def __init__(self, layout: Layout, open_doors: frozenset[int], a: Place, b: Place) -> None:
        self.a, self.b, self.length = a, b, dist(a, b)
        self.middle = self.place(0.5)
        shapes, edges, owners = opaque_areas(layout)
        walls = wall_segments(layout, open_doors)
        if len(owners):
            edges = edges[:, ~shapely.intersects_xy(shapes, *self.middle)[owners]]
        self._segments = np.concatenate([walls, edges], axis=1)
        self._is_wall = np.arange(self._segments.shape[1]) < walls.shape[1]
        x, y, run_x, run_y = self._segments
        self._centres = x + run_x / 2 - self.middle[0], y + run_y / 2 - self.middle[1]
        self._slack = (np.hypot(run_x, run_y) + self.length) / 2

    def place(self, share: float) -> Place:
        return self.a[0] + share * (self.b[0] - self.a[0]), self.a[1] + share * (self.b[1] - self.a[1])

    def within(self, point: Place, reach: float) -> Stretch | None:
        """The stretch that is no further than this from a point."""
        x, y = point[0] - self.a[0], point[1] - self.a[1]
        along = (x * (self.b[0] - self.a[0]) + y * (self.b[1] - self.a[1])) / self.length
        half = max(0.0, reach * reach - (x * x + y * y - along * along)) ** 0.5
        first, last = max(0.0, (along - half) / self.length), min(1.0, (along + half) / self.length)
        return (first, last) if first < last else None

    def in_line_with(self, points: list[Place], part: Stretch) -> Iterator[tuple[Place, Stretch]]:
        """Each point with each of its stretches, within this part of the way. The points are close together."""
        spread = max(dist(points[0], point) for point in points)
        toward = points[0][0] - self.middle[0], points[0][1] - self.middle[1]
        near = squared_distance(*self._centres, *toward) <= (self._slack + spread) ** 2
        starts, ends = self._shadows(np.array(points), self._segments[:, near], self._is_wall[near])
        for point, own_starts, own_ends in zip(points, starts, ends, strict=True):
            is_cast = own_starts < own_ends
            shadows = sorted(zip(own_starts[is_cast].tolist(), own_ends[is_cast].tolist(), strict=True))
            yield from ((point, gap) for gap in _gaps(shadows, part))

    def _shadows(self, points: Array, segments: Array, is_wall: Array) -> tuple[Array, Array]:
        """Where each segment's shadow starts and ends, in a row for each point."""
        x, y, run_x, run_y = segments
        x, y = x - points[:, :1], y - points[:, 1:]
        from_x, from_y = self.a[0] - points[:, :1], self.a[1] - points[:, 1:]
        way_x, way_y = self.b[0] - self.a[0], self.b[1] - self.a[1]
        side = np.sign(x * run_y - y * run_x)
        # A shadow is past the ray through each end, and past the segment. Each is a bound: at_start + rate * share > 0.
        at_start = side * np.array(
            [
                x * from_y - y * from_x,
                from_x * (y + run_y) - from_y * (x + run_x),
                (from_x - x) * run_y - (from_y - y) * run_x,
            ]
        )
        crossing = np.broadcast_to(way_x * run_y - way_y * run_x, x.shape)
        rate = side * np.array([x * way_y - y * way_x, way_x * (y + run_y) - way_y * (x + run_x), crossing])
        with np.errstate(divide="ignore", invalid="ignore"):
            bounds = -at_start / rate
        starts, ends = np.where(rate > 0, bounds, 0).max(axis=0), np.where(rate < 0, bounds, 1).min(axis=0)
        # The edge of an opaque area hides only what is outside it.
        casts = (side != 0) & (is_wall | (side < 0)) & ~((rate == 0) & (at_start < 0)).any(axis=0)
        return starts, np.where(casts, ends, starts)


def _gaps(shadows: list[Stretch], part: Stretch) -> Iterator[Stretch]:
    reached, last = part
    for start, end in (*shadows, (last, last)):
        if min(start, last) - reached > _LEAST_GAP:
            yield reached, min(start, last)
        reached = max(reached, end)


def ways_along(layout: Layout, open_doors: frozenset[int], a: Place, b: Place) -> list[Way]:
    """A straight line, cut wherever it crosses the edge of an opaque area."""
    x, y, run_x, run_y = opaque_areas(layout)[1]
    x, y, line_x, line_y = x - a[0], y - a[1], b[0] - a[0], b[1] - a[1]
    with np.errstate(divide="ignore", invalid="ignore"):
        turn = line_x * run_y - line_y * run_x
        along_line, along_edge = (x * run_y - y * run_x) / turn, (x * line_y - y * line_x) / turn
    shares = np.unique(along_line[(along_line > 0) & (along_line < 1) & (abs(along_edge - 0.5) <= 0.5)]).tolist()
    places = [a, *((a[0] + share * line_x, a[1] + share * line_y) for share in shares), b]
    return [Way(layout, open_doors, start, end) for start, end in pairwise(places) if dist(start, end) > _LEAST_GAP]
