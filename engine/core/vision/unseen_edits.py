"""Remembered ground stays as it was last seen. A team's memory holds the GM's edits that it has yet to see."""

from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from engine.core.content.floor_plans import Light
from engine.core.vision.known_walls import cells_beside
from engine.core.vision.layout import Layout, MapWall
from engine.core.vision.masks import Lattice, Mask
from engine.core.vision.state import Fog, MapState, UnseenEdit

# For each team. Beyond this, the oldest show.
_MAX_EDITS = 1000


def with_walls_edited(state: MapState, walls: tuple[MapWall, ...]) -> Fog:
    """`walls` are all of them afterwards. Without tiles, a wall and the parts that it was cut into show together."""
    old, new = set(state.layout.walls), set(walls)
    removed, added = set(map(_unlocked, old - new)), set(map(_unlocked, new - old))
    by_place = defaultdict(list)
    for wall in _in_order(added ^ removed):
        by_place[wall.name if state.layout.tiled else ""].append(wall)
    groups = map(set, by_place.values())
    return _with_edits(state, [UnseenEdit(_in_order(group & added), _in_order(group & removed)) for group in groups])


def with_lights_edited(state: MapState, lights: tuple[Light, ...]) -> Fog:
    """`lights` are all of them afterwards."""
    old = state.fog.setting.lights
    edits = [UnseenEdit(lights_removed=(light,)) for light in old if light not in lights]
    edits += [UnseenEdit(lights_added=(light,)) for light in lights if light not in old]
    fog = _with_edits(state, edits)
    return replace(fog, setting=replace(fog.setting, lights=lights))


def still_unseen(edits: Iterable[UnseenEdit], lattice: Lattice, seen: Mask) -> tuple[UnseenEdit, ...]:
    return tuple(edit for edit in edits if not _is_on(edit, lattice, seen))


@lru_cache(maxsize=16)
def layout_before(layout: Layout, edits: tuple[UnseenEdit, ...]) -> Layout:
    added = {wall for edit in edits for wall in edit.added}
    removed = {wall for edit in edits for wall in edit.removed}
    if not (added or removed):
        return layout
    kept = (wall for wall in layout.walls if _unlocked(wall) not in added)
    return replace(layout, walls=(*kept, *_in_order(removed)))


def lights_before(lights: tuple[Light, ...], edits: tuple[UnseenEdit, ...]) -> tuple[Light, ...]:
    if not edits:
        return lights
    added = {light for edit in edits for light in edit.lights_added}
    removed = dict.fromkeys(light for edit in edits for light in edit.lights_removed)
    return (*(light for light in lights if light not in added), *removed)


def _with_edits(state: MapState, edits: list[UnseenEdit]) -> Fog:
    """Edits to ground that a team does not know need no record. The next look drops those that are in sight."""
    fog, lattice = state.fog, state.layout.lattice
    if fog.setting.mode != "sight":
        return fog
    players, memories = {team.id for team in state.players}, []
    for memory in fog.teams:
        known, unseen = memory.ground | fog.uncovered, list(memory.unseen_edits)
        for edit in edits if memory.team in players else ():
            merged = edit
            for earlier in [each for each in unseen if _is_altered_by(each, edit)]:
                unseen.remove(earlier)
                merged = _together(earlier, merged)
            if _is_on(merged, lattice, known):
                unseen.append(merged)
        memories.append(replace(memory, unseen_edits=tuple(unseen[-_MAX_EDITS:])))
    return replace(fog, teams=tuple(memories))


def _is_altered_by(earlier: UnseenEdit, later: UnseenEdit) -> bool:
    return not _parts(earlier).isdisjoint(_parts(later))


@lru_cache(maxsize=2 * _MAX_EDITS)
def _parts(edit: UnseenEdit) -> frozenset[MapWall | Light]:
    return frozenset((*edit.added, *edit.removed, *edit.lights_added, *edit.lights_removed))


def _together(earlier: UnseenEdit, later: UnseenEdit) -> UnseenEdit:
    """What one added and the other removed cancels out. An edit has at most one light, so nothing is left of that."""
    added, removed = {*earlier.added, *later.added}, {*earlier.removed, *later.removed}
    return UnseenEdit(_in_order(added - removed), _in_order(removed - added))


def _is_on(edit: UnseenEdit, lattice: Lattice, ground: Mask) -> bool:
    if any(lattice.cell_at(light.at) in ground for light in (*edit.lights_added, *edit.lights_removed)):
        return True
    return any(cell in ground for wall in (*edit.added, *edit.removed) for cell in cells_beside(lattice, wall))


def _unlocked(wall: MapWall) -> MapWall:
    """A team remembers locks apart, as it tries them."""
    return replace(wall, locked=False) if wall.locked else wall


def _in_order(walls: Iterable[MapWall]) -> tuple[MapWall, ...]:
    return tuple(sorted(walls, key=lambda wall: (wall.a, wall.b, wall.kind, wall.secret)))
