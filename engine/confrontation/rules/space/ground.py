"""The terrain and the walls as shapes, worked out once for each table."""

from collections.abc import Iterable, Iterator, Sequence
from copy import copy
from dataclasses import dataclass
from functools import lru_cache
from math import cos, inf, pi
from typing import Any

import shapely
from shapely import LineString, Polygon, STRtree
from shapely.geometry.base import BaseGeometry

from engine.api import Msg, Words, long_call
from engine.confrontation.messages import names
from engine.confrontation.model.basics import Size
from engine.confrontation.model.content import Ground, Outline, Terrain, Wall
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.footprint import Footprint
from engine.confrontation.model.geometry import Point, rounded
from engine.confrontation.model.state import Battle


def _passes_a_box(boxes: Sequence[tuple[float, float, float, float]], a: Point, b: Point, within: float) -> bool:
    """Most lines pass nothing, and comparing a few boxes is much cheaper than making a shape to ask about."""
    left, right = (a[0], b[0]) if a[0] < b[0] else (b[0], a[0])
    top, bottom = (a[1], b[1]) if a[1] < b[1] else (b[1], a[1])
    for x0, y0, x1, y1 in boxes:
        if x0 - within <= right and left <= x1 + within and y0 - within <= bottom and top <= y1 + within:
            return True
    return False


# A base may graze what it passes by this much, so that rounding never traps one that is touching something.
GRAZE = 0.01
# The share of its radius that a base keeps from a wall, so that it gets through a doorway as wide as itself.
SQUEEZE = 0.7
# Paths go round a corner by straight lines. This is how many make a quarter turn.
_BENDS = 2
_FEW = 60
# In centimetres, by look. Any other is too high to leap.
USUAL_HEIGHTS = {"water": 0, "marsh": 0, "rubble": 2, "hedge": 3}
HEIGHTS_LEAPT: dict[Size, float] = {"small": 2, "medium": 3, "large": 5, "enormous": 10, "colossal": 15, "gigantic": 20}
# Shapely makes many lines in one call far faster than one by one, but nothing else can run during a call.
_WALLS_AT_ONCE = 1000

# A point to go round something by, with its two neighbours on that outline.
Corner = tuple[Point, Point, Point]


def polygon(outline: Outline) -> BaseGeometry:
    """An outline that crosses itself is taken as the areas that it encloses."""
    return shapely.make_valid(Polygon(outline))


def corners_of(ring: Sequence[Point]) -> list[Corner]:
    return [(point, ring[n - 1], ring[(n + 1) % len(ring)]) for n, point in enumerate(ring)]


@dataclass(frozen=True, eq=False, slots=True)
class Area:
    name: Words
    shape: BaseGeometry
    # The index of a wall, a door or a window among the ground's walls.
    wall: int | None = None
    look: str = ""
    height: float = inf

    @property
    def thin(self) -> bool:
        return self.wall is not None

    def carries(self, figure: Figure, place: Point) -> bool:
        """It is low enough to leap onto, and has room on top for the base, whichever way that faces."""
        if not (0 < self.height <= HEIGHTS_LEAPT[figure.profile.size] and shapely.contains_xy(self.shape, *place)):
            return False
        return bool(self.shape.covers(shapely.Point(place).buffer(figure.shape.reach)))

    def corners(self, clearance: float) -> list[Corner]:
        return _corners(self, clearance)


@lru_cache(maxsize=4096)
@long_call
def _corners(area: Area, clearance: float) -> list[Corner]:
    grown = area.shape.buffer(clearance / cos(pi / 4 / _BENDS * 1.5) + GRAZE, quad_segs=_BENDS)
    rings = (ring for part in shapely.get_parts(grown) for ring in shapely.get_rings(part))
    return [corner for ring in rings for corner in corners_of([rounded((x, y)) for x, y in ring.coords[:-1]])]


