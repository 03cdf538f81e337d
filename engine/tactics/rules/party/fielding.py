"""A prepared battle takes whichever clans are there, and one that was left is taken up again."""

from collections import Counter
from collections.abc import Collection, Sequence
from typing import NamedTuple
from zlib import crc32

import msgspec
from msgspec.structs import replace

from engine.api import NAMES, numbered, require
from engine.tactics.messages.party import BadParty
from engine.tactics.messages.refusals import BadChange
from engine.tactics.model.content import MAX_CAMPAIGN_CLANS, MAX_CLANS, MAX_PLACES, Roster, Scenario
from engine.tactics.model.events import Waiting
from engine.tactics.model.grid import Facing, Grid, Tile
from engine.tactics.model.options import Options
from engine.tactics.model.party import MAX_PARTY, NO_PARTY, Party, Record, Stakes
from engine.tactics.model.state import Battle, Clan, Unit
from engine.tactics.rules import conditions, deployment
from engine.tactics.rules.party import founding, lineup, members
from engine.tactics.rules.play import Play
from engine.tactics.rules.unit_traits import full_hp


class _Share(NamedTuple):
    """A clan's part of the party's zones."""

    record: Record
    team: int
    facing: Facing
    zone: tuple[Tile, ...]
    places: int


def before_any_battle(options: Options) -> Battle:
    return Battle("", "", options, Grid(("0",), (".",)), (), (), round_limit=1, phase="none", party=NO_PARTY)


def between_battles(battle: Battle) -> Battle:
    """The party, once its battle has been put away. A one-off stays, since its clans may yet join the campaign."""
    if battle.stakes is None:
        return battle
    return founding.with_benches(_going_on(battle, before_any_battle(battle.options)))


def _going_on(previous: Battle, battle: Battle) -> Battle:
    """The battle, with all that belongs to the table."""
    return replace(
        battle,
        party=previous.party,
        options=previous.options,
        house_rules=previous.house_rules,
        orders=previous.orders,
        private_orders=previous.private_orders,
        stamp=max(previous.stamp, battle.stamp) + 1,
        serial=max(previous.serial, battle.serial),
    )


def opposition(scenario: Scenario) -> Scenario:
    """The units of the first players' team make way for the party. Those of its rivals stay, in case it is small."""
    team = next((roster.team for roster in scenario.clans if not roster.gm), None)

    def opened(roster: Roster) -> Roster:
        starts = [sheet.start for sheet in roster.units if sheet.start in roster.zone]
        zone = tuple(dict.fromkeys((*starts, *roster.zone)))
        return replace(roster, places=_places(roster), zone=zone, units=() if roster.team == team else roster.units)

    return replace(scenario, clans=tuple(roster if roster.gm else opened(roster) for roster in scenario.clans))


def _places(roster: Roster) -> int:
    return roster.places or min(MAX_PLACES, len(roster.units)) or NO_PARTY.numbers.starting_units


def enrol_players(play: Play, played: Collection[str]) -> None:
    """The clans of a one-off battle join if they have players. At a table with neither players nor a party, all do."""
    everyone = not (played or play.party.records)
    for clan in play.state.clans:
        has_units = any(unit.clan == clan.id for unit in (*play.state.units, *play.state.lurkers))
        is_new = not (clan.gm or play.party.find(clan.id)) and len(play.party.records) < MAX_PARTY
        if is_new and has_units and (everyone or clan.id in played):
            founding.enrol(play, clan.id)


def field(play: Play, scenario: Scenario, played: Collection[str]) -> None:
    """Replaces the battle."""
    previous, party = play.state, play.party
    active = [record for record in party.records if record.attendance == "active" and record.members]
    require(active, BadParty.nobody)
    active.sort(key=lambda record: record.id not in played)
    ground = opposition(scenario)
    shares = _shares(ground, active)
    others = _other_rosters(ground, party, shares)
    require(len({each.team for each in others} | {share.team for share in shares}) > 1, BadChange.one_team)

    tier = party_tier([share.record for share in shares])
    battle = deployment.lay_out(replace(ground, clans=others), previous.options, party.numbers, tier)
    clans = [_clan(share) for share in shares]
    # Only the first few clans have colours of their own, and the party's others share theirs.
    first = max(1, MAX_CLANS - len(others))
    battle = replace(
        _going_on(previous, battle),
        clans=(*clans[:first], *battle.clans, *clans[first:]),
        stakes=Stakes(_fingerprint(ground), scenario.prize),
    )
    units = tuple(replace(unit, hp=full_hp(battle, unit)) for unit in battle.units)
    play.state = founding.with_benches(replace(battle, units=units))
    for share in shares:
        lineup.add(play, share.record, members.lineup(share.record, share.places), share.facing)
    for record in active:
        if play.state.clan(record.id).benched:
            play.log(Waiting(record.name))


