"""The way of a figure that moves only forward, and turns a little after each full stretch."""

from math import cos, dist, radians, sin

from engine.confrontation.model.geometry import Path, Point, heading, onward, turn_between

STRETCH = 10
MAX_TURN = 45
# A way round is given up once it is this many times the straight line.
_LONGEST_WAY = 2
# Headings are rounded, so a stretch that is aimed at a point may miss it by this much.
_MISS = 0.02


def toward(start: Point, facing: float, goal: Point) -> Path:
    """It ends as near to the goal as the figure can steer."""
    corners: Path = (start,)
    nearest: Path = (start,)
    for _ in range(int(_LONGEST_WAY * dist(start, goal) / STRETCH) + 1):
        (x, y), angle = corners[-1], radians(facing)
        ahead = min(STRETCH, (goal[0] - x) * cos(angle) + (goal[1] - y) * sin(angle))
        end = onward(corners[-1], facing, ahead)
        if ahead > 0 and dist(end, goal) <= _MISS:
            return (*corners, goal)
        if ahead > 0 and dist(end, goal) < dist(nearest[-1], goal):
            nearest = (*corners, end)
        corners += (onward(corners[-1], facing, STRETCH),)
        facing += max(-MAX_TURN, min(MAX_TURN, turn_between(facing, heading(corners[-1], goal))))
    return nearest
