"""Where one base may stand: on the table, and clear of other bases and of solid terrain."""

from collections.abc import Callable, Iterator
from functools import cached_property
from math import dist, inf

from msgspec.structs import replace

from engine.confrontation.model.figures import Figure
from engine.confrontation.model.footprint import Footprint
from engine.confrontation.model.geometry import SLACK, TOUCH, Point, onward, turn_between
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.space import contact
from engine.confrontation.rules.space.ground import GRAZE, Area, indexed_ground

Obstacle = Figure | Area

# A stop that is not meant as contact is left this far from any enemy, so that the gap can be seen.
_ALOOF = 0.3
_DEGREES_BETWEEN_TRIES = 15
_MAX_TRIED_IN_A_RING = 24


class Room:
    """The table as one figure finds it. Where no facing is given, it keeps the one that it has."""

    def __init__(self, battle: Battle, mover: Figure, met: Figure | None = None, altitude: int | None = None) -> None:
        """`met` is a hidden figure that it has run into. `altitude` is the level that it is making for."""
        self.battle, self.mover, self.shape = battle, mover, mover.shape
        self.altitude = level = mover.altitude if altitude is None else altitude
        self.index = indexed_ground(battle)
        # It may get on top of low terrain.
        self.may_leap = False
        # Each with how far it reaches from its centre.
        self.bases = [
            (other, other.at, other.shape.reach)
            for other in battle.figures
            if other.id != mover.id
            and other.altitude == level
            and (other.standing or other is met or (other.fate == "placing" and other.army == mover.army))
        ]

    def on_table(self, point: Point, facing: float | None = None) -> bool:
        if self.is_inside(point, self.shape.reach):
            return True
        base, ground = self._base(point, facing), self.battle.ground
        across, down = base.extent(0) - SLACK, base.extent(90) - SLACK
        return across <= point[0] <= ground.width - across and down <= point[1] <= ground.depth - down

    def is_inside(self, point: Point, margin: float) -> bool:
        """The point is at least this far from each edge of the table."""
        edge, ground = margin - SLACK, self.battle.ground
        return edge <= point[0] <= ground.width - edge and edge <= point[1] <= ground.depth - edge

    def under(self, point: Point, facing: float | None = None) -> Obstacle | None:
        """Something that the base would be standing on."""
        base = self._base(point, facing)
        for other in self._near(point, 0):
            if base.gap(other.footprint) < -GRAZE:
                return other
        return None if self.altitude else next(iter(self.index.under(base, GRAZE, self.leaper)), None)

    def fits(self, point: Point, facing: float | None = None) -> bool:
        return self.on_table(point, facing) and not self.under(point, facing)

    def enemies_touching(self, point: Point, facing: float | None = None) -> list[Figure]:
        enemies = [other for other in self._near(point, TOUCH) if other.army != self.mover.army]
        if not enemies:
            return []
        there = replace(self.mover, at=point, facing=self._base(point, facing).facing, altitude=self.altitude)
        return contact.touched_among(self.battle, there, enemies)

    def is_free(self, point: Point, facing: float | None = None) -> bool:
        """A move that is no assault may end like this."""
        return self.fits(point, facing) and not self.enemies_touching(point, facing)

    def is_well_clear(self, point: Point, facing: float | None = None) -> bool:
        """It fits, with a gap to each enemy that can be seen."""
        base = self._base(point, facing)
        for other in self._near(point, _ALOOF):
            is_close = other.army != self.mover.army and base.gap(other.footprint) <= _ALOOF + SLACK
            if is_close and (self.altitude or not self.index.walls.near(point, other.at)):
                return False
        return self.fits(point, facing)

    def facings(self, wanted: float, *others: float) -> Iterator[float]:
        """Those worth trying for a base that may not fit as it is wanted, the nearest to that first."""
        yield wanted
        if self.shape.square:
            turned = (round((self.mover.facing + turn) % 360, 2) for turn in range(0, 360, _DEGREES_BETWEEN_TRIES))
            yield from sorted((*others, *turned), key=lambda facing: abs(turn_between(wanted, facing)))

    def nearest_free(
        self, wanted: Point, allowed: Callable[[Point], bool] = lambda _: True, within: float = inf
    ) -> Iterator[Point]:
        """Places that it fits without touching an enemy, spiralling out from this one."""
        ground = self.battle.ground
        for ring in range(int(min(within + 1, max(ground.width, ground.depth)))):
            tries = min(_MAX_TRIED_IN_A_RING, max(1, 6 * ring))
            for n in range(tries):
                point = onward(wanted, 360 * n / tries, ring)
                if allowed(point) and self.is_well_clear(point):
                    yield point

    @cached_property
    def leaper(self) -> Figure | None:
        """The figure, if it may stand on top of low terrain: it has a leap left, or is there already."""
        real = self.battle.find(self.mover.id)
        if not (real and real.standing):
            return None
        beneath = [] if real.altitude else self.index.solid.near(real.at, real.at)
        return real if self.may_leap or any(area.carries(real, real.at) for area in beneath) else None

    def _base(self, point: Point, facing: float | None) -> Footprint:
        return Footprint(self.shape, point, self.mover.facing if facing is None else facing)

    def _near(self, point: Point, gap: float) -> list[Figure]:
        """Those that might be this near to the base, whichever way it faces."""
        most = self.shape.reach + gap + SLACK
        return [other for other, at, reach in self.bases if dist(at, point) <= reach + most]
