"""A* over the corners of obstacles. An obstacle's corners join in only once a line has run into it."""

from collections.abc import Sequence
from heapq import heappop, heappush
from itertools import count
from math import dist
from typing import NamedTuple

from engine.confrontation.model.geometry import SLACK, Path, Point
from engine.confrontation.rules.pathfinding.obstacles import Obstacles
from engine.confrontation.rules.space.ground import GRAZE, Corner
from engine.confrontation.rules.space.room import Obstacle

# Bounds the work of one search. Where it runs out, the player can add a waypoint.
_MAX_LINES_TRIED = 600


def extended(obstacles: Obstacles, path: Path, goal: Point, ignoring: str, most: float) -> Path | None:
    """The path, with the cheapest way on to the goal that is found and costs no more than `most`."""
    return path if path[-1] == goal else _Search(obstacles, path, goal, ignoring).run(most)


class _Reached(NamedTuple):
    cost: float
    way: Path
    leaps_left: int


class _Search:
    def __init__(self, obstacles: Obstacles, path: Path, goal: Point, ignoring: str) -> None:
        self._obstacles, self._start, self._goal, self._ignoring = obstacles, path[-1], goal, ignoring
        self._corners: list[Corner] = [(goal, goal, goal)]
        self._reached = {self._start: _Reached(0, path, obstacles.leaps_left(path))}
        self._met: set[int] = set()
        # Points inside an obstacle.
        self._buried: set[Point] = set()
        # A heap by the least that the whole way could cost. A line has its extra cost once it is known to be clear.
        self._lines: list[tuple[float, int, Point, Point, float | None]] = []
        self._order = count()

    def run(self, most: float) -> Path | None:
        self._connect([self._start], self._corners)
        tried = 0
        while self._lines and self._lines[0][0] <= most + SLACK and tried < _MAX_LINES_TRIED:
            guess, _, origin, point, extra = heappop(self._lines)
            if point in self._reached or point in self._buried:
                continue
            if extra is None:
                tried += 1
                self._try(guess, origin, point)
                continue
            cost, way, leaps = self._reached[origin]
            if point == self._goal:
                return (*way, point)
            leaps -= len(self._obstacles.leapt((origin, point), self._ignoring))
            self._reached[point] = _Reached(cost + dist(origin, point) + extra, (*way, point), leaps)
            self._connect([point], self._corners)
        return None

    def _try(self, guess: float, origin: Point, point: Point) -> None:
        obstacles, ignoring, leaps = self._obstacles, self._ignoring, self._reached[origin].leaps_left
        if obstacle := obstacles.blocking(origin, point, ignoring, leaps):
            self._meet(obstacle, obstacles.radius)
        # It may have to go round one of these, to keep a leap for later.
        for leapt in obstacles.crossed(origin, point, ignoring) if leaps else ():
            self._meet(leapt, obstacles.radius)
        if (obstacle or leaps) and obstacles.blocking(point, point, ignoring):
            self._buried.add(point)
        elif not obstacle:
            extra, areas = obstacles.rough(origin, point)
            for area in areas:
                self._meet(area, GRAZE)
            heappush(self._lines, (guess + extra, next(self._order), origin, point, extra))

    def _meet(self, obstacle: Obstacle, clearance: float) -> None:
        if id(obstacle) not in self._met:
            self._met.add(id(obstacle))
            self._corners.extend(added := self._obstacles.corners(obstacle, clearance))
            self._connect(list(self._reached), added)

    def _connect(self, origins: Sequence[Point], targets: Sequence[Corner]) -> None:
        unreached = [corner for corner in targets if corner[0] not in self._reached]
        for origin in origins:
            cost = self._reached[origin].cost
            for corner in unreached:
                # A base that starts against something is inside the ring of its corners, and skirts none.
                if origin == self._start or _skirts(origin, corner):
                    guess = cost + dist(origin, corner[0]) + dist(corner[0], self._goal)
                    heappush(self._lines, (guess, next(self._order), origin, corner[0], None))


def _skirts(origin: Point, corner: Corner) -> bool:
    """A shortest path only ever brushes a corner, with both of its neighbours on one side."""
    (x, y), before, after = corner
    dx, dy = x - origin[0], y - origin[1]
    return (dx * (before[1] - y) - dy * (before[0] - x)) * (dx * (after[1] - y) - dy * (after[0] - x)) > -SLACK
