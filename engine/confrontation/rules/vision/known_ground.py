"""The ground as far as a viewer knows it."""

from functools import lru_cache

import shapely
from msgspec.structs import replace

from engine.api import Lattice, Mask, Share, Viewer, field_at, long_call, share_of, with_memory
from engine.confrontation.model.armies import Army
from engine.confrontation.model.content import Ground, Outline, Terrain
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.space.ground import polygon
from engine.confrontation.rules.vision import maps, unseen


def of(ground: Ground, share: Share) -> Ground:
    if share.whole:
        return ground
    terrain = _terrain(ground, share.lattice, share.known) if share.hides else ground.terrain
    bare = Ground(ground.width, ground.depth, terrain, (), share.backdrop(ground.backdrop), ground.name)
    return _walled(bare, share.walls)


def as_seen_by(battle: Battle, army_id: str) -> Battle:
    """With only the ground and the figures that an army knows, for a move that no player plans."""
    share, out_of_sight = share_of(maps.map_state(battle), Viewer((army_id,))), unseen.by_army(battle, army_id)
    figures = tuple(figure for figure in battle.figures if figure.id not in out_of_sight)
    return replace(battle, ground=of(battle.ground, share), open_doors=share.open_doors, figures=figures)


# The caches of paths are keyed on the ground, and a step that shows no new wall keeps them.
_walled = lru_cache(maxsize=32)(maps.with_walls)


@lru_cache(maxsize=32)
def _terrain(ground: Ground, lattice: Lattice, known: Mask) -> tuple[Terrain, ...]:
    parts = (part for piece in ground.terrain for part in _parts(piece, lattice, known & cells(lattice, piece.outline)))
    return tuple(sorted(parts, key=lambda part: (part.outline, part.name)))


@lru_cache(maxsize=1024)
def cells(lattice: Lattice, outline: Outline) -> Mask:
    """Those whose centres are within half a cell of the shape."""
    shape, chosen = polygon(outline).buffer(lattice.cell / 2, quad_segs=2), lattice.blank()
    if not shape.is_empty:
        left, top, right, bottom = shape.bounds
        part, xs, ys = lattice.window((left, top), (right, bottom))
        chosen[part] = shapely.intersects_xy(shape, xs, ys)
    return Mask.of(chosen)


@lru_cache(maxsize=1024)
@long_call
def _parts(piece: Terrain, lattice: Lattice, known: Mask) -> tuple[Terrain, ...]:
    """Cut one cell past what is known, so that the far side of a rock is its own edge."""
    if not known:
        return ()
    cell = lattice.cell
    boxes = [
        shapely.box((first - 1) * cell, (row - 1) * cell, (after + 1) * cell, (row + 2) * cell)
        for row, first, after in known.runs()
    ]
    shape, window = polygon(piece.outline), shapely.union_all(boxes)
    if window.covers(shape):
        return (piece,)
    cut = shapely.get_parts(shapely.normalize(shape.intersection(window).simplify(0.01)))
    rings = (part.exterior.coords[:-1] for part in cut if isinstance(part, shapely.Polygon) and not part.is_empty)
    return tuple(replace(piece, outline=tuple((round(x, 2), round(y, 2)) for x, y in ring)) for ring in rings)


def with_zone_known(battle: Battle, army: Army) -> Battle:
    """An army knows the ground on which it deploys. Explorers know only the part in line with where they start."""
    fog, layout = battle.fog, maps.layout_of(battle.ground)
    if not (fog.on and army.zone) or army.id == battle.defender:
        return battle
    zone = cells(layout.lattice, army.zone)
    if battle.defender:
        starts = {each.card: each.at for each in battle.figures if each.army == army.id and each.fate == "placing"}
        zone &= Mask.union(field_at(layout, frozenset(battle.open_doors), at).mask for at in starts.values())
    if fog.setting.mode == "sight":
        memory = fog.memory(army.id)
        fog = with_memory(fog, replace(memory, ground=memory.ground | zone))
    elif battle.defender:
        fog = replace(fog, uncovered=fog.uncovered | zone)
    return replace(battle, fog=fog)


@lru_cache(maxsize=16)
def box_round(lattice: Lattice, known: Mask) -> Outline:
    """What explorers are shown in place of their zone, whose outline may follow walls that they have not seen."""
    runs = list(known.runs()) or [(0, 0, 1)]
    left, right = min(run[1] for run in runs) * lattice.cell, max(run[2] for run in runs) * lattice.cell
    top, bottom = runs[0][0] * lattice.cell, (runs[-1][0] + 1) * lattice.cell
    return (left, top), (right, top), (right, bottom), (left, bottom)
