"""Before the first round: placing units in their zones, and readying abilities and items."""

from collections import Counter
from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import repeat

from msgspec.structs import replace

from engine.api import Fog, Late, event, numbered, require
from engine.tactics.data import classes
from engine.tactics.messages.refusals import BadSetup, Refused
from engine.tactics.model.commands import Deployed, Place, Ready
from engine.tactics.model.content import (
    AS_WRITTEN,
    MAX_READIED_ABILITIES,
    MAX_READIED_ITEMS,
    MAX_UNITS,
    PARTY_TIER,
    UNPLACED,
    Roster,
    Scenario,
    Sheet,
    Technique,
)
from engine.tactics.model.events import ClanDeployed
from engine.tactics.model.grid import Facing, Tile
from engine.tactics.model.numbers import Numbers
from engine.tactics.model.options import Options
from engine.tactics.model.state import Battle, Clan, Unit
from engine.tactics.rules import hiding, unseen_clans
from engine.tactics.rules.play import Play
from engine.tactics.rules.targeting import aimed_tile

_USUAL_NUMBERS = Numbers()


def lay_out(scenario: Scenario, options: Options, numbers: Numbers = _USUAL_NUMBERS, party_tier: int = 0) -> Battle:
    """Everyone starts on a sensible tile, so that a Tactician in a hurry needs one click."""
    party_tier = party_tier or max((roster.tier for roster in scenario.clans if not roster.gm), default=1)
    rosters = [_scaled(roster, numbers, party_tier) for roster in _with_stand_ins(scenario.clans, numbers)]
    units, grid = _starting_units(rosters), scenario.grid
    return Battle(
        title=scenario.title,
        blurb=scenario.blurb,
        options=options,
        grid=replace(grid, fog=None) if grid.fog else grid,
        clans=tuple(map(_clan, rosters)),
        units=tuple(unit for unit in units if not unit.sheet.hidden),
        lurkers=tuple(unit for unit in units if unit.sheet.hidden),
        round_limit=scenario.round_limit,
        hold=scenario.hold,
        open_doors=tuple(n for n, door in enumerate(grid.doors) if door.open and n not in grid.barred_doors),
        fog=Fog(scenario.fog),
    )


def _with_stand_ins(rosters: Sequence[Roster], numbers: Numbers) -> Iterator[Roster]:
    """Ready-made units fill a zone that was left for a campaign's party."""
    taken = {sheet.name for roster in rosters for sheet in roster.units}
    ids = {sheet.id for roster in rosters for sheet in roster.units}
    for roster in rosters:
        units = []
        for role in classes.ready_made_roles(0 if roster.units else roster.places):
            name = classes.free_name(taken)
            taken.add(name)
            units.append(classes.unit(role, name, roster.tier, numbers.starting_abilities))
        yield replace(roster, units=placed(units, repeat(UNPLACED), ids)) if units else roster


def _scaled(roster: Roster, numbers: Numbers, party_tier: int) -> Roster:
    if roster.scaled_to == AS_WRITTEN:
        return roster
    tier = party_tier if roster.scaled_to == PARTY_TIER else roster.scaled_to
    units = tuple(classes.scaled(sheet, roster.tier, tier, numbers) for sheet in roster.units)
    return replace(roster, tier=tier, units=units)


def _clan(roster: Roster) -> Clan:
    return Clan(roster.id, roster.name, roster.team, roster.tier, roster.zone, roster.emblem, roster.blurb, roster.gm)


def _starting_units(rosters: Sequence[Roster]) -> tuple[Unit, ...]:
    taken = {sheet.start for roster in rosters for sheet in roster.units}
    units = []
    for roster in rosters:
        for sheet in roster.units:
            start = sheet.start
            if start == UNPLACED:
                start = next(tile for tile in roster.zone if tile not in taken)
                taken.add(start)
            units.append(fresh_unit(roster.id, roster.facing, replace(sheet, start=start)))
    return tuple(units)


def fresh_unit(clan_id: str, facing: Facing, sheet: Sheet) -> Unit:
    abilities = tuple(ability.id for ability in sheet.abilities[:MAX_READIED_ABILITIES])
    items = tuple(item.id for item in sheet.items[:MAX_READIED_ITEMS])
    return Unit(sheet.id, sheet, clan_id, sheet.start, facing, sheet.hp, abilities, items, veiled=sheet.veiled)


def facing_of(battle: Battle, clan_id: str) -> Facing:
    """How a newcomer to this clan faces."""
    return next((unit.facing for unit in battle.units_of(clan_id)), "south")


def free_tiles(preferred: Iterable[Tile], zone: Iterable[Tile], taken: Container[Tile]) -> list[Tile]:
    return [tile for tile in dict.fromkeys((*preferred, *zone)) if tile not in taken]


def placed(sheets: Iterable[Sheet], tiles: Iterable[Tile], taken_ids: Iterable[str]) -> tuple[Sheet, ...]:
    """Each sheet with the next of these tiles as its start, and an id that nobody else has."""
    ids, result = set(taken_ids), []
    for sheet, tile in zip(sheets, tiles, strict=False):
        unit_id = numbered(sheet.id, ids) if sheet.id in ids else sheet.id
        ids.add(unit_id)
        result.append(replace(sheet, id=unit_id, start=tile))
    return tuple(result)


