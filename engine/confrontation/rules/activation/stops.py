"""Where a move that was planned on known ground stops: at an obstacle, or on sighting an enemy."""

from itertools import pairwise
from math import ceil, dist, inf

from msgspec.structs import replace

from engine.api import walk
from engine.confrontation.model.geometry import SLACK, Path, between
from engine.confrontation.rules.pathfinding.paths import Pathfinder
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact
from engine.confrontation.rules.vision import maps

# A figure looks about it at most this often in centimetres, and at most this many times in a move.
_STRIDE, _MAX_LOOKS = 2.5, 6


def at_obstacle(finder: Pathfinder, path: Path, facing: float, *, assaulting: bool = False) -> Path:
    """`finder` has the real table."""
    if assaulting:
        there = replace(finder.mover, at=path[-1], facing=facing, altitude=finder.altitude)
        may_end = finder.fits(path[-1], facing) and contact.has_slots(finder.battle, there)
    else:
        may_end = finder.facing_after(path, facing) is not None
    return path if may_end and finder.is_clear(path) else finder.follow(path, inf)


def on_sighting(play: Play, finder: Pathfinder, path: Path) -> Path:
    """Its army remembers the ground that it sees on the way."""
    ways = _beginnings(path) if play.state.fog.setting.mode == "sight" else []
    if len(ways) < 2:
        return path
    # The look that ends the step covers the last place.
    walked = walk(maps.map_state(play.state), finder.mover.id, [way[-1] for way in ways[:-1]])
    play.set(fog=walked.fog)
    return finder.follow(ways[walked.steps - 1], inf) if walked.sighted else path


def _beginnings(path: Path) -> list[Path]:
    """The path as far as each of some evenly spaced places on it. The last is all of it."""
    length = sum(map(dist, path, path[1:]))
    looks = min(_MAX_LOOKS, ceil(length / _STRIDE - SLACK))
    return [_first(path, length * n / looks) for n in range(1, looks + 1)]


def _first(path: Path, length: float) -> Path:
    for leg, (a, b) in enumerate(pairwise(path), 1):
        if length < dist(a, b):
            return (*path[:leg], between(a, b, length / dist(a, b)))
        length -= dist(a, b)
    return path