def party_tier(records: Sequence[Record]) -> int:
    """The mean, with a half rounded up."""
    return (2 * sum(record.tier for record in records) + len(records)) // (2 * len(records))


def _clan(share: _Share) -> Clan:
    return replace(founding.clan_of(share.record, share.team), zone=share.zone, places=share.places)


def _shares(ground: Scenario, records: Sequence[Record]) -> list[_Share]:
    """The zones are dealt out in order. Clans share one if there are too few, and have several if there are spare."""
    zones = [roster for roster in ground.clans if not roster.gm]
    require(zones, BadParty.no_zone)
    records = records[: MAX_CAMPAIGN_CLANS - sum(roster.gm for roster in ground.clans)]
    shares = []
    for number, roster in enumerate(zones[: len(records)]):
        shares += _split(roster, records[number :: len(zones)])
    for roster in zones[len(records) :]:
        if allies := [share for share in shares if share.team == roster.team]:
            ally = min(allies, key=lambda share: share.places)
            zone = tuple(dict.fromkeys((*ally.zone, *roster.zone)))
            shares[shares.index(ally)] = ally._replace(zone=zone, places=ally.places + roster.places)
    return shares


def _split(roster: Roster, records: Sequence[Record]) -> list[_Share]:
    """Each gets at least one place, and those who have fought least get the odd ones. Each gets a strip of the zone."""
    tiles = list(dict.fromkeys(roster.zone))
    sharing = sorted(records[: len(tiles)], key=lambda record: record.battles)
    total = max(len(sharing), min(roster.places, len(tiles)))
    if len(sharing) > 1:
        across = 0 if roster.facing in ("north", "south") else 1
        tiles.sort(key=lambda tile: tile[across])
    shares, dealt = [], 0
    for number, record in enumerate(sharing):
        places = total // len(sharing) + (number < total % len(sharing))
        strip = tiles[len(tiles) * dealt // total : len(tiles) * (dealt + places) // total]
        zone = tuple(sorted(strip, key=roster.zone.index))
        shares.append(_Share(record, roster.team, roster.facing, zone, places))
        dealt += places
    return shares


def _other_rosters(ground: Scenario, party: Party, shares: Sequence[_Share]) -> tuple[Roster, ...]:
    """The GM's clans, and those of the teams that the party is too small to fill, which the GM plays."""
    teams = {share.team for share in shares}
    ids = {record.id for record in party.records}
    names = [record.name for record in party.records]
    rosters = []
    for roster in ground.clans:
        if roster.gm or roster.team not in teams:
            seat = numbered(roster.id, {*ids, *(each.id for each in ground.clans)}) if roster.id in ids else roster.id
            name = NAMES.free(roster.name, names) if roster.name in names else roster.name
            rosters.append(replace(roster, id=seat, name=name, gm=True))
    return tuple(rosters)


def _fingerprint(ground: Scenario) -> int:
    """A battle is the same one if its title, its ground and the names of its units are."""
    names = [sheet.name for roster in ground.clans for sheet in roster.units]
    return crc32(msgspec.json.encode((ground.title, ground.grid.heights, ground.grid.kinds, names)))


def resume(play: Play, now: Battle) -> None:
    """The play holds the battle that was left. Its units are as they were, unless their clan is still deploying."""
    left = play.state
    play.state = founding.with_benches(_going_on(now, left))
    conditions.follow_house_rules(play)
    if left.party and left.stakes:
        lineup.follow(play, left.party)
    play.set(units=tuple(_with_items_owned(play.party, unit) for unit in play.state.units))


def _with_items_owned(party: Party, unit: Unit) -> Unit:
    """It loses the items that its clan has used or sold meanwhile."""
    for record in party.records:
        for member in record.members:
            if member.id == unit.member:
                owned = Counter(member.items) + Counter(record.store)
                kept = Counter(unit.items) & (owned | Counter(unit.used))
                return unit if kept == Counter(unit.items) else replace(unit, items=tuple(kept.elements()))
    return unit
