"""Map makers leave walls just short of each other. Short extra segments close those gaps."""

from functools import lru_cache

import numpy as np
import shapely

from engine.core.vision.layout import Layout
from engine.core.vision.masks import Array

# Nothing else can run during a call into Shapely, so each is kept short.
_AT_ONCE = 200
# Only a scribble has this many walls near each other's ends.
_MAX_PAIRS = 200_000
_TOUCHING = 1e-9


@lru_cache(maxsize=32)
def joints(layout: Layout) -> Array:
    """From each loose end to each wall within `layout.joint` of it, in rows like those of `layout.ends`."""
    found = [np.zeros((0, 4))]
    ends = layout.ends[(layout.ends[:, :2] != layout.ends[:, 2:]).any(axis=1)]
    if not (layout.joint and len(ends)):
        return found[0]
    batches = (ends[start : start + _AT_ONCE].reshape(-1, 2, 2) for start in range(0, len(ends), _AT_ONCE))
    lines = np.concatenate([shapely.linestrings(batch) for batch in batches])
    tree = shapely.STRtree(lines)
    places, counts = np.unique(ends.reshape(-1, 2) @ np.array([1, 1j]), return_counts=True)
    loose, pairs = places[counts == 1], 0
    for start in range(0, len(loose), _AT_ONCE):
        batch = loose[start : start + _AT_ONCE]
        points = np.asarray(shapely.points(batch.real, batch.imag))
        near_points, near_lines = tree.query(points, "dwithin", layout.joint)
        pairs += len(near_points)
        if pairs > _MAX_PAIRS:
            break
        gaps = shapely.get_coordinates(shapely.shortest_line(points[near_points], lines[near_lines])).reshape(-1, 4)
        found.append(gaps[abs(gaps[:, :2] - gaps[:, 2:]).sum(axis=1) > _TOUCHING])
    return np.concatenate(found)
