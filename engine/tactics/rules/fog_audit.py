"""What fog keeps from a viewer, stated apart from the view for the conformance suite."""

from collections.abc import Container
from itertools import product
from math import dist
from random import Random

from msgspec.structs import replace

from engine.api import DrawWall, Light, Mask, PutLight, Viewer, edit_fog, field_at, share_of, sight_of
from engine.tactics.model.grid import OPEN, ROUGH, Door, Edge, Grid, Tile, centre_of
from engine.tactics.model.state import Battle, Clan, Clash, Unit
from engine.tactics.rules import fog_map, swagger

_CLEARANCE = 2


def vary_unseen(battle: Battle, viewer: Viewer, rng: Random) -> Battle:
    # The seats of the GM's enemies read all that the players read.
    if not battle.fog.on or viewer.gm or any(map(viewer.controls, fog_map.enemy_clans(battle))):
        return battle
    in_view = share_of(fog_map.map_state(battle), viewer).pieces
    battle = _with_other_clashes(_with_other_clans(battle, viewer, in_view, rng), viewer, in_view)
    return _with_edit(_with_other_map(battle, viewer, in_view, rng), viewer, rng)


def _with_other_clans(battle: Battle, viewer: Viewer, in_view: Container[str], rng: Random) -> Battle:
    teams = fog_map.teams_of(battle, viewer)
    known = {seat for team in teams for seat in team.seats} | {unit.clan for unit in battle.units if unit.id in in_view}
    met = {clan for team, clan in battle.met_clans if not teams or team in [each.id for each in teams]}

    def other(clan: Clan) -> Clan:
        if clan.id in known or clan.benched:
            return clan
        if clan.id in fog_map.enemy_clans(battle) and clan.id not in met and not battle.outcome:
            clan = replace(clan, name=f"Others {rng.randint(1000, 9999)}", emblem="skull", blurb="Others")
        # Whether it has any at all decides whether it is asked to bid, which everybody waits for.
        return replace(clan, swagger=clan.swagger and rng.randint(1, swagger.CAP))

    return replace(battle, clans=tuple(map(other, battle.clans)))


def _with_other_clashes(battle: Battle, viewer: Viewer, in_view: Container[str]) -> Battle:
    """As if a unit that is in view had last acted where only the other teams saw it."""
    unit = next((unit for unit in battle.fielded() if unit.id in in_view), None)
    if unit is None:
        return battle
    clash = Clash(0, unit.id, unit.sheet.weapon, (), "done")
    own = [team.id for team in fog_map.teams_of(battle, viewer)] or [fog_map.ONLOOKERS]
    others = {team.id: clash for team in fog_map.teams(battle.clans) if team.id not in own}
    return replace(battle, last_clash=clash, seen_clashes=tuple((dict(battle.seen_clashes) | others).items()))


def _with_edit(battle: Battle, viewer: Viewer, rng: Random) -> Battle:
    """The GM puts a light and a window on remembered ground. Neither changes what anybody sees."""
    state = fog_map.map_state(battle)
    sights = [sight_of(state, team).ground for team in state.players]
    in_line = [field_at(state.layout, state.open_doors, piece.at).mask for piece in state.pieces]
    watched, walls = Mask.union([*sights, *in_line]), {wall.name for wall in state.layout.walls}
    remembered = share_of(state, viewer).known - watched
    tiles = [(x, y) for x, y in remembered.cells() if (x - 1, y) in remembered and Edge(x, y, "west").name not in walls]
    if battle.fog.setting.mode != "sight" or not tiles:
        return battle
    x, y = rng.choice(tiles)
    state = replace(state, fog=edit_fog(state, PutLight(Light(centre_of((x, y)), 0.5))).fog)
    edit = edit_fog(state, DrawWall((x, y), (x, y + 1), "window"))
    assert edit.walls is not None
    return replace(battle, fog=edit.fog, grid=fog_map.with_walls(battle.grid, edit.walls), open_doors=edit.open_doors)


def _with_other_map(battle: Battle, viewer: Viewer, in_view: Container[str], rng: Random) -> Battle:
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