def substitute(play: Play, clan_id: str, roster: Roster) -> None:
    """A player brings a clan of their own, in place of the scenario's."""
    battle, clan = play.state, play.state.clan(clan_id)
    _check_preparing(battle, clan)
    leaving = battle.units_of(clan.id)
    taken = {unit.tile for unit in battle.fielded() if unit.clan != clan.id}
    tiles = free_tiles((unit.tile for unit in leaving), clan.zone, taken)
    require(roster.units, BadSetup.no_units(roster.name))
    require(len(roster.units) <= len(tiles), BadSetup.zone_too_small(len(tiles), len(roster.units)))
    fielded = len(battle.fielded()) - len(leaving) + len(roster.units)
    require(fielded <= MAX_UNITS, BadSetup.too_many_units(MAX_UNITS))
    other_names = [other.name for other in battle.clans if other is not clan]
    require(roster.name not in other_names, BadSetup.already_in_battle(roster.name))

    for unit in leaving if battle.phase == "explore" else ():
        hiding.forget(play, unit)
    staying = tuple(unit for unit in play.state.units if unit.clan != clan.id)
    sheets = placed(roster.units, tiles, (unit.id for unit in staying))
    play.set(units=staying)
    hiding.add_in_view(play, [fresh_unit(clan.id, facing_of(battle, clan.id), sheet) for sheet in sheets])
    play.update_clan(clan.id, name=roster.name, emblem=roster.emblem, blurb=roster.blurb, tier=roster.tier)


def undeployed(battle: Battle) -> list[Clan]:
    if battle.phase != "deploy":
        return []
    return [clan for clan in battle.clans if not clan.deployed and not clan.benched]


def check_deploying(battle: Battle, clan: Clan) -> None:
    require(not clan.benched, BadSetup.not_in_battle(clan.name))
    if battle.phase != "deploy" or clan.deployed:
        raise Late(BadSetup.already_deployed(clan.name))


def is_yet_to_set_out(battle: Battle, clan_id: str) -> bool:
    """Outside a campaign, exploring has no deployment. A clan can be changed until it moves or a fight starts."""
    if battle.phase != "explore" or battle.round or battle.stakes or battle.clan(clan_id).benched:
        return False
    return not any(unit.path or unit.used for unit in battle.units_of(clan_id))


def _check_preparing(battle: Battle, clan: Clan) -> None:
    if not is_yet_to_set_out(battle, clan.id):
        check_deploying(battle, clan)


def check_place(battle: Battle, command: Place) -> None:
    unit = battle.unit(command.unit)
    clan = battle.clan(unit.clan)
    check_deploying(battle, clan)
    require(unit.standing, Refused.knocked_out(unit.name))
    tile = aimed_tile(battle, command.to)
    require(tile in clan.zone, BadSetup.outside_zone(clan.name))
    occupant = battle.occupant(tile)
    require(occupant is None or occupant.clan == clan.id, BadSetup.other_clans_tile)


def place(play: Play, command: Place) -> None:
    """Onto a friend's tile, the two change places."""
    unit, tile = play[command.unit], aimed_tile(play.state, command.to)
    if occupant := play.state.occupant(tile):
        # Under fog it may be another clan's unit, which the player could not see.
        if occupant.clan != unit.clan:
            return
        play.update(occupant.id, tile=unit.tile)
    play.update(unit.id, tile=tile, facing=command.facing)


def must_ready(unit: Unit) -> bool:
    """Whether it knows more than it can carry. A campaign's unit is readied on the Party page."""
    if unit.member:
        return False
    return len(unit.sheet.abilities) > MAX_READIED_ABILITIES or len(unit.sheet.items) > MAX_READIED_ITEMS


def check_ready(battle: Battle, command: Ready) -> None:
    unit, abilities, items = battle.unit(command.unit), command.abilities, command.items
    _check_preparing(battle, battle.clan(unit.clan))
    require(len(abilities) <= MAX_READIED_ABILITIES, BadSetup.too_many_abilities(MAX_READIED_ABILITIES, len(abilities)))
    require(_all_among(abilities, unit.sheet.abilities), BadSetup.unknown_abilities(unit.name))
    require(len(items) <= MAX_READIED_ITEMS, BadSetup.too_many_items(MAX_READIED_ITEMS, len(items)))
    require(_all_among(items, unit.sheet.items), BadSetup.unknown_items(unit.name))


def _all_among(chosen: Iterable[str], known: Iterable[Technique]) -> bool:
    return Counter(chosen) <= Counter(technique.id for technique in known)


def ready(play: Play, command: Ready) -> None:
    play.update(command.unit, abilities=command.abilities, items=command.items)


def finish(play: Play, command: Deployed) -> None:
    play.update_clan(command.clan, deployed=True)
    unseen_clans.log_naming(play, lambda names: event(ClanDeployed(names[command.clan])))
