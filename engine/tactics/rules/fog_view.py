"""Takes out of a view whatever fog keeps from its viewer."""

from functools import lru_cache

from msgspec.structs import replace

from engine.api import Fog, MapWall, Share, Viewer, share_of, sight_of
from engine.tactics.model.content import UNPLACED
from engine.tactics.model.grid import UNKNOWN, Grid, Tile, centre_of
from engine.tactics.model.state import Battle, Clan, TeamSight, Unit
from engine.tactics.rules import fog_map, last_clash, unseen_clans


def through_fog(known: Battle, battle: Battle, viewer: Viewer) -> Battle:
    """`known` is the view's battle as it would be with no fog."""
    is_the_enemy = not viewer.gm and any(map(viewer.controls, fog_map.enemy_clans(battle)))
    share = share_of(fog_map.with_hidden_eyes(battle) if is_the_enemy else fog_map.map_state(battle), viewer)
    known = replace(known, share=share, fog=_groups(battle, viewer))
    if share.whole:
        return replace(known, sights=_sights(battle)) if share.mode == "sight" else known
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
    return _without_names(_without_unseen(known, share, viewer), battle, viewer) if share.hides else known


def _sights(battle: Battle) -> tuple[TeamSight, ...]:
    found = []
    for team in fog_map.teams(battle.clans):
        sight = sight_of(fog_map.with_hidden_eyes(battle) if team.gm else fog_map.map_state(battle), team)
        found.append(TeamSight(int(team.id), sight.ground, tuple(sorted(sight.pieces))))
    return tuple(found)


def _without_names(known: Battle, battle: Battle, viewer: Viewer) -> Battle:
    teams = fog_map.teams_of(battle, viewer) or fog_map.teams(battle.clans)
    unmet = set[str]().union(*(unseen_clans.unmet(battle, team) for team in teams))
    clans = tuple(unseen_clans.nameless(clan) if clan.id in unmet else clan for clan in known.clans)
    return replace(known, clans=clans)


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
    own = {seat for team in fog_map.teams_of(known, viewer) for seat in team.seats}
    seen = set(share.pieces)
    turn = known.turn if known.turn and known.turn.unit in seen else None
    if turn and known.unit(turn.unit).clan not in own:
        turn = replace(turn, strides=(), walked=0, committed=True)
    units = (unit for unit in known.units if unit.id in seen or (unit.clan in own and known.clan(unit.clan).benched))
    in_view = own | {unit.clan for unit in known.units if unit.id in seen}

    def as_seen(clan: Clan) -> Clan:
        return clan if clan.id in own else replace(clan, zone=(), swagger=clan.swagger if clan.id in in_view else 0)

    return replace(
        known,
        clans=tuple(map(as_seen, known.clans)),
        unseen_clans=tuple(clan.id for clan in known.clans if clan.id not in in_view),
        units=tuple(_unit(unit, known, share, unit.clan in own) for unit in units),
        hold=known.hold and replace(known.hold, tiles=_known_tiles(share, known.hold.tiles)),
        turn=turn,
        clash=last_clash.part_of(known.clash, seen, share.known),
        last_clash=last_clash.part_of(known.last_clash, seen, share.known),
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
