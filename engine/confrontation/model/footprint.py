"""The ground that a base covers. A square or oblong base turns with its figure, and its length runs ahead."""

from functools import lru_cache
from math import cos, dist, hypot, radians, sin
from typing import NamedTuple

from engine.confrontation.model.geometry import SLACK, Point, heading, off_line, onward, rounded

_CORNERS = ((1, 1), (-1, 1), (-1, -1), (1, -1))
_POINTS_ROUND_A_CIRCLE = 24


class Shape(NamedTuple):
    square: bool
    half_length: float
    half_width: float
    # From its centre to its furthest point.
    reach: float

    @classmethod
    def circle(cls, across: float) -> "Shape":
        return cls(False, across / 2, across / 2, across / 2)

    @classmethod
    def oblong(cls, width: float, length: float) -> "Shape":
        return cls(True, length / 2, width / 2, hypot(width, length) / 2)


class Footprint:
    __slots__ = ("_cos", "_sin", "at", "facing", "half_length", "half_width", "reach", "shape", "square")

    def __init__(self, shape: Shape, at: Point, facing: float) -> None:
        self.shape, self.at, self.facing = shape, at, facing
        self.square, self.half_length, self.half_width, self.reach = shape
        self._cos, self._sin = cos(radians(facing)), sin(radians(facing))

    def local(self, point: Point) -> Point:
        """How far ahead of its centre a point is, and how far to its right."""
        x, y = point[0] - self.at[0], point[1] - self.at[1]
        return x * self._cos + y * self._sin, y * self._cos - x * self._sin

    def point(self, ahead: float, right: float) -> Point:
        return self.at[0] + ahead * self._cos - right * self._sin, self.at[1] + ahead * self._sin + right * self._cos

    def outline(self, inset: float = 0) -> list[Point]:
        """Clockwise."""
        length, width = self.half_length - inset, self.half_width - inset
        if self.square:
            return [self.point(ahead * length, right * width) for ahead, right in _CORNERS]
        return [onward(self.at, 360 * n / _POINTS_ROUND_A_CIRCLE, width) for n in range(_POINTS_ROUND_A_CIRCLE)]

    def extent(self, angle: float) -> float:
        """How far it reaches from its centre in this direction."""
        if not self.square:
            return self.reach
        turn = radians(angle - self.facing)
        return self.half_length * abs(cos(turn)) + self.half_width * abs(sin(turn))

    def distance_to(self, point: Point) -> float:
        """From its edge. It is negative for a point inside."""
        if not self.square:
            return dist(self.at, point) - self.reach
        ahead, right = self.local(point)
        beyond, beside = abs(ahead) - self.half_length, abs(right) - self.half_width
        return hypot(beyond, beside) if beyond > 0 and beside > 0 else max(beyond, beside)

    def passes_within(self, a: Point, b: Point, length: float) -> bool:
        """The segment from a to b comes nearer than this to its edge. A negative length asks for a cut that deep."""
        from_centre = off_line(self.at, a, b)
        if from_centre >= self.reach + max(length, 0):
            return False
        if from_centre < self.half_width + length:
            return True
        if not self.square:
            return False
        if self._is_cut(a, b, min(length, 0)):
            return True
        if length <= 0:
            return False
        from_corners = min(off_line(corner, a, b) for corner in self.outline())
        return min(from_corners, self.distance_to(a), self.distance_to(b)) < length

    def gap(self, other: "Footprint") -> float:
        """Edge to edge. It is negative if they overlap."""
        if not other.square:
            return self.distance_to(other.at) - other.reach
        if not self.square:
            return other.distance_to(self.at) - self.reach
        return _gap_between_oblongs(self, other)

    def clearances(self, other: "Footprint") -> tuple[float, float]:
        """How far another lies beyond its front or back, and beyond either flank."""
        ahead, right = self.local(other.at)
        return (
            abs(ahead) - self.half_length - other.extent(self.facing),
            abs(right) - self.half_width - other.extent(self.facing + 90),
        )

    def against(self, other: "Footprint") -> Point:
        """Where it would just touch another, if slid along the line between their centres."""
        angle, near, far = heading(other.at, self.at), self.half_width + other.half_width, self.reach + other.reach
        while far - near > SLACK:
            middle = (near + far) / 2
            if Footprint(self.shape, onward(other.at, angle, middle), self.facing).gap(other) < 0:
                near = middle
            else:
                far = middle
        return rounded(onward(other.at, angle, far))

    def _is_cut(self, a: Point, b: Point, margin: float) -> bool:
        (ax, ay), (bx, by) = self.local(a), self.local(b)
        length, width = self.half_length + margin, self.half_width + margin
        if min(ax, bx) >= length or max(ax, bx) <= -length or min(ay, by) >= width or max(ay, by) <= -width:
            return False
        return abs(ax * by - ay * bx) <= length * abs(by - ay) + width * abs(bx - ax)


# Most figures stand still from one step to the next, so the same pairs are measured again and again.
placed = lru_cache(maxsize=4096)(Footprint)


@lru_cache(maxsize=16384)
def _gap_between_oblongs(a: Footprint, b: Footprint) -> float:
    parted_by = max(*a.clearances(b), *b.clearances(a))
    if parted_by <= 0:
        return parted_by
    return min(*map(a.distance_to, b.outline()), *map(b.distance_to, a.outline()))
