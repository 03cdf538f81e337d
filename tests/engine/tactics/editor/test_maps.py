from random import Random

import pytest
from msgspec.structs import replace
from shapely import LineString, MultiPoint

from engine.core.content.drafts import Draft
from engine.core.content.floor_plans import Plan, Segment
from engine.tactics.editor.maps import flat, from_plan
from engine.tactics.game import GAME
from engine.tactics.model.grid import Door, Edge
from engine.tactics.rules.paths import Pathfinder


def grid_of(*segments):
    return from_plan(Plan("Test", 6, 6, tuple(Segment(*segment) for segment in segments)))


def reached(grid, open_doors=()):
    return set(dict(Pathfinder(grid, open_doors, 0, diagonals=True).search([(0, 0)], 99)))


def test_a_wall_just_off_the_grid_blocks_the_steps_that_it_crosses():
    grid = grid_of(((2.993, 0), (2.993, 2), "wall"), ((1, 4.2), (2, 4.2), "window"))
    assert (grid.walls, grid.windows, grid.overhead) == (
        (Edge(3, 0, "west"), Edge(3, 1, "west")),
        (Edge(1, 4, "north"),),
        True,
    )


@pytest.mark.parametrize(("a", "b"), [((0, 6), (6, 0)), ((2.5, 0), (2.5, 6)), ((0, 4), (4, 0))])
def test_a_wall_through_the_middle_of_tiles_parts_the_map_in_two_and_no_more(a, b):
    grid = grid_of((a, b, "wall"))
    other = set(dict(Pathfinder(grid, (), 0, diagonals=True).search([(5, 5)], 99)))
    assert (len(reached(grid) & other), len(reached(grid) | other)) == (0, 36)


def test_a_joint_in_the_middle_of_a_tiles_edge_is_closed_but_an_archway_is_not():
    def parted_by(gap):
        return grid_of(((3, 0), (3, 2.5 - gap / 2), "wall"), ((3, 2.5 + gap / 2), (3, 6), "wall"))

    assert [len(reached(parted_by(gap))) for gap in (0.04, 0.6)] == [18, 36]


def test_a_door_too_narrow_for_any_step_still_leads_through():
    grid = grid_of(((3, 0), (3, 1.6), "wall"), ((3, 1.6), (3, 2.3), "open door"), ((3, 2.3), (3, 6), "wall"))
    assert grid.doors == (Door(3, 1, "west", open=True),)
    assert (len(reached(grid)), len(reached(grid, (0,)))) == (18, 36)


def test_a_window_stops_a_step_but_not_sight():
    grid = grid_of(((1, 0), (1, 1), "window"))
    assert [grid.barred((0, 0), (1, 0), (), to_sight=sight) for sight in (False, True)] == [True, False]


def test_any_wall_blocks_the_steps_that_shapely_says_it_crosses():
    rng = Random(1)
    edges = [Edge(x, y, "west") for x in range(1, 6) for y in range(6)]
    edges += [Edge(edge.y, edge.x, "north") for edge in edges]
    for _ in range(100):
        a, b = ((rng.randrange(31) / 5, rng.randrange(31) / 5) for _ in "ab")
        gaps = {e: LineString([a, b]).distance(LineString([(x + 0.5, y + 0.5) for x, y in e.tiles])) for e in edges}
        # One that all but touches a tile's centre may go either way.
        if LineString([a, b]).distance(MultiPoint([(x + 0.5, y + 0.5) for x in range(6) for y in range(6)])) > 0.002:
            assert set(grid_of((a, b, "wall")).walls) == {edge for edge in edges if not gaps[edge]}


def test_zones_are_suggested_where_the_clans_can_reach_each_other():
    schema = GAME.content
    scenario = replace(schema.forms["scenario"].blank, grid=grid_of(((2, 0), (2, 6), "wall")))
    schema.mend(raw := Draft.of(schema.forms, "scenario", scenario).raw)
    # Each gets a third of the 24 tiles east of the wall.
    assert [(len(clan["zone"]), min(x for x, _ in clan["zone"]) >= 2) for clan in raw["clans"]] == [(8, True)] * 2


def test_a_further_clan_of_a_team_is_suggested_a_zone_beside_its_ally():
    schema, blank = GAME.content, GAME.content.forms["scenario"].blank
    blue, orange = blank.clans
    scenario = replace(blank, grid=flat(30, 12), clans=(blue, replace(blue, id="ally"), orange))
    schema.mend(raw := Draft.of(schema.forms, "scenario", scenario).raw)
    ally = raw["clans"][1]
    assert (max(x for x, _ in ally["zone"]) < 8, ally["facing"]) == (True, "east")
