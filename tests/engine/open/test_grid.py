import pytest

from engine.api import GM, Refusal
from engine.open.game import GAME
from engine.open.model.ground import Grid
from engine.open.rules import grid as grids
from tests.engine.open.kit import RULES, Table


def ruler(grid, a, b):
    return str(GAME.ui.measure(RULES.view(Table(grid=grid).state, GM), a, b))


@pytest.mark.parametrize(
    ("diagonals", "reads"), [("one", "20 ft"), ("alternating", "25 ft"), ("two", "35 ft"), ("exact", "25 ft")]
)
def test_four_squares_across_and_three_down(diagonals, reads):
    assert ruler(Grid(diagonals=diagonals), (0.9, 0.1), (4.2, 3.7)) == reads


def test_the_ruler_reads_in_the_scenes_units():
    assert ruler(Grid(size=2, scale=1.5, unit="m"), (1, 1), (7, 1)) == "4.5 m"


def test_with_no_grid_the_ruler_is_straight_and_snaps_to_nothing():
    assert ruler(Grid("none", scale=10, unit="km"), (0.1, 0.1), (0.4, 0.5)) == "5 km"


@pytest.mark.parametrize(
    ("kind", "place", "steps"),
    [
        ("hex_rows", (3, 0), 3),
        ("hex_rows", (0.5, 0.87), 1),
        ("hex_rows", (0, 1.73), 2),
        ("hex_rows", (-2.5, 2.6), 4),
        ("hex_columns", (0, 3), 3),
        ("hex_columns", (1.73, 0), 2),
    ],
)
def test_hexes_are_counted_in_steps(kind, place, steps):
    assert grids.cells_apart(Grid(kind), (0, 0), place) == steps


@pytest.mark.parametrize(
    ("grid", "size", "stands"),
    [
        (Grid(), 1, (2.5, 3.5)),
        (Grid(), 2, (2.0, 4.0)),
        (Grid(), 3, (2.5, 3.5)),
        (Grid(size=2, origin=(0.5, 0.5)), 1, (1.5, 3.5)),
        (Grid("hex_rows"), 1, (2.0, 3.464)),
        (Grid("none"), 1, (2.2, 3.7)),
    ],
)
def test_where_a_token_snaps(grid, size, stands):
    assert grids.snapped(grid, (2.2, 3.7), size) == stands


def test_pointing_across_four_squares_lines_the_grid_up_and_the_tokens_follow():
    table = Table()
    table.add("Wolf", 2, 2)
    table.do(GM, "align_grid", a=(0.25, 0.25), b=(6.25, 0.3), cells=4)
    assert (table.state.grid.size, table.state.grid.origin) == (1.5, (0.25, 0.25))
    assert table.token("Wolf").at == (2.5, 2.5)


def test_two_clicks_on_one_place_make_no_grid():
    with pytest.raises(Refusal, match="too small"):
        Table().do(GM, "align_grid", a=(1, 1), b=(1, 1))
