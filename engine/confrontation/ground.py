"""The terrain and the walls as shapes, worked out once for each table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import cos, pi

import shapely
from shapely import LineString, Polygon, STRtree
from shapely.geometry.base import BaseGeometry

from engine.confrontation.content import Ground, Outline, Wall
from engine.confrontation.geometry import Point, rounded
from engine.confrontation.state import Battle

# A base may graze what it passes by this much, so that rounding never traps one that is touching something.
GRAZE = 0.01
# The share of its radius that a base keeps from a wall, so that it gets through a doorway as wide as itself.
SQUEEZE = 0.7
# Paths go round a corner by straight lines. This is how many make a quarter turn.
_BENDS = 2

# A point to go round something by, with its two neighbours on that outline.
Corner = tuple[Point, Point, Point]


def polygon(outline: Outline) -> BaseGeometry:
    """An outline that crosses itself is taken as the areas that it encloses."""
    return shapely.make_valid(Polygon(outline))


def corners_of(ring: Sequence[Point]) -> list[Corner]:
    return [(point, ring[n - 1], ring[(n + 1) % len(ring)]) for n, point in enumerate(ring)]


@dataclass(frozen=True, eq=False)
class Area:
    name: str
    shape: BaseGeometry
    # A wall, a door or a window.
    thin: bool = False

    def corners(self, clearance: float) -> list[Corner]:
        return _corners(self, clearance)


@lru_cache(maxsize=4096)
def _corners(area: Area, clearance: float) -> list[Corner]:
    grown = area.shape.buffer(clearance / cos(pi / 4 / _BENDS * 1.5) + GRAZE, quad_segs=_BENDS)
    rings = (ring for part in shapely.get_parts(grown) for ring in shapely.get_rings(part))
    return [corner for ring in rings for corner in corners_of([rounded((x, y)) for x, y in ring.coords[:-1]])]


class Layer:
    """The areas that have one effect."""

    def __init__(self, areas: Iterable[Area]) -> None:
        self._areas = list(areas)
        self._tree = STRtree([area.shape for area in self._areas])
        self._bounds = [area.shape.bounds for area in self._areas]

    def near(self, a: Point, b: Point, within: float = 0) -> list[Area]:
        """Those this close to the segment from a to b."""
        (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
        # Most lines pass nothing, and comparing boxes is much cheaper than making a shape to ask about.
        if len(self._bounds) < 60 and not any(
            x0 - within <= right and left <= x1 + within and y0 - within <= bottom and top <= y1 + within
            for x0, y0, x1, y1 in self._bounds
        ):
            return []
        line = shapely.points(a) if a == b else shapely.linestrings([a, b])
        return [self._areas[n] for n in sorted(self._tree.query(line, "dwithin", within))]


class Survey:
    def __init__(self, ground: Ground, open_doors: tuple[int, ...]) -> None:
        pieces = [(piece, Area(piece.name, polygon(piece.outline))) for piece in ground.terrain]
        walls = [
            (wall, Area(_called(wall), LineString([wall.a, wall.b]), thin=True))
            for index, wall in enumerate(ground.walls)
            if index not in open_doors and wall.a != wall.b
        ]
        self.solid = Layer(area for piece, area in pieces if piece.blocks_movement)
        self.walls = Layer(area for _, area in walls)
        blinds = (area for wall, area in walls if not wall.window)
        self.opaque = Layer([*(area for piece, area in pieces if piece.blocks_sight), *blinds])
        self.cover = Layer(area for piece, area in pieces if piece.cover)
        self.rough = Layer(area for piece, area in pieces if piece.rough)

    def in_the_way(self, a: Point, b: Point, radius: float) -> list[Area]:
        return self.solid.near(a, b, radius) or self.walls.near(a, b, radius * SQUEEZE)


def _called(wall: Wall) -> str:
    return "a closed door" if wall.door else "a window" if wall.window else "a wall"


_survey = lru_cache(maxsize=64)(Survey)


def survey(battle: Battle) -> Survey:
    return _survey(battle.ground, battle.open_doors)


def length_within(areas: Sequence[Area], a: Point, b: Point) -> float:
    shape = areas[0].shape if len(areas) == 1 else shapely.union_all([area.shape for area in areas])
    return float(LineString([a, b]).intersection(shape).length)
