"""Before the first round: placing units in their zones, and readying abilities and items."""

from collections import Counter

from msgspec.structs import replace

from engine.core.errors import Late, require
from engine.core.game.changes import Substitute
from engine.core.game.events import note
from engine.core.game.viewer import inherited
from engine.core.rules.naming import NAMES
from engine.core.words import numbered
from engine.tactics.model.commands import Deployed, Place, Ready
from engine.tactics.model.content import (
    MAX_READIED_ABILITIES,
    MAX_READIED_ITEMS,
    MAX_UNITS,
    UNPLACED,
    Roster,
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


def following(finished: Battle, scenario: Scenario) -> Battle:
    """Each battle has its own clans, so only the standing orders carry over."""
    require(finished.phase in ("deploy", "over"), "End this battle before starting the next.")
    battle = replace(
        lay_out(scenario, finished.options), orders=finished.orders, private_orders=finished.private_orders
    )
    return replace(battle, stamp=finished.stamp + 1, serial=finished.serial)


def recast(battle: Battle, scenario: Scenario) -> Scenario:
    """The players' clans come as they are now, healed, and stand in the new zones. Hidden units stay behind."""
    peopled = {unit.clan for unit in battle.units}
    kept = {clan.id: clan for clan in battle.clans if not clan.gm and clan.id in peopled}
    ids = [sheet.id for roster in scenario.clans if roster.gm or roster.id not in kept for sheet in roster.units]

    newcomers = [roster for roster in scenario.clans if roster.gm or roster.id not in kept]
    taken = {UNPLACED, *(sheet.start for roster in newcomers for sheet in roster.units)}
    for roster in newcomers:
        taken.update([t for t in roster.zone if t not in taken][: sum(s.start == UNPLACED for s in roster.units)])

    def rostered(roster: Roster, clan: Clan) -> Roster:
        units, sheets = [unit for unit in battle.units if unit.clan == clan.id], []
        tiles = [t for t in dict.fromkeys((*(sheet.start for sheet in roster.units), *roster.zone)) if t not in taken]
        require(len(units) <= len(tiles), f"{clan.name} has more units than its next zone has tiles.")
        for unit, tile in zip(units, tiles, strict=False):
            taken.add(tile)
            ids.append(numbered(unit.id, ids) if unit.id in ids else unit.id)
            sheets.append(replace(unit.sheet, id=ids[-1], start=tile, veiled=unit.veiled))
        return replace(
            roster,
            name=NAMES.free(clan.name, [other.name for other in newcomers]),
            emblem=clan.emblem,
            blurb=clan.blurb,
            tier=clan.tier,
            units=tuple(sheets),
        )

    return replace(
        scenario, clans=tuple(r if r.gm or r.id not in kept else rostered(r, kept[r.id]) for r in scenario.clans)
    )


def reseated(battle: Battle, scenario: Scenario) -> Scenario:
    players, others = ([roster.id for roster in scenario.clans if roster.gm == gm] for gm in (False, True))
    benched_last = sorted(battle.clans, key=lambda clan: clan.benched)
    ids = inherited(players, [clan.id for clan in benched_last if not clan.gm], others)
    return replace(scenario, clans=tuple(replace(r, id=ids.get(r.id, r.id)) for r in scenario.clans))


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
