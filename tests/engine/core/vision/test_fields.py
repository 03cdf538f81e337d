from itertools import product
from random import Random

import pytest
import shapely

from engine.api import Lattice, Layout, MapWall, field_at
from engine.core.vision.tile_sight import line_obstacle

CLOSED = frozenset()


def tile_obstacle(layout, open_doors, origin, target):
    def walled(here, onward):
        wall = layout.opaque_steps.get((min(here, onward), max(here, onward)))
        return wall is not None and wall not in open_doors

    return line_obstacle(layout.levels, walled, origin, target)


def random_tiles(rng):
    columns, rows, crowding = rng.randint(1, 22), rng.randint(1, 22), rng.choice([0.02, 0.1, 0.3])
    walls = []
    for x, y, (dx, dy) in product(range(columns), range(rows), [(0, 1), (1, 0)]):
        if rng.random() < crowding:
            walls.append(MapWall((x, y), (x + dx, y + dy), rng.choice(["wall", "wall", "door", "window"])))
    digits = rng.choice(["0", "0000000000002", "0011122345"])
    heights = tuple("".join(rng.choices(digits, k=columns)) for _ in range(rows))
    return Layout(Lattice(columns, rows), tuple(walls), tiled=True, heights=heights)


@pytest.mark.parametrize("seed", range(40))
def test_a_field_on_tiles_is_the_line_to_each_tile_as_doors_open_and_close(seed):
    rng = Random(seed)
    layout, open_doors = random_tiles(rng), CLOSED
    tiles = list(product(range(layout.lattice.columns), range(layout.lattice.rows)))
    for origin in rng.choices(tiles, k=2) * 3:
        open_doors ^= {door for door in layout.doors if rng.random() < 0.1}
        plainly = {tile for tile in tiles if not tile_obstacle(layout, open_doors, origin, tile)}
        assert set(field_at(layout, open_doors, layout.lattice.centre(origin)).mask.cells()) == plainly


def test_a_line_through_a_corner_needs_one_clear_side():
    east, south = MapWall((1, 0), (1, 1)), MapWall((0, 1), (1, 1))
    assert tile_obstacle(Layout(Lattice(2, 2), (east,), tiled=True), (), (0, 0), (1, 1)) is None
    assert tile_obstacle(Layout(Lattice(2, 2), (east, south), tiled=True), (), (0, 0), (1, 1)) == "wall"


@pytest.mark.parametrize(("row", "found"), [("010", None), ("020", "hill"), ("021", None)])
def test_a_hill_blocks_if_it_is_two_levels_above_both_ends(row, found):
    assert tile_obstacle(Layout(Lattice(3, 1), tiled=True, heights=(row,)), (), (0, 0), (2, 0)) == found


@pytest.mark.parametrize("seed", range(8))
def test_a_free_field_shows_no_cell_behind_a_wall_and_misses_almost_none(seed):
    rng = Random(seed)
    starts = [(rng.uniform(0, 40), rng.uniform(0, 30)) for _ in range(rng.choice([10, 80]))]
    walls = tuple(MapWall((x, y), (x + rng.uniform(-6, 6), y + rng.uniform(-6, 6))) for x, y in starts)
    lattice, at = Lattice(40, 30), (rng.uniform(0, 40), rng.uniform(0, 30))
    field, cells = field_at(Layout(lattice, walls), CLOSED, at), list(product(range(40), range(30)))
    lines = shapely.linestrings([(at, lattice.centre(cell)) for cell in cells])
    blocked = shapely.intersects(shapely.MultiLineString([(wall.a, wall.b) for wall in walls]), lines)
    plainly = {cell for cell, hidden in zip(cells, blocked, strict=True) if not hidden}
    assert set(field.mask.cells()) <= plainly
    assert len(field.mask) >= 0.95 * len(plainly)
    assert {cell for cell in cells if field.sees(lattice.centre(cell))} == plainly


@pytest.mark.parametrize(("gap", "slips"), [(0.2, False), (0.6, True)])
def test_sight_does_not_slip_between_walls_that_fall_just_short(gap, slips):
    walls = (MapWall((10, 0), (10, 10.5 - gap / 2)), MapWall((9.98, 10.5 + gap / 2), (9.98, 20)))
    field = field_at(Layout(Lattice(20, 20), walls, joint=0.3), CLOSED, (5, 10.5))
    assert ((15, 10) in field.mask, field.sees((15, 10.5))) == (slips, slips)


def test_a_wood_hides_what_is_behind_it_from_those_outside_it():
    layout = Layout(Lattice(30, 10), opaque=(((10, 0), (10, 10), (20, 10), (20, 0)),))
    outside, inside = field_at(layout, CLOSED, (5, 5)), field_at(layout, CLOSED, (15, 5))
    assert (outside.sees((15, 5)), outside.sees((25, 5)), inside.sees((25, 5))) == (True, False, True)


def test_a_base_is_seen_by_its_side_but_not_through_a_wall():
    field = field_at(Layout(Lattice(30, 30), (MapWall((0, 10), (20, 10)),)), CLOSED, (1, 9.5))
    assert not field.sees((15, 10.9), radius=1.25)
    assert (field.sees((28, 10.9)), field.sees((28, 10.9), radius=1.25)) == (False, True)


def test_a_field_is_kept_while_a_door_that_it_cannot_reach_opens():
    layout = Layout(Lattice(30, 10), (MapWall((20, 0), (20, 10), "door"), MapWall((10, 0), (10, 10), "door")))
    first = field_at(layout, CLOSED, (5, 5))
    assert field_at(layout, frozenset([0]), (5, 5)) is first
    assert len(first.mask) == 100
    assert len(field_at(layout, frozenset([0, 1]), (5, 5)).mask) == 300
