"""Where a move that was planned on known ground stops: at an obstacle, or on sighting an enemy."""

from itertools import pairwise
from math import ceil, dist, inf

from msgspec.structs import replace

from engine.api import Walk, walk
from engine.confrontation.model.geometry import SLACK, Path, between
from engine.confrontation.rules.pathfinding.paths import Pathfinder
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact
from engine.confrontation.rules.vision import maps

# A figure looks about it at most this often in centimetres, and at most this many times in a move.
_STRIDE, _MAX_LOOKS = 5, 8
_CLOSER_LOOKS = 4
# So that the last look is from the very end of the path, whose sight the step then has ready.
_ROUNDING = 1e-9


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
    length = sum(map(dist, path, path[1:]))
    looks = min(_MAX_LOOKS, ceil(length / _STRIDE - SLACK))
    if looks < 1 or play.state.fog.setting.mode != "sight":
        return path
    stride = length / looks
    walked, gone = _walk(play, finder, path, [stride * n for n in range(1, looks + 1)])
    if walked.learned and finder.mover.army != play.state.defender:
        play.set(idle_moves=0)
    if walked.sighted:
        # Each look is costly, so only the stride in which it happened is gone over closely.
        before = [stride * n for n in range(1, walked.steps)]
        closely = [gone - stride * n / _CLOSER_LOOKS for n in reversed(range(_CLOSER_LOOKS))]
        closer, gone = _walk(play, finder, path, before + closely)
        play.set(fog=closer.fog)
        return path if gone > length - SLACK else finder.follow(_first(path, gone), inf)
    play.set(fog=walked.fog)
    return path


def _walk(play: Play, finder: Pathfinder, path: Path, lengths: list[float]) -> tuple[Walk, float]:
    """Looks from each of these distances along the path. Also gives the one that it got to."""
    walked = walk(maps.map_state(play.state), finder.mover.id, [_first(path, length)[-1] for length in lengths])
    return walked, lengths[walked.steps - 1]


def _first(path: Path, length: float) -> Path:
    for leg, (a, b) in enumerate(pairwise(path), 1):
        if length < dist(a, b) - _ROUNDING:
            return (*path[:leg], between(a, b, length / dist(a, b)))
        length -= dist(a, b)
    return path
