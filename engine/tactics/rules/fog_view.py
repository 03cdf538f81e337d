"""Takes out of a view whatever fog keeps from its viewer."""

from functools import lru_cache

from msgspec.structs import replace

from engine.api import Fog, MapWall, Share, Viewer, share_of
from engine.tactics.model.content import UNPLACED
from engine.tactics.model.grid import UNKNOWN, Grid, Tile, centre_of
from engine.tactics.model.state import Battle, Clash, Unit
from engine.tactics.rules import fog_map


def through_fog(known: Battle, battle: Battle, viewer: Viewer) -> Battle:
    """`known` is the view's battle as it would be with no fog."""
    share = share_of(fog_map.map_state(battle), viewer)
    known = replace(known, share=share, fog=_groups(battle, viewer))
    if share.whole:
        return known
    grid = battle.grid
    ground = Grid(
        share.rows(grid.heights, "0"),
        share.rows(grid.kinds, UNKNOWN),
        backdrop=share.backdrop(grid.backdrop),
        overhead=grid.overhead,
        name=grid.name,
        underground=grid.underground,
    )
    known = replace(known, grid=_with_walls(ground, share.walls), open_doors=share.open_doors)
    return _without_unseen(known, share, viewer) if share.hides else known


@lru_cache(maxsize=64)
def _with_walls(ground: Grid, walls: tuple[MapWall, ...]) -> Grid:
    """The same object for as long as nothing is learned, with all that it has worked out."""
    return fog_map.with_walls(ground, walls)


def _groups(battle: Battle, viewer: Viewer) -> Fog:
    """Whoever plays the GM's enemies must know which of them wait."""
    if not any(map(viewer.controls, fog_map.enemy_clans(battle))):
        return Fog()
    return Fog(waiting=battle.fog.waiting, sighted=battle.fog.sighted, passed=battle.fog.passed)


def _without_unseen(known: Battle, share: Share, viewer: Viewer) -> Battle:
    teams = fog_map.teams(known.clans)
    players = [team for team in teams if not team.gm]
    own_teams = [team for team in teams if any(map(viewer.controls, team.seats))] or players[: len(players) == 1]
    own = {seat for team in own_teams for seat in team.seats}
    seen = set(share.pieces)
    turn = known.turn if known.turn and known.turn.unit in seen else None
    if turn and known.unit(turn.unit).clan not in own:
        turn = replace(turn, strides=(), walked=0, committed=True)
    units = (unit for unit in known.units if unit.id in seen or (unit.clan in own and known.clan(unit.clan).benched))
    return replace(
        known,
        clans=tuple(clan if clan.id in own else replace(clan, zone=()) for clan in known.clans),
        units=tuple(_unit(unit, known, share, unit.clan in own) for unit in units),
        hold=known.hold and replace(known.hold, tiles=_known_tiles(share, known.hold.tiles)),
        turn=turn,
        clash=_clash(known.clash, share),
        last_clash=_clash(known.last_clash, share),
        taken_back=tuple(unit for unit in known.taken_back if unit in seen),
    )


def _known_tiles(share: Share, tiles: tuple[Tile, ...]) -> tuple[Tile, ...]:
    return tuple(tile for tile in tiles if tile in share.known)


def _unit(unit: Unit, known: Battle, share: Share, own: bool) -> Unit:
    if unit.channel:
        target = unit.channel.target
        aimed_at = known.find(target)
        in_view = target in share.pieces if aimed_at else own or known.grid.tile(target) in share.known
        unit = unit if in_view else replace(unit, channel=replace(unit.channel, target=""))
    if own:
        return unit
    seen_steps = len(share.trail([centre_of(tile) for tile in unit.path]))
    sheet = replace(unit.sheet, start=UNPLACED, group="")
    return replace(unit, sheet=sheet, path=unit.path[len(unit.path) - seen_steps :])


def _clash(clash: Clash | None, share: Share) -> Clash | None:
    if clash is None or clash.user not in share.pieces:
        return None
    shots = tuple(shot for shot in clash.shots if shot.target in share.pieces)
    faces = clash.faces if any(shot.hit for shot in shots) else ()
    return replace(clash, shots=shots, faces=faces, area=_known_tiles(share, clash.area))
