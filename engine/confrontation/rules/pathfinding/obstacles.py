"""What stands in a moving base's way. It may turn as it goes, so it passes any gap as wide as its front."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import pairwise
from math import cos, pi, radians, sin

from engine.confrontation.model.footprint import Footprint
from engine.confrontation.model.geometry import Point, off_line, onward, rounded
from engine.confrontation.rules.pathfinding.mobility import Mobility
from engine.confrontation.rules.space.ground import (
    GRAZE,
    HEIGHTS_LEAPT,
    SQUEEZE,
    Area,
    Corner,
    corners_of,
    length_within,
)
from engine.confrontation.rules.space.room import Obstacle, Room

_SIDES_ROUND_A_BASE = 12


class Obstacles:
    def __init__(self, room: Room, mobility: Mobility) -> None:
        self._room, self._mobility = room, mobility
        self.radius = room.shape.half_width
        # While it changes level, it is above or below everyone.
        is_level = room.altitude == room.mover.altitude
        self._bases = room.bases if is_level and not mobility.passes_through else []
        self._meets_terrain = is_level and not (room.altitude or mobility.passes_through)

    def crossed(self, a: Point, b: Point, ignoring: str = "") -> Iterator[Obstacle]:
        x, y = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
        wide, deep = abs(a[0] - x) + self.radius, abs(a[1] - y) + self.radius
        for other, at, reach in self._bases:
            if abs(at[0] - x) >= wide + reach or abs(at[1] - y) >= deep + reach:
                continue
            is_near = off_line(at, a, b) < reach + self.radius and other.id != ignoring
            if is_near and other.footprint.passes_within(a, b, self.radius - GRAZE):
                yield other
        if self._meets_terrain:
            index, ignored = self._room.index, self._mobility.ignored_terrain
            for area in index.solid.near(a, b, self.radius - GRAZE):
                if area.look not in ignored and not (self._is_on(area, a) and self._is_on(area, b)):
                    yield area
            yield from index.walls.near(a, b, (self.radius - GRAZE) * SQUEEZE)

    def blocking(self, a: Point, b: Point, ignoring: str = "", leaps: int = 0) -> Obstacle | None:
        """Something between a and b that it cannot get over with this many leaps."""
        for leapt, obstacle in enumerate(self.crossed(a, b, ignoring)):
            if leapt >= leaps or not self._can_leap(obstacle, a, b):
                return obstacle
        return None

    def leapt(self, path: Sequence[Point], ignoring: str = "") -> list[Obstacle]:
        """What it leaps over, on a path that it can take."""
        if not self._mobility.leaps:
            return []
        return [obstacle for a, b in pairwise(path) for obstacle in self.crossed(a, b, ignoring)]

    def leaps_left(self, path: Sequence[Point], ignoring: str = "") -> int:
        return self._mobility.leaps - len(self.leapt(path, ignoring))

    def rough(self, a: Point, b: Point) -> tuple[float, list[Area]]:
        """How much of this line is over ground that slows it, and which."""
        ignored = self._mobility.ignored_terrain
        if a == b or not self._meets_terrain or "rough" in ignored:
            return 0, []
        areas = [area for area in self._room.index.rough.near(a, b) if area.look not in ignored]
        return (length_within(areas, a, b) if areas else 0), areas

    def corners(self, obstacle: Obstacle, clearance: float) -> list[Corner]:
        if isinstance(obstacle, Area):
            found = obstacle.corners(clearance * SQUEEZE if obstacle.thin else clearance)
        else:
            found = _corners_round(obstacle.footprint, clearance)
        return [corner for corner in found if self._room.is_inside(corner[0], self.radius)]

    def _is_on(self, area: Area, place: Point) -> bool:
        leaper = self._room.leaper
        return bool(leaper and area.carries(leaper, place))

    def _can_leap(self, obstacle: Obstacle, a: Point, b: Point) -> bool:
        mover, span = self._room.mover, self._mobility.leap_span
        if isinstance(obstacle, Area):
            if self._is_on(obstacle, a) or self._is_on(obstacle, b):
                return True
            return obstacle.height <= HEIGHTS_LEAPT[mover.profile.size] and length_within([obstacle], a, b) < span
        return obstacle.stature <= mover.stature and 2 * obstacle.radius < span


@lru_cache(maxsize=1024)
def _corners_round(base: Footprint, clearance: float) -> list[Corner]:
    return corners_of(_ring_round(base, clearance))


def _ring_round(base: Footprint, clearance: float) -> list[Point]:
    """Points whose joining lines keep this far from the base."""
    step, outward = 360 / _SIDES_ROUND_A_BASE, 1 / cos(pi / _SIDES_ROUND_A_BASE)
    if not base.square:
        return [onward(base.at, step * n, (base.reach + clearance) * outward) for n in range(_SIDES_ROUND_A_BASE)]
    ring = []
    for n in range(_SIDES_ROUND_A_BASE):
        angle = radians(step * (n + 0.5))
        ahead = base.half_length if cos(angle) > 0 else -base.half_length
        right = base.half_width if sin(angle) > 0 else -base.half_width
        reach = clearance * outward
        ring.append(rounded(base.point(ahead + reach * cos(angle), right + reach * sin(angle))))
    return ring
