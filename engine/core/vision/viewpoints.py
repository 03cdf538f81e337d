"""Keeps the field of each viewpoint, so that a move works out only the mover's."""

from functools import lru_cache

from cachetools import LRUCache

from engine.core.game.ui import Place
from engine.core.vision.fields import Box, Field
from engine.core.vision.free_sight import free_field
from engine.core.vision.layout import Layout, MapWall
from engine.core.vision.tile_sight import tile_field

# More than the most pieces and lights that a map can have together.
_KEPT = 600


@lru_cache(maxsize=24)
def _kept(layout: Layout) -> LRUCache[Place, tuple[frozenset[int], Field]]:
    return LRUCache(_KEPT)


@lru_cache(maxsize=1024)
def field_at(layout: Layout, open_doors: frozenset[int], at: Place) -> Field:
    """What can be seen from a place: its `mask`, the part `within` a distance, and whether it `sees` a base."""
    kept = _kept(layout)
    were_open, field = kept.get(at, (open_doors, None))
    if not field or any(_meets(layout.walls[door], field.bounds) for door in were_open ^ open_doors):
        field = (tile_field if layout.tiled else free_field)(layout, open_doors, at)
    kept[at] = open_doors, field
    return field


def _meets(door: MapWall, box: Box) -> bool:
    (left, right), (top, bottom) = sorted((door.a[0], door.b[0])), sorted((door.a[1], door.b[1]))
    return left <= box[2] and box[0] <= right and top <= box[3] and box[1] <= bottom
