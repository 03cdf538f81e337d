"""What fog keeps from a viewer, stated apart from the view for the conformance suite."""

from itertools import product
from math import dist
from random import Random

from msgspec.structs import replace

from engine.api import Light, Viewer, field_at, share_of
from engine.tactics.model.grid import OPEN, ROUGH, Door, Edge, Grid, Tile, centre_of
from engine.tactics.model.state import Battle, Unit
from engine.tactics.rules import fog_map

_CLEARANCE = 2


def vary_unseen(battle: Battle, viewer: Viewer, rng: Random) -> Battle:
    # The seats of the GM's enemies read all that the players read.
    if not battle.fog.on or viewer.gm or any(map(viewer.controls, fog_map.enemy_clans(battle))):
        return battle
    in_view = share_of(fog_map.map_state(battle), viewer).pieces

    def other_unit(unit: Unit) -> Unit:
        if unit.id in in_view or unit.clan in viewer.seats or battle.clan(unit.clan).benched:
            return unit
        sheet = replace(unit.sheet, name=f"Another {rng.randint(1000, 9999)}", role="Another", start=(0, 0))
        return replace(unit, sheet=sheet, facing=rng.choice(("north", "south")))

    units = tuple(map(other_unit, battle.units))
    remote = _remote_tiles(battle, viewer)
    if not remote:
        return replace(battle, units=units)
    tile = rng.choice(remote)
    model = next((unit for unit in units if unit.id not in in_view and unit.standing), None)
    if model and not battle.occupant(tile) and not battle.clan(model.clan).benched:
        units = (replace(model, id="one-more", tile=tile, sheet=replace(model.sheet, light=0), channel=None), *units)
    setting = replace(battle.fog.setting, lights=(Light(centre_of(tile), 0.5), *battle.fog.setting.lights))
    return replace(
        battle,
        units=units,
        grid=_other_ground(battle.grid, remote, tile),
        open_doors=tuple(door + 1 for door in battle.open_doors),
        fog=replace(battle.fog, setting=setting),
    )


def _remote_tiles(battle: Battle, viewer: Viewer) -> list[Tile]:
    """Well away from known ground, from the players' lines of sight and from every light."""
    state = fog_map.map_state(battle)
    near = share_of(state, viewer).known
    for piece in state.pieces:
        if not state.team(piece.team).gm:
            near |= field_at(state.layout, state.open_doors, piece.at).mask
    lights = [(light.at, light.range) for light in battle.fog.setting.lights]
    lights += [(piece.at, piece.light) for piece in state.pieces if piece.light]
    around = list(product(range(-_CLEARANCE, _CLEARANCE + 1), repeat=2))
    return [
        (x, y)
        for x, y in battle.grid.passable_tiles()
        if x and y
        and not any((x + dx, y + dy) in near for dx, dy in around)
        and all(dist(at, centre_of((x, y))) > reach + 1 for at, reach in lights)
    ]  # fmt: skip


def _other_ground(grid: Grid, remote: list[Tile], chosen: Tile) -> Grid:
    """Its new door comes first, so that every other door has another number."""
    kinds = [list(row) for row in grid.kinds]
    for x, y in remote:
        kinds[y][x] = ROUGH if kinds[y][x] == OPEN else OPEN
    return replace(
        grid,
        kinds=tuple(map("".join, kinds)),
        walls=(Edge(*chosen, "north"), *grid.walls),
        doors=(Door(*chosen, "west", locked=True), *grid.doors),
    )