class Layer:
    """The areas that have one effect, in a spatial index."""

    def __init__(self, areas: Iterable[Area]) -> None:
        self._areas = list(areas)
        self._tree = STRtree([area.shape for area in self._areas])
        self._bounds = [area.shape.bounds for area in self._areas] if len(self._areas) < _FEW else None
        self._open_doors: frozenset[int] = frozenset()

    def without(self, open_doors: frozenset[int]) -> "Layer":
        """It shares this one's index, so that opening a door costs little however many walls there are."""
        layer = copy(self)
        layer._open_doors = open_doors
        return layer

    def near(self, a: Point, b: Point, within: float = 0) -> list[Area]:
        """Those this close to the segment from a to b."""
        if self._bounds is not None and not _passes_a_box(self._bounds, a, b, within):
            return []
        line = shapely.points(a) if a == b else shapely.linestrings([a, b])
        found = (self._areas[index] for index in sorted(self._tree.query(line, "dwithin", within)))
        return [area for area in found if area.wall not in self._open_doors]

    def under(self, base: Footprint, inset: float) -> list[Area]:
        """Those that reach this far in from the edge of a base. A negative inset asks for those that near to it."""
        areas = self.near(base.at, base.at, base.reach - inset)
        if not (areas and base.square):
            return areas
        covered = shapely.polygons(base.outline(inset))
        return [area for area in areas if area.shape.intersects(covered)]


class GroundIndex:
    def __init__(self, ground: Ground) -> None:
        """With every door closed."""
        pieces = [(piece, _terrain_area(piece)) for piece in ground.terrain]
        walls = list(_wall_areas(ground.walls))
        self.solid = Layer(area for piece, area in pieces if piece.blocks_movement)
        self.walls = Layer(area for _, area in walls)
        self.doors = Layer(area for wall, area in walls if wall.door)
        blinds = (area for wall, area in walls if not wall.window)
        self.opaque = Layer([*(area for piece, area in pieces if piece.blocks_sight), *blinds])
        self.cover = Layer(area for piece, area in pieces if piece.cover)
        self.rough = Layer(area for piece, area in pieces if piece.rough)

    def opened(self, doors: frozenset[int]) -> "GroundIndex":
        index = copy(self)
        index.walls, index.opaque = self.walls.without(doors), self.opaque.without(doors)
        return index

    def under(self, base: Footprint, graze: float, leaper: Figure | None = None) -> list[Area]:
        """What a base may not stand on, and overlaps by more than a graze. A `leaper` may stand on top."""
        squeeze = base.half_width - (base.half_width - graze) * SQUEEZE
        solid = [area for area in self.solid.under(base, graze) if not (leaper and area.carries(leaper, base.at))]
        return solid or self.walls.under(base, squeeze)


def _terrain_area(piece: Terrain) -> Area:
    height = piece.height or USUAL_HEIGHTS.get(piece.look, inf)
    return Area(piece.name, polygon(piece.outline), look=piece.look, height=height)


def _wall_areas(walls: Sequence[Wall]) -> Iterator[tuple[Wall, Area]]:
    for start in range(0, len(walls), _WALLS_AT_ONCE):
        batch = walls[start : start + _WALLS_AT_ONCE]
        lines: Any = shapely.linestrings([(wall.a, wall.b) for wall in batch])
        for index, (wall, line) in enumerate(zip(batch, lines, strict=True), start):
            if wall.a != wall.b:
                yield wall, Area(_called(wall), line, index)


def _called(wall: Wall) -> Msg:
    if wall.door:
        return names.WALLS["door"]
    return names.WALLS["window" if wall.window else "wall"]


_with_doors_closed = lru_cache(maxsize=64)(GroundIndex)


@lru_cache(maxsize=64)
def _index(ground: Ground, open_doors: tuple[int, ...]) -> GroundIndex:
    return _with_doors_closed(ground).opened(frozenset(open_doors))


def indexed_ground(battle: Battle) -> GroundIndex:
    return _index(battle.ground, battle.open_doors)


def length_within(areas: Sequence[Area], a: Point, b: Point) -> float:
    shape = areas[0].shape if len(areas) == 1 else shapely.union_all([area.shape for area in areas])
    return float(LineString([a, b]).intersection(shape).length)
