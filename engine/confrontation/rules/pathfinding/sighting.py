"""Under fog, a figure looks about it as it moves, and stops where it first sights an enemy."""

from itertools import pairwise
from math import ceil, dist, inf

from engine.api import first_sighting, walk
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import SLACK, Path, between
from engine.confrontation.rules.pathfinding.paths import Pathfinder
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.vision import maps

# A figure takes in the ground at most this often in centimetres, and at most this many times in a move.
_STRIDE, _MAX_LOOKS = 5, 8
# So that the last look is from the very end of the path, whose sight the step then has ready.
_ROUNDING = 1e-9


def cut_short(play: Play, finder: Pathfinder, path: Path) -> Path:
    """Its army remembers the ground that it sees on the way."""
    if play.state.fog.setting.mode != "sight":
        return path
    sighting = first_sighting(maps.map_state(play.state), finder.mover.id, path)
    if sighting and sighting.distance < _length(path) - SLACK:
        seen_from = _first(path, sighting.distance)
        path = finder.follow(seen_from, inf)
        if dist(path[-1], seen_from[-1]) > _ROUNDING:
            # It has no room to stop there, and would otherwise be stopped by nothing that it can see.
            for enemy in sighting.pieces:
                play.expose(play[enemy])
    _take_in_the_ground(play, finder.mover, path)
    return path


def _take_in_the_ground(play: Play, mover: Figure, path: Path) -> None:
    length = _length(path)
    looks = min(_MAX_LOOKS, ceil(length / _STRIDE - SLACK))
    places = [_first(path, length * n / looks)[-1] for n in range(1, looks + 1)]
    walked = walk(maps.map_state(play.state), mover.id, places)
    play.set(fog=walked.fog)
    if walked.learned and mover.army != play.state.defender:
        play.set(idle_moves=0)


def _length(path: Path) -> float:
    return sum(map(dist, path, path[1:]))


def _first(path: Path, length: float) -> Path:
    for leg, (a, b) in enumerate(pairwise(path), 1):
        if length < dist(a, b) - _ROUNDING:
            return (*path[:leg], between(a, b, length / dist(a, b)))
        length -= dist(a, b)
    return path
