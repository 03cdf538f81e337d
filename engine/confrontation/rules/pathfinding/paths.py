"""Ways across the table for one base: round other bases and terrain, and never off the edge."""

from collections.abc import Sequence
from itertools import pairwise
from math import dist, inf

from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import SLACK, Path, Point, between, heading
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.pathfinding import mobility, search, steering
from engine.confrontation.rules.pathfinding.mobility import Mobility
from engine.confrontation.rules.pathfinding.obstacles import Obstacles
from engine.confrontation.rules.space.altitude import COST_OF_A_LEVEL
from engine.confrontation.rules.space.ground import GRAZE
from engine.confrontation.rules.space.room import Room

__all__ = ["Path", "Pathfinder"]

_BACKING_OFF = 0.1


class Pathfinder(Room):
    def __init__(
        self,
        battle: Battle,
        mover: Figure,
        met: Figure | None = None,
        altitude: int | None = None,
        pushed: bool = False,
    ) -> None:
        """A figure that is `pushed` has no use of its abilities."""
        super().__init__(battle, mover, met, altitude)
        self.pushed = pushed
        self.mobility = Mobility() if pushed else mobility.of(battle, mover)
        self.may_leap = bool(self.mobility.leaps)
        self.obstacles = Obstacles(self, self.mobility)
        self.cost_of_levels = COST_OF_A_LEVEL * abs(self.altitude - mover.altitude)

    def cost(self, path: Sequence[Point]) -> float:
        """Measured at the centre of the base. Rough ground counts twice."""
        return self.cost_of_levels + sum(self._cost(a, b) for a, b in pairwise(path))

    def direct(self, goal: Point) -> Path:
        """The way that it would take on an empty table. One that moves only forward may not get all the way."""
        if self.mobility.forward_only:
            return steering.toward(self.mover.at, self.mover.facing, goal)
        return self.mover.at, goal

    def route(self, stops: Sequence[Point], ignoring: str = "", most: float = inf) -> Path | None:
        """The cheapest way found through each of these in turn. A leg longer than `most` is given up, to save work."""
        if self.mobility.forward_only:
            steered = self.direct(stops[-1])
            return steered if self.is_clear(steered, ignoring) else None
        path: Path | None = (self.mover.at,)
        for stop in stops:
            path = path and search.extended(self.obstacles, path, stop, ignoring, most)
        return path

    def can_pass(self, point: Point) -> bool:
        return self.is_inside(point, self.obstacles.radius) and not self.obstacles.blocking(point, point)

    def is_clear(self, path: Path, ignoring: str = "") -> bool:
        return all(
            self.is_inside(b, self.obstacles.radius)
            and not self.obstacles.blocking(a, b, ignoring, self.obstacles.leaps_left(path[: n + 1], ignoring))
            for n, (a, b) in enumerate(pairwise(path))
        )

    def follow(self, path: Path, limit: float, *, off_table: bool = False) -> Path:
        """As much of a path as is clear and within the limit, to a place where it can stop short of any enemy."""
        gone, limit = [path[0]], limit - self.cost_of_levels
        for point in path[1:]:
            reached = self._furthest(gone, point, limit, off_table)
            limit -= self._cost(gone[-1], reached)
            gone.append(reached)
            if reached != point:
                break
        while len(gone) > 1 and not self._may_stop(gone, off_table):
            left = dist(gone[-2], gone[-1])
            gone[-1:] = [between(gone[-1], gone[-2], _BACKING_OFF / left)] if left > _BACKING_OFF else []
        return tuple(gone)

    def facing_after(self, path: Path, wanted: float) -> float | None:
        """The nearest facing to the one wanted in which it can end this path out of contact, if there is one."""
        travelled = self.heading_along(path)
        facings = (travelled,) if self.mobility.forward_only else self.facings(wanted, travelled)
        return next((facing for facing in facings if self.is_free(path[-1], facing)), None)

    def heading_along(self, path: Sequence[Point]) -> float:
        """As it arrives."""
        legs = [(a, b) for a, b in pairwise(path) if dist(a, b) > _BACKING_OFF]
        return heading(*legs[-1]) if legs else self.mover.facing

    def _may_stop(self, path: Sequence[Point], off_table: bool) -> bool:
        end = path[-1]
        if off_table and not self.on_table(end):
            return True
        if not self.mobility.forward_only and self.is_well_clear(end):
            return True
        may_differ = self.shape.square or self.mobility.forward_only
        return may_differ and self.is_well_clear(end, self.heading_along(path))

    def _cost(self, a: Point, b: Point) -> float:
        return dist(a, b) + self.obstacles.rough(a, b)[0]

    def _furthest(self, gone: Sequence[Point], b: Point, limit: float, off_table: bool) -> Point:
        a, leaps = gone[-1], self.obstacles.leaps_left(gone)

        def reaches(point: Point) -> bool:
            if not (off_table or self.is_inside(point, self.obstacles.radius)):
                return False
            return not self.obstacles.blocking(a, point, leaps=leaps) and self._cost(a, point) <= limit + SLACK / 2

        if dist(a, b) > max(0, limit):
            b = between(a, b, max(0, limit) / dist(a, b))
        if reaches(b):
            return b
        low, high = 0.0, 1.0
        while (high - low) * dist(a, b) > 2 * GRAZE:
            middle = (low + high) / 2
            low, high = (middle, high) if reaches(between(a, b, middle)) else (low, middle)
        # A stop at the very limit of grazing could leave it unable to move along what stopped it.
        return between(a, b, max(0, low - 2 * GRAZE / (dist(a, b) or 1)))
