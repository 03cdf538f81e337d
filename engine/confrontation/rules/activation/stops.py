"""Where a move that was planned on known ground meets an obstacle."""

from math import inf

from msgspec.structs import replace

from engine.confrontation.model.geometry import Path
from engine.confrontation.rules.pathfinding.paths import Pathfinder
from engine.confrontation.rules.space import contact


def at_obstacle(finder: Pathfinder, path: Path, facing: float, *, assaulting: bool = False) -> Path:
    """`finder` has the real table."""
    if assaulting:
        there = replace(finder.mover, at=path[-1], facing=facing, altitude=finder.altitude)
        may_end = finder.fits(path[-1], facing) and contact.has_slots(finder.battle, there)
    else:
        may_end = finder.facing_after(path, facing) is not None
    return path if may_end and finder.is_clear(path) else finder.follow(path, inf)
