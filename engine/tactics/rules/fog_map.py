"""A battle as the core's fog takes it, and who sees which units."""

from functools import lru_cache

from msgspec.structs import replace

from engine.api import Lattice, Layout, MapPiece, MapState, MapTeam, MapWall, Place, Viewer, sight_of
from engine.tactics.model.grid import Door, Edge, Grid, centre_of
from engine.tactics.model.state import Battle, Clan, Unit

# In tiles, for a clan that explores with no light and no dark sight.
TORCH = 4
# In place of a team's id, for those who see only what all of several players' teams see.
ONLOOKERS = ""


def uses_fog(battle: Battle) -> bool:
    """A battle that does not is spared all of this work."""
    fog = battle.fog
    return bool(fog.on or fog.setting.explores or fog.waiting or battle.grid.barred_doors)


@lru_cache(maxsize=16)
def map_state(battle: Battle) -> MapState:
    torches = _torch_bearers(battle)
    pieces = tuple(
        _piece(unit, team_of(battle, unit.clan), TORCH if unit.id in torches else unit.sheet.light)
        for unit in battle.fielded()
    )
    return MapState(battle.fog, _layout(battle.grid), frozenset(battle.open_doors), teams(battle.clans), pieces)


def with_hidden_eyes(battle: Battle) -> MapState:
    """For the GM's own sides, whose hidden units keep watch."""
    state = map_state(battle)
    enemies = enemy_clans(battle) if battle.lurkers and battle.fog.on else ()
    watchers = [_piece(unit, team_of(battle, unit.clan), 0) for unit in battle.lurkers if unit.clan in enemies]
    return replace(state, pieces=(*state.pieces, *watchers)) if watchers else state


@lru_cache(maxsize=512)
def _piece(unit: Unit, team: str, light: int) -> MapPiece:
    sheet, at = unit.sheet, centre_of(unit.tile)
    return MapPiece(
        unit.id, unit.name, team, at, 0.0, float(sheet.dark_sight), float(light), sheet.group, unit.standing
    )


def _torch_bearers(battle: Battle) -> set[str]:
    if not (battle.fog.setting.explores and battle.fog.setting.dark):
        return set()
    parties = (battle.standing(clan.id) for clan in battle.clans if not clan.gm)
    return {units[0].id for units in parties if units and not any(u.sheet.light or u.sheet.dark_sight for u in units)}


def team_of(battle: Battle, clan_id: str) -> str:
    return str(battle.clan(clan_id).team)


@lru_cache(maxsize=64)
def teams(clans: tuple[Clan, ...]) -> tuple[MapTeam, ...]:
    """A team that is wholly on the bench is left out, so that its players see what onlookers do."""
    found = []
    for team in sorted({clan.team for clan in clans if not clan.benched}):
        members = [clan for clan in clans if clan.team == team]
        is_gms = all(clan.gm for clan in members if not clan.benched)
        found.append(MapTeam(str(team), tuple(clan.id for clan in members if clan.gm or not is_gms), is_gms))
    return tuple(found)


def teams_of(battle: Battle, viewer: Viewer) -> list[MapTeam]:
    """An onlooker counts as one of the players' team, if there is only one."""
    every = teams(battle.clans)
    players = [team for team in every if not team.gm]
    return [team for team in every if any(map(viewer.controls, team.seats))] or players[: len(players) == 1]


def enemy_clans(battle: Battle) -> list[str]:
    """Those of the teams that have no players."""
    return [seat for team in teams(battle.clans) if team.gm for seat in team.seats if not battle.clan(seat).benched]


def may_know(battle: Battle, clan_id: str, unit_id: str) -> bool:
    """Whether a clan's player may know of a unit. The GM always may."""
    if not battle.fog.on:
        return True
    state = map_state(battle)
    team = state.team(team_of(battle, clan_id))
    return team.gm or unit_id in sight_of(state, team).pieces


def seen_by_players(battle: Battle) -> dict[MapTeam, frozenset[str]]:
    state = map_state(battle)
    return {team: sight_of(state, team).pieces for team in state.players}


def is_public(battle: Battle, unit_id: str) -> bool:
    """Whether every players' team sees it. Public counters move only for what such a unit does."""
    return not battle.fog.on or all(unit_id in seen for seen in seen_by_players(battle).values())


@lru_cache(maxsize=24)
def _layout(grid: Grid) -> Layout:
    """The doors come first, and so keep their numbers."""
    walls = (
        *(MapWall(*_ends(door), "door", door.locked, door.secret) for door in grid.doors),
        *(MapWall(*_ends(wall)) for wall in grid.walls),
        *(MapWall(*_ends(window), "window") for window in grid.windows),
    )
    return Layout(Lattice(len(grid.heights[0]), len(grid.heights)), walls, tiled=True, heights=grid.heights)


def _ends(edge: Edge) -> tuple[tuple[float, float], tuple[float, float]]:
    x, y = float(edge.x), float(edge.y)
    return (x, y), (x, y + 1) if edge.side == "west" else (x + 1, y)


def with_walls(grid: Grid, walls: tuple[MapWall, ...]) -> Grid:
    """Each of the walls is one edge of a tile."""
    fixed, doors, windows = _edges(walls)
    return replace(grid, walls=fixed, doors=doors, windows=windows)


@lru_cache(maxsize=64)
def _edges(walls: tuple[MapWall, ...]) -> tuple[tuple[Edge, ...], tuple[Door, ...], tuple[Edge, ...]]:
    fixed, doors, windows = list[Edge](), list[Door](), list[Edge]()
    for wall in walls:
        edge = _edge(wall.a, wall.b)
        if wall.kind == "door":
            doors.append(Door(edge.x, edge.y, edge.side, locked=wall.locked, secret=wall.secret))
        else:
            (fixed if wall.kind == "wall" else windows).append(edge)
    return tuple(fixed), tuple(doors), tuple(windows)


@lru_cache(maxsize=8192)
def _edge(a: Place, b: Place) -> Edge:
    x, y = min(a, b)
    return Edge(int(x), int(y), "west" if a[0] == b[0] else "north")
