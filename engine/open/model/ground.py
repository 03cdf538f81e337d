"""The map and its grid. Places are in the map's own units, which stay put when the grid is lined up again."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.api import MAX_SEGMENTS, MAX_SQUARES, Backdrop, Data, Large, MapWall

MAX_CELLS_ACROSS = 400

_Offset = Annotated[float, Meta(ge=-5000, le=5000)]
Spot = tuple[_Offset, _Offset]
Side = Annotated[float, Meta(ge=1, le=MAX_SQUARES)]
# Hexes lie in straight rows, or in straight columns.
GridKind = Literal["square", "hex_rows", "hex_columns", "none"]
# A diagonal step counts as one square, as one and two in turn, as two, or as its true length.
Diagonals = Literal["one", "alternating", "two", "exact"]
CellSize = Annotated[float, Meta(ge=0.01, le=MAX_SQUARES)]
Scale = Annotated[float, Meta(ge=0.001, le=100_000)]
Unit = Annotated[str, Meta(max_length=12)]


class Grid(Data, frozen=True):
    kind: GridKind = "square"
    # From the centre of a cell to that of the next. With no grid, it is still the width of a token of size 1.
    size: CellSize = 1.0
    # A corner of a square, or the centre of a hex.
    origin: Spot = (0.0, 0.0)
    # One cell is this many of the scene's units.
    scale: Scale = 5.0
    unit: Unit = "ft"
    diagonals: Diagonals = "one"
    # Its lines are drawn. Many pictures have their own.
    lines: bool = True


class Ground(Large, frozen=True):
    width: Side = 30.0
    height: Side = 20.0
    backdrop: Backdrop | None = None
    # The doors come first.
    walls: Annotated[tuple[MapWall, ...], Meta(max_length=MAX_SEGMENTS)] = ()
