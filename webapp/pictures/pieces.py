"""Divides known ground into square pieces, whose names depend on nothing that the viewer has not seen."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache
from math import ceil

import numpy as np

from engine.core.content.floor_plans import Backdrop
from engine.core.vision.masks import Array
from engine.core.vision.ui import PictureCut

_MAX_PIECES_A_SIDE = 10
_MIN_CELLS_A_SIDE = 6

Box = tuple[float, float, float, float]
"""Left, top, right and bottom, in the map's own units."""


@dataclass(frozen=True)
class Piece:
    # The part of the piece that the picture lies under.
    box: Box
    # Its first column and row, and which of its cells are known.
    corner: tuple[int, int]
    known: Array


@lru_cache(maxsize=64)
def pieces_of(cut: PictureCut, fight: int) -> dict[str, Piece]:
    """By name. `fight` is the step at which the fight began, since each may have another picture."""
    lattice, under = cut.lattice, cut.backdrop
    side = max(_MIN_CELLS_A_SIDE, ceil(max(lattice.columns, lattice.rows) / _MAX_PIECES_A_SIDE))
    # As floats, since a cut with 1 for 1.0 is equal to this one, and so must give the same names.
    layout = (fight, under.x, under.y, under.width, under.height, lattice.columns, lattice.rows, lattice.cell)
    cells, pieces = cut.known.array(lattice), {}
    for row in range(0, lattice.rows, side):
        for column in range(0, lattice.columns, side):
            known = cells[row : row + side, column : column + side]
            if not known.any():
                continue
            edges = (column, row, column + known.shape[1], row + known.shape[0])
            if box := _over(under, *(edge * lattice.cell for edge in edges)):
                described = np.array((*layout, *box), float).tobytes() + np.packbits(known).tobytes()
                name = f"{column}-{row}-{hashlib.sha256(described).hexdigest()[:12]}"
                pieces[name] = Piece(box, (column, row), known)
    return pieces


def _over(under: Backdrop, left: float, top: float, right: float, bottom: float) -> Box | None:
    left, top = max(left, under.x), max(top, under.y)
    right, bottom = min(right, under.x + under.width), min(bottom, under.y + under.height)
    return (left, top, right, bottom) if left < right and top < bottom else None
