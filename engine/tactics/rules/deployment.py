"""Before the first round: placing units in their zones, and readying abilities and items."""

from collections import Counter

from msgspec.structs import replace

from engine.core.errors import Late, require
from engine.core.game.changes import Substitute
from engine.core.game.events import note
from engine.core.words import numbered
from engine.tactics.model.commands import Deployed, Place, Ready
from engine.tactics.model.content import (
    MAX_READIED_ABILITIES,
    MAX_READIED_ITEMS,
    MAX_UNITS,
    UNPLACED,
    Scenario,
    Sheet,
)
from engine.tactics.model.grid import Facing
from engine.tactics.model.options import Options
from engine.tactics.model.state import Battle, Clan, Play, Unit
from engine.tactics.rules import hiding
from engine.tactics.rules.targeting import aimed_tile


def lay_out(scenario: Scenario, options: Options) -> Battle:
    """Everyone starts on a sensible tile, so that a Tactician in a hurry needs one click."""
    clans = tuple(Clan(r.id, r.name, r.team, r.tier, r.zone, r.emblem, r.blurb, r.gm) for r in scenario.clans)
    sheets = [(roster, sheet) for roster in scenario.clans for sheet in roster.units]
    taken, units = {sheet.start for _, sheet in sheets}, []
    for roster, sheet in sheets:
        taken.add(start := next(t for t in roster.zone if t not in taken) if sheet.start == UNPLACED else sheet.start)
        units.append(fresh_unit(roster.id, roster.facing, replace(sheet, start=start)))
    return Battle(
        scenario.title, scenario.blurb, options, scenario.grid, clans, tuple(units), scenario.round_limit,
        scenario.hold, open_doors=tuple(n for n, door in enumerate(scenario.grid.doors) if door.open),
    )  # fmt: skip


def substitute(play: Play, change: Substitute) -> None:
    battle, clan, roster = play.state, play.state.clan(change.seat), change.content
    check_deploying(battle, clan)
    own, others = ([unit for unit in battle.units if (unit.clan == clan.id) == mine] for mine in (True, False))
    taken, ids = {unit.tile for unit in battle.fielded() if unit.clan != clan.id}, [unit.id for unit in others]
    tiles = [tile for tile in dict.fromkeys((*(unit.tile for unit in own), *clan.zone)) if tile not in taken]
    require(roster.units, f"{roster.name} has no units.")
    require(len(roster.units) <= len(tiles), f"The zone has room for {len(tiles)} units, not {len(roster.units)}.")
    present = len(battle.fielded()) - len(own)
    require(present + len(roster.units) <= MAX_UNITS, f"A battle holds at most {MAX_UNITS} units.")
    require(all(c is clan or c.name != roster.name for c in battle.clans), f"{roster.name} is already in this battle.")
    units = []
    for sheet, tile in zip(roster.units, tiles, strict=False):
        ids.append(numbered(sheet.id, ids) if sheet.id in ids else sheet.id)
        units.append(fresh_unit(clan.id, own[0].facing if own else "south", replace(sheet, id=ids[-1], start=tile)))
    play.set(units=tuple(others))
    hiding.bring_in(play, units)
    play.update_clan(clan.id, name=roster.name, emblem=roster.emblem, blurb=roster.blurb, tier=roster.tier)


def fresh_unit(clan_id: str, facing: Facing, sheet: Sheet) -> Unit:
    abilities = tuple(ability.id for ability in sheet.abilities[:MAX_READIED_ABILITIES])
    items = tuple(item.id for item in sheet.items[:MAX_READIED_ITEMS])
    return Unit(sheet.id, sheet, clan_id, sheet.start, facing, sheet.hp, abilities, items, veiled=sheet.veiled)


def facing_of(battle: Battle, clan_id: str) -> Facing:
    """How a newcomer to this clan faces."""
    return next((unit.facing for unit in battle.units_of(clan_id)), "south")


def undeployed(battle: Battle) -> list[Clan]:
    return [clan for clan in battle.clans if battle.phase == "deploy" and not clan.deployed and not clan.benched]


def check_deploying(battle: Battle, clan: Clan) -> None:
    require(not clan.benched, f"{clan.name} is not in this battle.")
    if battle.phase != "deploy" or clan.deployed:
        raise Late(f"{clan.name} has finished deploying.")


def check_place(battle: Battle, command: Place) -> None:
    clan = battle.clan(battle.unit(command.unit).clan)
    check_deploying(battle, clan)
    require(battle.unit(command.unit).standing, f"{battle.unit(command.unit).name} is knocked out.")
    tile = aimed_tile(battle, command.to)
    require(tile in clan.zone, f"That tile is outside the deployment zone of {clan.name}.")
    occupant = battle.occupant(tile)
    require(occupant is None or occupant.clan == clan.id, "Another clan’s unit is standing there.")


def place(play: Play, command: Place) -> None:
    unit, tile = play[command.unit], aimed_tile(play.state, command.to)
    if occupant := play.state.occupant(tile):
        play.update(occupant.id, tile=unit.tile)
    play.update(unit.id, tile=tile, facing=command.facing)


def check_ready(battle: Battle, command: Ready) -> None:
    unit = battle.unit(command.unit)
    check_deploying(battle, battle.clan(unit.clan))
    for chosen, known, most, what in (
        (command.abilities, unit.sheet.abilities, MAX_READIED_ABILITIES, "abilities"),
        (command.items, unit.sheet.items, MAX_READIED_ITEMS, "items"),
    ):
        require(len(chosen) <= most, f"A unit readies at most {most} {what}, not {len(chosen)}.")
        require(Counter(chosen) <= Counter(each.id for each in known), f"{unit.name} does not have those {what}.")


def ready(play: Play, command: Ready) -> None:
    play.update(command.unit, abilities=command.abilities, items=command.items)


def finish(play: Play, command: Deployed) -> None:
    play.update_clan(command.clan, deployed=True)
    play.log(note("deployed", "deployment", clan=play.state.clan(command.clan).name))
