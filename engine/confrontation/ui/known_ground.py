"""Under fog the ground is learned bit by bit. It is drawn in patches, so that a move pushes only those that change."""

from collections import defaultdict
from collections.abc import Mapping
from math import ceil

from msgspec.structs import replace

from engine.api import Region, remembered
from engine.confrontation.model.content import Ground, Terrain, Wall
from engine.confrontation.model.geometry import Point

# A patch is at least this many centimetres wide, and there are at most this many to a side.
_LEAST_WIDTH, _MAX_A_SIDE = 30, 8


@remembered
def regions(ground: Ground, open_doors: tuple[int, ...]) -> Mapping[str, Region]:
    across, down = (min(_MAX_A_SIDE, ceil(length / _LEAST_WIDTH)) for length in (ground.width, ground.depth))

    def patch_at(place: Point) -> int:
        column, row = int(place[0] / ground.width * across), int(place[1] / ground.depth * down)
        return min(max(row, 0), down - 1) * across + min(max(column, 0), across - 1)

    walls: dict[int, list[Wall]] = defaultdict(list)
    opened: dict[int, list[int]] = defaultdict(list)
    for index, wall in enumerate(ground.walls):
        patch = patch_at(wall.a)
        if wall.door and index in open_doors:
            opened[patch].append(len(walls[patch]))
        walls[patch].append(wall)
    rows: dict[int, list[Terrain]] = defaultdict(list)
    for piece in ground.terrain:
        rows[patch_at(piece.outline[0]) // across].append(piece)
    # The terrain comes first, so that it lies under every wall.
    patches: dict[str, tuple[object, ...]] = {f"pieces-{row}": (tuple(rows[row]), (), ()) for row in range(down)}
    patches |= {f"walls-{patch}": ((), tuple(walls[patch]), tuple(opened[patch])) for patch in range(across * down)}
    parts = {name: Region("confrontation/patch.html", (name, *value)) for name, value in patches.items()}
    bare = replace(ground, terrain=(), walls=())
    return {"terrain": Region("confrontation/terrain.html", (bare, (), *parts)), **parts}
