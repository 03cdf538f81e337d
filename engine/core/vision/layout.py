"""A map as sight needs it. Each game makes one from its own kind of map."""

from collections.abc import Iterator
from functools import cached_property
from typing import Literal

import numpy as np

from engine.core.content.floors import CellStep, steps_crossed
from engine.core.data import Data, Large
from engine.core.errors import Refusal
from engine.core.game.ui import Place
from engine.core.vision.masks import Array, Lattice
from engine.core.vision.refusals import FogRefused

WallKind = Literal["wall", "door", "window"]


class MapWall(Data, frozen=True):
    """A straight wall, door or window. A window stops movement, but not sight."""

    a: Place
    b: Place
    kind: WallKind = "wall"
    locked: bool = False
    secret: bool = False

    @property
    def name(self) -> str:
        """Its middle, as `x,y`. Unlike an index, that tells nothing of the other doors."""
        return f"{round((self.a[0] + self.b[0]) / 2, 2):g},{round((self.a[1] + self.b[1]) / 2, 2):g}"

    def steps(self, cell: float = 1.0) -> Iterator[CellStep]:
        """The steps between cells that it crosses. On tiles, there is one for each edge that it runs along."""
        return steps_crossed((self.a[0] / cell, self.a[1] / cell), (self.b[0] / cell, self.b[1] / cell))


class Layout(Large, frozen=True):
    """What blocks sight on a map. Doors are numbered by their index in `walls`."""

    lattice: Lattice
    walls: tuple[MapWall, ...] = ()
    # Each cell is a tile, each wall is one edge of a tile, and sight runs between the tiles' centres.
    tiled: bool = False
    # For tiles: a string for each row, with a digit in base 36 for each tile. With none, the map is flat.
    heights: tuple[str, ...] = ()
    # Without tiles: outlines, such as woods, that hide what is behind them but not what is in them.
    opaque: tuple[tuple[Place, ...], ...] = ()
    # Without tiles: a gap between two walls that is no wider than this is a flaw in the drawing, and lets no sight by.
    joint: float = 0.0

    def door(self, name: str, *, secret_too: bool = False) -> int:
        """The index of the door of this name. A secret door gets the same refusal as none."""
        index = self._doors_by_name.get(name)
        if index is None or (self.walls[index].secret and not secret_too):
            raise Refusal(FogRefused.no_such_door)
        return index

    @cached_property
    def doors(self) -> dict[int, str]:
        """The name of each, by its index."""
        return {index: wall.name for index, wall in enumerate(self.walls) if wall.kind == "door"}

    @cached_property
    def ends(self) -> Array:
        """A row for each wall: the x and y of one end, then of the other."""
        return np.array([(*wall.a, *wall.b) for wall in self.walls], float).reshape(-1, 4)

    @cached_property
    def levels(self) -> list[list[int]]:
        rows = self.heights or ("0" * self.lattice.columns,) * self.lattice.rows
        return [[int(digit, 36) for digit in row] for row in rows]

    @cached_property
    def opaque_steps(self) -> dict[CellStep, int]:
        """On tiles, the index of the wall or door across each step. A wall wins over a door on the same edge."""
        kinds = ("door", "wall")
        numbered = [(index, wall) for kind in kinds for index, wall in enumerate(self.walls) if wall.kind == kind]
        return {step: index for index, wall in numbered for step in wall.steps()}

    @cached_property
    def _doors_by_name(self) -> dict[str, int]:
        return {name: index for index, name in self.doors.items()}
