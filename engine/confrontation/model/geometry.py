"""Points and headings. Lengths are in centimetres, and headings in degrees clockwise from east."""

from math import atan2, ceil, cos, degrees, dist, hypot, isfinite, radians, sin

from engine.api import Malformed
from engine.confrontation.messages.refusals import Refused

Point = tuple[float, float]
Path = tuple[Point, ...]

# Bases this close are in contact.
TOUCH = 0.05
# Stored positions are rounded, so a length may be over its limit by this much.
SLACK = 0.001
_FARTHEST = 10_000


def heading(origin: Point, target: Point) -> float:
    return round(degrees(atan2(target[1] - origin[1], target[0] - origin[0])) % 360, 2)


def turn_between(facing: float, wanted: float) -> float:
    """The shorter way round, which is negative if that is anticlockwise."""
    return (wanted - facing + 180) % 360 - 180


def onward(origin: Point, angle: float, length: float) -> Point:
    return rounded((origin[0] + cos(radians(angle)) * length, origin[1] + sin(radians(angle)) * length))


def between(a: Point, b: Point, share: float) -> Point:
    return rounded((a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share))


def rounded(point: Point) -> Point:
    return round(point[0], 4), round(point[1], 4)


def off_line(point: Point, a: Point, b: Point) -> float:
    """How far a point is from the segment from a to b."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    px, py = point[0] - a[0], point[1] - a[1]
    along = (px * dx + py * dy) / (dx * dx + dy * dy or 1)
    if along < 0:
        along = 0
    elif along > 1:
        along = 1
    return hypot(px - along * dx, py - along * dy)


def crossings(a: Point, radius_a: float, b: Point, radius_b: float) -> list[Point]:
    """Where two circles meet."""
    apart = dist(a, b)
    if not abs(radius_a - radius_b) < apart < radius_a + radius_b:
        return []
    along = (radius_a**2 - radius_b**2 + apart**2) / (2 * apart)
    aside = max(0, radius_a**2 - along**2) ** 0.5
    ux, uy = (b[0] - a[0]) / apart, (b[1] - a[1]) / apart
    return [rounded((a[0] + ux * along + uy * s, a[1] + uy * along - ux * s)) for s in (aside, -aside)]


def name_of(point: Point) -> str:
    return f"{point[0]:.4f},{point[1]:.4f}"


def point_named(name: str) -> Point:
    try:
        x, y = map(float, name.split(","))
    except ValueError:
        x = y = float("nan")
    if not all(isfinite(part) and abs(part) < _FARTHEST for part in (x, y)):
        raise Malformed(Refused.bad_place)
    return rounded((x, y))


def cm(length: float) -> str:
    """Rounded up, so that a length over its limit never reads as the limit itself."""
    return f"{max(0, ceil((length - SLACK) * 10)) / 10:g}"
