"""The places from which one base can be in contact with another."""

from collections.abc import Iterator
from math import dist

from msgspec.structs import replace

from engine.confrontation.model.figures import Figure
from engine.confrontation.model.footprint import Footprint
from engine.confrontation.model.geometry import SLACK, Point, crossings, heading, onward, rounded
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.space import slots
from engine.confrontation.rules.space.ground import indexed_ground

_STEP_ROUND_A_CIRCLE = 20
# A place off the slots may leave less room for others, so it must be this much nearer to be preferred.
_LINED_UP, _ELSEWHERE = 1.0, 3.0


def around(battle: Battle, figure: Figure, target: Figure, wanted: Point) -> Iterator[Point]:
    """Nearest to `wanted` first, whether or not they are free. Those that also touch a neighbour are among them."""
    room_taken = target.shape.reach + 2 * figure.shape.reach
    neighbours = [
        other.footprint
        for other in battle.standing()
        if dist(other.at, target.at) < room_taken + other.shape.reach
        and other.altitude == target.altitude
        and other.id not in (figure.id, target.id)
    ]
    if target.square:
        spots = dict(_along_the_sides(figure.footprint, target.footprint, neighbours))
    else:
        spots = dict.fromkeys(_round_the_rim(figure.footprint, target.footprint, neighbours, wanted), 0)
    walls = indexed_ground(battle).walls
    ranked = sorted(spots, key=lambda spot: dist(spot, wanted) + spots[spot])
    return (spot for spot in ranked if target.altitude or not walls.near(spot, target.at))


def arrived(figure: Figure, target: Figure, spot: Point) -> Figure:
    """As it stands at one of those places: at the target's altitude, with its front against it."""
    facing = heading(spot, target.at)
    if target.square:
        base = target.footprint
        ahead, right = base.local(spot)
        if abs(ahead) - base.half_length >= abs(right) - base.half_width:
            side = slots.FRONT if ahead > 0 else slots.BACK
        else:
            side = slots.RIGHT if right > 0 else slots.LEFT
        facing = round((target.facing + side + 180) % 360, 2)
    return replace(figure, at=spot, facing=facing, altitude=target.altitude)


def _round_the_rim(base: Footprint, target: Footprint, neighbours: list[Footprint], wanted: Point) -> Iterator[Point]:
    reach, angle = base.reach + target.reach, heading(target.at, wanted)
    yield from (onward(target.at, angle + turn, reach) for turn in range(0, 360, _STEP_ROUND_A_CIRCLE))
    for other in neighbours:
        yield from crossings(target.at, reach, other.at, base.reach + other.reach)


def _along_the_sides(base: Footprint, target: Footprint, neighbours: list[Footprint]) -> Iterator[tuple[Point, float]]:
    """Each with how much it is disfavoured. Of a place that comes twice, the later counts."""
    for side in slots.SIDES:
        outward = Footprint(target.shape, target.at, target.facing + side)
        out, half = target.extent(outward.facing) + base.half_length, slots.length_of(target, side) / 2
        in_slots = _offsets_of_slots(base, target, side)
        lined_up = [0, half - base.half_width, base.half_width - half]
        elsewhere = [half, -half, *(-offset for offset in in_slots)]
        for other in neighbours:
            middle, apart = outward.local(other.at)[1], other.extent(outward.facing + 90) + base.half_width
            elsewhere += (middle - apart, middle + apart)
        furthest = half + base.half_width - slots.MIN_SHARED - SLACK
        for offsets, disfavour in ((elsewhere, _ELSEWHERE), (lined_up, _LINED_UP), (in_slots, 0)):
            yield from ((rounded(outward.point(out, each)), disfavour) for each in offsets if abs(each) <= furthest)


def _offsets_of_slots(base: Footprint, target: Footprint, side: int) -> list[float]:
    """From the middle of a side. Slots run clockwise from a corner, so those that overhang leave the next side free."""
    spare = slots.on_side(target, side) - slots.on_side(base, slots.FRONT)
    if spare <= 0:
        return [0]
    first = base.half_width - slots.length_of(target, side) / 2
    return [first + n * slots.SLOT for n in range(spare + 1)]
