"""Clans on the bench: those that the GM has put there, and those that came to a battle with no place for them."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.core.errors import require
from engine.core.game.events import note
from engine.core.game.steps import Step
from engine.core.rules.naming import NAMES
from engine.core.words import numbered
from engine.tactics.model.content import MAX_CLANS, MAX_UNITS, UNPLACED
from engine.tactics.model.grid import IMPASSABLE, STEPS, Tile, step
from engine.tactics.model.state import Battle, Clan, Play
from engine.tactics.rules import hiding
from engine.tactics.rules.deployment import fresh_unit

SPARE_TILES_IN_ZONE = 2


def with_waiting(battle: Battle, previous: Battle, seats: Sequence[str]) -> Step[Battle]:
    """The clans come healed, in the team of the first players' clan. They get a zone if they are brought in."""
    host = next((clan for clan in battle.clans if not clan.gm), battle.clans[0])
    beside = next((unit for unit in battle.units if unit.clan == host.id), battle.units[0])
    clans, units = list(battle.clans), list(battle.units)
    ids = {unit.id for unit in units}
    for old in map(previous.clan, seats):
        name = NAMES.free(old.name, [clan.name for clan in clans])
        clans.append(Clan(old.id, name, host.team, old.tier, (), old.emblem, old.blurb, gm=False, benched=True))
        for unit in (unit for unit in previous.units if unit.clan == old.id):
            ids.add(unit_id := numbered(unit.id, ids) if unit.id in ids else unit.id)
            sheet = replace(unit.sheet, id=unit_id, start=UNPLACED, veiled=unit.veiled)
            units.append(replace(fresh_unit(old.id, beside.facing, sheet), tile=beside.tile))
    events = tuple(note("waiting", "deployment", who=clan.name) for clan in clans[len(battle.clans) :])
    return Step(replace(battle, clans=tuple(clans), units=tuple(units)), events)


def bring_in(play: Play, clan: Clan) -> None:
    """Other units may have been put where its own stood."""
    battle = play.state
    units = [unit for unit in battle.units if unit.clan == clan.id]
    fielded = sum(not other.benched for other in battle.clans)
    require(fielded < MAX_CLANS, f"A battle holds at most {MAX_CLANS} clans. Bench another first.")
    present = len(battle.fielded()) + len(battle.lurkers)
    require(present + len(units) <= MAX_UNITS, f"A battle holds at most {MAX_UNITS} units.")
    if not clan.zone:
        zone = _new_zone(battle, clan, len(units) + SPARE_TILES_IN_ZONE)
        require(len(zone) >= max(1, len(units)), f"There is no room for {clan.name} near the other clans’ zones.")
        play.update_clan(clan.id, zone=zone)
        for unit, tile in zip(units, zone, strict=False):
            play.update(unit.id, tile=tile, sheet=replace(unit.sheet, start=tile))
    play.update_clan(clan.id, benched=False)
    for unit in (unit for unit in units if unit.standing):
        tile = play[unit.id].tile
        if any(other.tile == tile and other.id != unit.id for other in play.state.standing()):
            play.update(unit.id, tile=hiding.free_tile_near(play.state, tile))


def _new_zone(battle: Battle, clan: Clan, size: int) -> tuple[Tile, ...]:
    """The free tiles that are the fewest steps from its team's zones, or from any clan's if it has no ally."""
    grid, fielded = battle.grid, [other for other in battle.clans if not other.benched]
    allies = [other for other in fielded if other.team == clan.team] or fielded
    taken = {tile for other in fielded for tile in other.zone} | {unit.tile for unit in battle.standing()}
    reached = [tile for ally in allies for tile in ally.zone]
    seen, zone = set(reached), list[Tile]()
    for tile in reached:
        if tile not in taken:
            zone.append(tile)
        if len(zone) == size:
            break
        for onward in (step(tile, by) for by in STEPS.values()):
            passable = onward in grid and grid.kind(onward) != IMPASSABLE
            if passable and onward not in seen and not grid.barred(tile, onward, battle.open_doors):
                seen.add(onward)
                reached.append(onward)
    return tuple(zone)
