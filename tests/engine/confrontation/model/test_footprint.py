"""The shapes of bases, checked against Shapely's polygons."""

from random import Random

import pytest
from shapely import LineString, Point, box
from shapely.affinity import rotate, translate

from engine.confrontation.model.footprint import Footprint, Shape

SIDES = [(2.5, 2.5), (2.5, 5), (3.75, 3.75), (5, 5), (10, 10)]


def place(rng):
    return rng.uniform(0, 16), rng.uniform(0, 16)


def base(rng):
    (width, length), at, facing = rng.choice(SIDES), place(rng), rng.choice((0, 90, rng.uniform(0, 360)))
    polygon = translate(rotate(box(-length / 2, -width / 2, length / 2, width / 2), facing), *at)
    return Footprint(Shape.oblong(width, length), at, facing), polygon


def test_the_gap_between_two_bases_is_that_between_their_polygons():
    rng = Random(1)
    for _ in range(500):
        (one, its), (other, others) = base(rng), base(rng)
        assert max(0, one.gap(other)) == pytest.approx(its.distance(others), abs=1e-9)
        assert (one.gap(other) < 0) == its.intersects(others)


def test_a_point_and_a_line_are_measured_to_the_polygon():
    rng = Random(2)
    for _ in range(1000):
        (one, its), a, b, length = base(rng), place(rng), place(rng), rng.uniform(0.1, 3)
        assert max(0, one.distance_to(a)) == pytest.approx(its.distance(Point(a)), abs=1e-9)
        assert one.passes_within(a, b, length) == (its.distance(LineString([a, b])) < length)
        assert one.passes_within(a, b, -0.5) == its.buffer(-0.5).intersects(LineString([a, b]))


def test_a_base_slid_against_another_just_touches_it():
    rng = Random(3)
    for _ in range(100):
        (one, its), (other, others) = base(rng), base(rng)
        x, y = one.against(other)
        slid = translate(its, x - one.at[0], y - one.at[1])
        assert slid.distance(others) < 0.002
        assert slid.intersection(others).area < 0.002
