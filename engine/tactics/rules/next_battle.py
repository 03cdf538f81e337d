"""What the players' clans take from one battle to the next."""

from collections.abc import Collection, Container, Sequence
from itertools import repeat

from msgspec.structs import replace

from engine.api import NAMES, Step, event, inherited, require
from engine.tactics.messages.refusals import BadSetup
from engine.tactics.model.content import UNPLACED, Roster, Scenario, Sheet
from engine.tactics.model.events import Waiting
from engine.tactics.model.grid import Facing, Tile
from engine.tactics.model.state import Battle, Clan, Unit
from engine.tactics.rules import deployment, exploring, hiding
from engine.tactics.rules.party import founding
from engine.tactics.rules.unit_traits import full_hp


class ScenarioWithClans(Scenario, frozen=True):
    """A scenario with the players' clans in it. Their hidden units are in no roster, and so displace nobody."""

    hidden: tuple[Unit, ...] = ()


def following(finished: Battle, scenario: Scenario) -> Battle:
    """Each battle has its own clans, so only the standing orders carry over, unless the scenario has been recast."""
    unfought = finished.phase == "explore" and not finished.round
    require(unfought or finished.phase in ("none", "deploy", "over"), BadSetup.unfinished)
    battle = replace(
        exploring.without_deployment(deployment.lay_out(scenario, finished.options)),
        house_rules=finished.house_rules,
        orders=finished.orders,
        private_orders=finished.private_orders,
        stamp=finished.stamp + 1,
        serial=finished.serial,
        party=finished.party,
    )
    battle = founding.with_benches(battle)
    if battle.house_rules:
        battle = replace(battle, units=tuple(replace(unit, hp=full_hp(battle, unit)) for unit in battle.units))
    return hiding.with_hidden(battle, scenario.hidden) if isinstance(scenario, ScenarioWithClans) else battle


def reseated(battle: Battle, scenario: Scenario, played: Container[str]) -> Scenario:
    """The scenario's clans take over the present seats, those in `played` first."""
    places = [roster.id for roster in scenario.clans if not roster.gm]
    gm_places = [roster.id for roster in scenario.clans if roster.gm]
    benched_last = sorted(battle.clans, key=lambda clan: clan.benched)
    seats = inherited(places, [clan.id for clan in benched_last if not clan.gm], gm_places, played)
    rosters = tuple(replace(roster, id=seats.get(roster.id, roster.id)) for roster in scenario.clans)
    return replace(scenario, clans=rosters)


def recast(battle: Battle, scenario: Scenario) -> ScenarioWithClans:
    """The players' clans come as they are now, healed, and stand in the new zones."""
    has_units = {unit.clan for unit in (*battle.units, *battle.lurkers)}
    kept = {clan.id for clan in battle.clans if not clan.gm and clan.id in has_units}
    newcomers = [roster for roster in scenario.clans if roster.gm or roster.id not in kept]
    ids = {sheet.id for roster in newcomers for sheet in roster.units}
    taken = _tiles_needed(newcomers)
    rosters, hidden = [], list[Unit]()
    for roster in scenario.clans:
        if roster in newcomers:
            rosters.append(roster)
            continue
        clan = battle.clan(roster.id)
        sheets = _placed_sheets(battle, clan, roster, ids, taken)
        ids |= {sheet.id for sheet in sheets}
        taken |= {sheet.start for sheet in sheets}
        name = NAMES.free(clan.name, [other.name for other in newcomers])
        rosters.append(replace(roster, name=name, emblem=clan.emblem, blurb=clan.blurb, tier=clan.tier, units=sheets))
        hidden += _hidden_units(battle, clan.id, roster.facing, roster.zone[0])
    fields = {name: getattr(scenario, name) for name in Scenario.__struct_fields__}
    return replace(ScenarioWithClans(**fields), clans=tuple(rosters), hidden=tuple(hidden))


def without_units_of(battle: Battle, clans: Container[str]) -> Battle:
    units = tuple(unit for unit in battle.units if unit.clan not in clans)
    return replace(battle, units=units, lurkers=tuple(unit for unit in battle.lurkers if unit.clan not in clans))


def with_waiting(battle: Battle, previous: Battle, seats: Sequence[str]) -> Step[Battle]:
    """The clans come healed, in the team of the first players' clan. They get a zone if they are brought in."""
    host = next((clan for clan in battle.clans if not clan.gm), battle.clans[0])
    facing, tile = deployment.facing_of(battle, host.id), host.zone[0]
    clans, units, hidden = list(battle.clans), list(battle.units), list[Unit]()
    ids = {unit.id for unit in units}
    for old in map(previous.clan, seats):
        name = NAMES.free(old.name, [clan.name for clan in clans])
        clans.append(Clan(old.id, name, host.team, old.tier, (), old.emblem, old.blurb, gm=False, benched=True))
        for sheet in deployment.placed(map(_carried_sheet, previous.units_of(old.id)), repeat(UNPLACED), ids):
            ids.add(sheet.id)
            units.append(replace(deployment.fresh_unit(old.id, facing, sheet), tile=tile))
        hidden += _hidden_units(previous, old.id, facing, tile)
    events = tuple(event(Waiting(clan.name)) for clan in clans[len(battle.clans) :])
    return Step(hiding.with_hidden(replace(battle, clans=tuple(clans), units=tuple(units)), hidden), events)


def _tiles_needed(rosters: Sequence[Roster]) -> set[Tile]:
    """Where these rosters' units will start."""
    taken = {UNPLACED, *(sheet.start for roster in rosters for sheet in roster.units)}
    for roster in rosters:
        unplaced = sum(sheet.start == UNPLACED for sheet in roster.units)
        free = [tile for tile in roster.zone if tile not in taken]
        taken.update(free[:unplaced])
    return taken


def _placed_sheets(
    battle: Battle, clan: Clan, roster: Roster, ids: Collection[str], taken: Container[Tile]
) -> tuple[Sheet, ...]:
    """The clan's units in view, on the roster's starting tiles and then in the rest of its zone."""
    starts = [sheet.start for sheet in roster.units]
    tiles = deployment.free_tiles(starts, roster.zone, taken)
    units = battle.units_of(clan.id)
    require(len(units) <= len(tiles), BadSetup.next_zone_too_small(clan.name))
    return deployment.placed(map(_carried_sheet, units), tiles, ids)


def _carried_sheet(unit: Unit) -> Sheet:
    return replace(unit.sheet, veiled=unit.veiled)


def _hidden_units(battle: Battle, clan_id: str, facing: Facing, tile: Tile) -> list[Unit]:
    sheets = [replace(_carried_sheet(unit), start=tile) for unit in battle.lurkers if unit.clan == clan_id]
    return [deployment.fresh_unit(clan_id, facing, sheet) for sheet in sheets]
