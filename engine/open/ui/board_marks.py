"""Areas and text, as the board draws them."""

from math import atan2, degrees, dist

from engine.api import Region, Words, remembered
from engine.open.model.ground import Grid
from engine.open.model.marks import Mark
from engine.open.rules import grid as grids


@remembered
def region(marks: tuple[Mark, ...], grid: Grid) -> Region:
    """Text lies over the areas, and a small area over a large one."""
    in_order = sorted(marks, key=lambda mark: -dist(mark.at, mark.to))
    return Region("open/board/marks.html", {"cell": grid.size, "marks": [_drawn(mark, grid) for mark in in_order]})


def size_of(mark: Mark, grid: Grid) -> Words:
    """An area is a true shape, so it is measured straight, however the grid counts diagonals."""
    return grids.in_words(grid, dist(mark.at, mark.to) / grid.size)


def _drawn(mark: Mark, grid: Grid) -> dict[str, object]:
    return {
        "id": mark.id,
        "mark": mark,
        "cells": round(dist(mark.at, mark.to) / grid.size, 3),
        "angle": round(degrees(atan2(mark.to[1] - mark.at[1], mark.to[0] - mark.at[0])), 1),
        "size": size_of(mark, grid),
    }
