"""Clans on the bench: those that the GM has put there, and those that came to a battle with no place for them."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.api import require
from engine.tactics.messages.refusals import BadSetup
from engine.tactics.model.content import MAX_CAMPAIGN_CLANS, MAX_CLANS, MAX_UNITS
from engine.tactics.model.grid import STEPS, Tile, step
from engine.tactics.model.state import Battle, Clan, Unit
from engine.tactics.rules import hiding
from engine.tactics.rules.party import lineup
from engine.tactics.rules.play import Play

SPARE_TILES_IN_ZONE = 2


def bring_in(play: Play, clan: Clan) -> None:
    """At any time, so that its player need not sit out the battle. Other units may stand where its own stood."""
    require(not is_full(play.state), BadSetup.too_many_clans(_max_clans(play.state)))
    lineup.bring_in(play, clan)
    battle = play.state
    units = battle.units_of(clan.id)
    present = len(battle.fielded()) + len(battle.lurkers)
    require(present + len(units) <= MAX_UNITS, BadSetup.too_many_units(MAX_UNITS))
    if not clan.zone:
        _give_zone(play, clan, units)
    play.update_clan(clan.id, benched=False)
    for unit in (unit for unit in units if unit.standing):
        tile = play[unit.id].tile
        if any(other.tile == tile and other.id != unit.id for other in play.state.standing()):
            play.update(unit.id, tile=hiding.free_tile_near(play.state, tile))
    hiding.give_way(play, {unit.tile for unit in play.state.standing()})


def take_out(play: Play, clan: Clan) -> None:
    """Once the battle has begun, this is only to make room for a clan that waits."""
    if play.state.phase != "deploy":
        require(needs_room(play.state), BadSetup.clans_settled)
        for unit in play.state.units_of(clan.id):
            hiding.forget(play, unit)
            play.update(unit.id, channel=None)
        order = tuple(other for other in play.state.order if other != clan.id)
        play.set(order=order, bids=tuple(bid for bid in play.state.bids if bid.clan != clan.id))
    play.update_clan(clan.id, benched=True)


def is_full(battle: Battle) -> bool:
    return sum(not clan.benched for clan in battle.clans) >= _max_clans(battle)


def _max_clans(battle: Battle) -> int:
    return MAX_CAMPAIGN_CLANS if battle.stakes else MAX_CLANS


def needs_room(battle: Battle) -> bool:
    """Whether a clan waits that cannot come in until another leaves."""
    return is_full(battle) and any(clan.benched for clan in battle.clans)


def _give_zone(play: Play, clan: Clan, units: Sequence[Unit]) -> None:
    zone = _new_zone(play.state, clan, len(units) + SPARE_TILES_IN_ZONE)
    require(len(zone) >= max(1, len(units)), BadSetup.no_room_for_zone(clan.name))
    play.update_clan(clan.id, zone=zone)
    for unit, tile in zip(units, zone, strict=False):
        play.update(unit.id, tile=tile, sheet=replace(unit.sheet, start=tile))
    for hidden in (unit for unit in play.state.lurkers if unit.clan == clan.id):
        play.update(hidden.id, tile=hiding.free_tile_near(play.state, zone[-1], hidden=True))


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
            if grid.passable(onward) and onward not in seen and not grid.barred(tile, onward, battle.open_doors):
                seen.add(onward)
                reached.append(onward)
    return tuple(zone)
