"""Ground is known by cells. A lattice divides a map into cells, and a mask is a set of them."""

import base64
import zlib
from collections.abc import Iterable, Iterator
from functools import cached_property, lru_cache
from math import ceil
from typing import Any

import numpy as np
from numpy.typing import NDArray

from engine.core.content.floors import Cell
from engine.core.data import Data
from engine.core.game.ui import Place

Array = NDArray[Any]

_MAX_CELLS_A_SIDE = 400
_BLOCK = 16
_BLOCK_DIGITS = _BLOCK * _BLOCK // 4
_EMPTY_BLOCK = "0" * _BLOCK_DIGITS


class Mask(Data, frozen=True, dict=True):
    """A set of cells, with `|`, `&`, `-` and `in`. `Mask()` is the empty one of every lattice."""

    columns: int = 0
    rows: int = 0
    # Squares of 16 by 16 cells in hexadecimal, so that a step's patch holds only the squares that changed.
    blocks: tuple[str, ...] = ()

    @staticmethod
    def of(cells: Array) -> "Mask":
        """From an array of truth values, by row and then column."""
        rows, columns = cells.shape
        down, across = _blocks_in(rows), _blocks_in(columns)
        padded = np.zeros((down * _BLOCK, across * _BLOCK), bool)
        padded[:rows, :columns] = cells
        by_block = np.packbits(padded, bitorder="little").view(np.uint16).reshape(down, _BLOCK, across).swapaxes(1, 2)
        return _from_bits(columns, rows, int.from_bytes(by_block.tobytes(), "little"))

    @staticmethod
    def union(masks: Iterable["Mask"]) -> "Mask":
        bits, columns, rows = 0, 0, 0
        for mask in filter(None, masks):
            bits, columns, rows = bits | mask._bits, mask.columns, mask.rows
        return _from_bits(columns, rows, bits)

    def __bool__(self) -> bool:
        return bool(self.blocks)

    def __len__(self) -> int:
        return self._bits.bit_count()

    def __or__(self, other: "Mask") -> "Mask":
        return self._with(self._bits | other._bits) if self else other

    def __and__(self, other: "Mask") -> "Mask":
        return self._with(self._bits & other._bits)

    def __sub__(self, other: "Mask") -> "Mask":
        return self._with(self._bits & ~other._bits)

    def __contains__(self, cell: Cell) -> bool:
        x, y = cell
        if not (0 <= x < self.columns and 0 <= y < self.rows):
            return False
        block = y // _BLOCK * _blocks_in(self.columns) + x // _BLOCK
        bit = (block * _BLOCK + y % _BLOCK) * _BLOCK + x % _BLOCK
        return bool(self._bytes[bit // 8] >> bit % 8 & 1)

    def array(self, lattice: "Lattice") -> Array:
        """Truth values, by row and then column."""
        if not self:
            return lattice.blank()
        down, across = _blocks_in(self.rows), _blocks_in(self.columns)
        by_row = np.frombuffer(self._bytes, np.uint16).reshape(down, across, _BLOCK).swapaxes(1, 2)
        cells = np.unpackbits(np.frombuffer(by_row.tobytes(), np.uint8), bitorder="little")
        return cells.view(bool).reshape(down * _BLOCK, -1)[: self.rows, : self.columns]

    def runs(self) -> Iterator[tuple[int, int, int]]:
        """Each unbroken stretch of a row: the row, its first column, and the column after its last."""
        cells = self.array(Lattice(self.columns, self.rows))
        padded = np.zeros((self.rows, self.columns + 2), bool)
        padded[:, 1:-1] = cells
        rows, columns = np.divmod(np.flatnonzero(padded[:, 1:] != padded[:, :-1]), self.columns + 1)
        return zip(rows[::2].tolist(), columns[::2].tolist(), columns[1::2].tolist(), strict=True)

    def cells(self) -> list[Cell]:
        return [(x, y) for y, first, after in self.runs() for x in range(first, after)]

    @cached_property
    def packed(self) -> str:
        """For a script: a bit for each cell, row after row and highest bit first, deflated and in base64."""
        bits = np.packbits(self.array(Lattice(self.columns, self.rows))).tobytes()
        return base64.b64encode(zlib.compress(bits)).decode() if self else ""

    @cached_property
    def _bytes(self) -> bytes:
        return bytes.fromhex("".join([block or _EMPTY_BLOCK for block in self.blocks]))

    @cached_property
    def _bits(self) -> int:
        return int.from_bytes(self._bytes, "little")

    def _with(self, bits: int) -> "Mask":
        return self if bits == self._bits else _from_bits(self.columns, self.rows, bits)


def _blocks_in(cells: int) -> int:
    return -(-cells // _BLOCK)


def _from_bits(columns: int, rows: int, bits: int) -> Mask:
    if not bits:
        return Mask()
    size = _BLOCK_DIGITS // 2
    data = bits.to_bytes(_blocks_in(columns) * _blocks_in(rows) * size, "little")
    mask = Mask(columns, rows, tuple(data.hex(",", size).replace(_EMPTY_BLOCK, "").split(",")))
    vars(mask).update(_bits=bits, _bytes=data)
    return mask


class Lattice(Data, frozen=True):
    """Square cells over a map, from its top left corner. A shape holds the cells whose centres are in it."""

    columns: int
    rows: int
    # The side of a cell, in the map's own units.
    cell: float = 1.0

    @staticmethod
    def over(width: float, height: float, finest: float = 1.0) -> "Lattice":
        """Its cells are larger than `finest` only on a huge map."""
        cell = max(finest, max(width, height) / _MAX_CELLS_A_SIDE)
        return Lattice(ceil(round(width / cell, 6)), ceil(round(height / cell, 6)), cell)

    def cell_at(self, place: Place) -> Cell:
        """The nearest, for a place off the map."""
        x, y = int(place[0] / self.cell), int(place[1] / self.cell)
        return min(max(x, 0), self.columns - 1), min(max(y, 0), self.rows - 1)

    def centre(self, cell: Cell) -> Place:
        return (cell[0] + 0.5) * self.cell, (cell[1] + 0.5) * self.cell

    def blank(self) -> Array:
        return np.zeros((self.rows, self.columns), bool)

    def everything(self) -> Mask:
        return _everything(self)

    def mask(self, cells: Iterable[Cell]) -> Mask:
        chosen = self.blank()
        for x, y in cells:
            chosen[y, x] = True
        return Mask.of(chosen)

    def window(self, low: Place, high: Place) -> tuple[tuple[slice, slice], Array, Array]:
        """The part of an array that holds a box, with the x of its columns' centres and the y of its rows'."""
        (left, top), (right, bottom) = self.cell_at(low), self.cell_at(high)
        xs = (np.arange(left, right + 1) + 0.5) * self.cell
        ys = (np.arange(top, bottom + 1) + 0.5) * self.cell
        return (slice(top, bottom + 1), slice(left, right + 1)), xs[None, :], ys[:, None]

    def rectangle(self, a: Place, b: Place) -> Mask:
        """Every cell from the one at a corner to the one at the opposite corner."""
        chosen = self.blank()
        part, _, _ = self.window((min(a[0], b[0]), min(a[1], b[1])), (max(a[0], b[0]), max(a[1], b[1])))
        chosen[part] = True
        return Mask.of(chosen)

    def stroke(self, places: tuple[Place, ...], radius: float) -> Mask:
        """Within `radius` of a line through these places. One place gives a disc."""
        chosen = self.blank()
        for (x, y), (end_x, end_y) in zip(places, places[1:] or places, strict=False):
            low, high = (
                (min(x, end_x) - radius, min(y, end_y) - radius),
                (max(x, end_x) + radius, max(y, end_y) + radius),
            )
            part, xs, ys = self.window(low, high)
            chosen[part] |= squared_distance(xs - x, ys - y, end_x - x, end_y - y) <= radius**2 + 1e-9
        return Mask.of(chosen)


@lru_cache(maxsize=16)
def _everything(lattice: Lattice) -> Mask:
    return Mask.of(~lattice.blank())


def squared_distance(x: Any, y: Any, run_x: Any, run_y: Any) -> Array:
    """From points to segments that start at the origin."""
    along = np.clip((x * run_x + y * run_y) / (run_x**2 + run_y**2 + 1e-18), 0, 1)
    return np.asarray((x - along * run_x) ** 2 + (y - along * run_y) ** 2)


def spread(starts: Array, stops: Array) -> tuple[Array, Array]:
    """Every whole number in each of these ranges: the index of its range, and the number."""
    counts = np.maximum(stops - starts, 0)
    owners = np.repeat(np.arange(len(counts)), counts)
    return owners, np.arange(len(owners)) + np.repeat(starts - np.cumsum(counts) + counts, counts)
