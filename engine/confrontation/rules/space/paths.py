"""Ways across the table for one base: round other bases and terrain, and never off the edge."""

from collections.abc import Callable, Iterator, Sequence
from heapq import heappop, heappush
from itertools import count, pairwise
from math import cos, dist, inf, pi

from engine.confrontation.model.geometry import SLACK, TOUCH, Point, between, off_line, onward
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules.space.ground import (
    GRAZE,
    SQUEEZE,
    Area,
    Corner,
    corners_of,
    indexed_ground,
    length_within,
)

Path = tuple[Point, ...]
Obstacle = Figure | Area

_SIDES_ROUND_A_BASE = 12
# Bounds the work of one search. Where it runs out, the player can add a waypoint.
_MAX_LINES_TRIED = 600
_BACKING_OFF = 0.1
# A stop that is not meant as contact is left this far from any enemy, so that the gap can be seen.
_ALOOF = 0.3


class Pathfinder:
    """The table as one figure finds it."""

    def __init__(self, battle: Battle, mover: Figure, met: Figure | None = None) -> None:
        """`met` is a hidden figure that it has run into."""
        self.mover = mover
        self._ground, self._index = battle.ground, indexed_ground(battle)
        self._radius = mover.radius
        # Each with how near the mover's centre may come.
        self._bases = [
            (other, other.at, other.radius + self._radius)
            for other in battle.figures
            if other.id != mover.id
            and (other.standing or other is met or (other.fate == "placing" and other.army == mover.army))
        ]

    def on_table(self, point: Point) -> bool:
        edge = self._radius - SLACK
        return edge <= point[0] <= self._ground.width - edge and edge <= point[1] <= self._ground.depth - edge

    def obstacle(self, a: Point, b: Point, ignoring: str = "") -> Obstacle | None:
        """Something that the base would run into between a and b."""
        x, y = (a[0] + b[0]) / 2, (a[1] + b[1]) / 2
        wide, deep = abs(a[0] - x), abs(a[1] - y)
        for other, at, nearest in self._bases:
            if abs(at[0] - x) >= wide + nearest or abs(at[1] - y) >= deep + nearest:
                continue
            if off_line(at, a, b) < nearest - GRAZE and other.id != ignoring:
                return other
        return next(iter(self._index.in_the_way(a, b, self._radius - GRAZE)), None)

    def fits(self, point: Point) -> bool:
        return self.on_table(point) and not self.obstacle(point, point)

    def enemies_touching(self, point: Point, within: float = TOUCH) -> list[Figure]:
        army = self.mover.army
        near = (
            figure
            for figure, at, nearest in self._bases
            if figure.army != army and dist(at, point) <= nearest + within + SLACK
        )
        return [enemy for enemy in near if not self._index.walls.near(point, enemy.at)]

    def cost(self, path: Sequence[Point]) -> float:
        """Rough ground counts twice, measured at the centre of the base."""
        return sum(dist(a, b) + self._rough(a, b)[0] for a, b in pairwise(path))

    def route(self, stops: Sequence[Point], ignoring: str = "", most: float = inf) -> Path | None:
        """The cheapest way found through each of these in turn. A leg longer than `most` is given up, to save work."""
        path: Path = (self.mover.at,)
        for stop in stops:
            leg = self._search(path[-1], stop, ignoring, most)
            if leg is None:
                return None
            path += leg[1:]
        return path

    def follow(self, path: Path, limit: float, *, off_table: bool = False) -> Path:
        """As much of a path as is clear and within the limit, stopping short of contact with an enemy."""
        gone = [path[0]]
        for point in path[1:]:
            reached = self._furthest(gone[-1], point, limit, off_table)
            limit -= self.cost((gone[-1], reached))
            gone.append(reached)
            if reached != point:
                break
        while len(gone) > 1 and self.enemies_touching(gone[-1], _ALOOF):
            left = dist(gone[-2], gone[-1])
            gone[-1:] = [between(gone[-1], gone[-2], _BACKING_OFF / left)] if left > _BACKING_OFF else []
        return tuple(gone)

    def nearest_free(
        self, wanted: Point, allowed: Callable[[Point], bool] = lambda _: True, within: float = inf
    ) -> Iterator[Point]:
        """Places that it fits without touching an enemy, spiralling out from this one."""
        for ring in range(int(min(within + 1, max(self._ground.width, self._ground.depth)))):
            for n in range(min(24, max(1, 6 * ring))):
                point = onward(wanted, 360 * n / min(24, max(1, 6 * ring)), ring)
                if allowed(point) and self.fits(point) and not self.enemies_touching(point, _ALOOF):
                    yield point

    def _furthest(self, a: Point, b: Point, limit: float, off_table: bool) -> Point:
        def reaches(point: Point) -> bool:
            allowed = off_table or self.on_table(point)
            return allowed and not self.obstacle(a, point) and self.cost((a, point)) <= limit + SLACK / 2

        if dist(a, b) > limit:
            b = between(a, b, max(0, limit) / dist(a, b))
        if reaches(b):
            return b
        low, high = 0.0, 1.0
        while (high - low) * dist(a, b) > 2 * GRAZE:
            middle = (low + high) / 2
            low, high = (middle, high) if reaches(between(a, b, middle)) else (low, middle)
        # A stop at the very limit of grazing could leave it unable to move along what stopped it.
        return between(a, b, max(0, low - 2 * GRAZE / (dist(a, b) or 1)))

    def _rough(self, a: Point, b: Point) -> tuple[float, list[Area]]:
        areas = self._index.rough.near(a, b) if a != b else []
        return (length_within(areas, a, b) if areas else 0), areas

    def _corners(self, obstacle: Obstacle, clearance: float) -> list[Corner]:
        if isinstance(obstacle, Area):
            found = obstacle.corners(clearance * SQUEEZE if obstacle.thin else clearance)
        else:
            sides = _SIDES_ROUND_A_BASE
            reach = (obstacle.radius + clearance) / cos(pi / sides)
            found = corners_of([onward(obstacle.at, 360 * n / sides, reach) for n in range(sides)])
        return [corner for corner in found if self.on_table(corner[0])]

    def _search(self, start: Point, goal: Point, ignoring: str, most: float) -> Path | None:
        """A* over the corners of obstacles. An obstacle's corners join in only once a line has run into it."""
        corners: list[Corner] = [(goal, goal, goal)]
        reached: dict[Point, tuple[float, Path]] = {}
        met: set[int] = set()
        buried: set[Point] = set()
        lines: list[tuple[float, int, Point, Point, float | None]] = []
        order = count()

        def connect(origins: Sequence[Point], targets: Sequence[Corner]) -> None:
            unreached = [corner for corner in targets if corner[0] not in reached]
            for origin in origins:
                for corner in unreached:
                    # A base that starts against something is inside the ring of its corners, and skirts none.
                    if origin == start or _skirts(origin, corner):
                        guess = reached[origin][0] + dist(origin, corner[0]) + dist(corner[0], goal)
                        heappush(lines, (guess, next(order), origin, corner[0], None))

        def meet(obstacle: Obstacle, clearance: float) -> None:
            if id(obstacle) not in met:
                met.add(id(obstacle))
                corners.extend(added := self._corners(obstacle, clearance))
                connect(list(reached), added)

        if start == goal:
            return (start,)
        reached[start] = (0, (start,))
        connect([start], corners)
        tried = 0
        while lines and lines[0][0] <= most + SLACK and tried < _MAX_LINES_TRIED:
            guess, _, origin, point, extra = heappop(lines)
            if point in reached or point in buried:
                continue
            if extra is None:
                tried += 1
                if obstacle := self.obstacle(origin, point, ignoring):
                    meet(obstacle, self._radius)
                    buried.update([point] if self.obstacle(point, point, ignoring) else [])
                    continue
                extra, areas = self._rough(origin, point)
                for area in areas:
                    meet(area, GRAZE)
                heappush(lines, (guess + extra, next(order), origin, point, extra))
                continue
            reached[point] = (reached[origin][0] + dist(origin, point) + extra, (*reached[origin][1], point))
            if point == goal:
                return reached[point][1]
            connect([point], corners)
        return None


def _skirts(origin: Point, corner: Corner) -> bool:
    """A shortest path only ever brushes a corner, with both of its neighbours on one side."""
    (x, y), before, after = corner
    dx, dy = x - origin[0], y - origin[1]
    return (dx * (before[1] - y) - dy * (before[0] - x)) * (dx * (after[1] - y) - dy * (after[0] - x)) > -SLACK
