"""Which of a clan's members are on the field. Until the clan has deployed, its units follow its record."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.api import Refusal, require
from engine.tactics.messages.party import BadParty
from engine.tactics.messages.refusals import BadSetup
from engine.tactics.model.content import MAX_UNITS
from engine.tactics.model.grid import Facing, Tile
from engine.tactics.model.party import Member, Party, Record
from engine.tactics.model.party_commands import Pick
from engine.tactics.model.state import Battle, Clan, Unit
from engine.tactics.rules import deployment, hiding
from engine.tactics.rules.naming import distinct
from engine.tactics.rules.party import members, store
from engine.tactics.rules.play import Play
from engine.tactics.rules.unit_traits import full_hp


def unit_of(battle: Battle, member_id: str) -> Unit | None:
    return next((unit for unit in (*battle.units, *battle.lurkers) if unit.member == member_id), None)


def fielded(battle: Battle, record: Record) -> list[Member]:
    return [member for member in record.members if unit_of(battle, member.id)]


def is_picking(battle: Battle, seat: str) -> bool:
    return battle.stakes is not None and any(clan.id == seat for clan in deployment.undeployed(battle))


def is_committed(battle: Battle, seat: str, member_id: str) -> bool:
    """It is in a battle that it will come out of as it went in."""
    if battle.stakes is None or battle.phase == "over" or is_picking(battle, seat):
        return False
    return unit_of(battle, member_id) is not None and not battle.clan(seat).benched


def place(play: Play, record: Record, member: Member, tile: Tile, facing: Facing) -> None:
    battle = play.state
    require(len(battle.fielded()) < MAX_UNITS, BadSetup.too_many_units(MAX_UNITS))
    sheet = replace(members.sheet(play.party, record, member), start=tile)
    unit = replace(
        deployment.fresh_unit(record.id, facing, sheet), member=member.id, abilities=member.readied, items=member.items
    )
    unit = replace(unit, hp=full_hp(battle, unit))
    hiding.add_in_view(play, [distinct(unit, battle.units)])


def add(play: Play, record: Record, newcomers: Sequence[Member], facing: Facing | None = None) -> None:
    """Each takes the next free tile of its clan's zone, or the nearest to it."""
    zone = play.state.clan(record.id).zone
    facing = facing or deployment.facing_of(play.state, record.id)
    for member in newcomers:
        taken = {unit.tile for unit in play.state.fielded()}
        tile = next((tile for tile in zone if tile not in taken), None)
        place(play, record, member, tile or hiding.free_tile_near(play.state, zone[0] if zone else (0, 0)), facing)


def follow(play: Play, before: Party) -> None:
    """Brings the field into line with what has changed in the party since `before`."""
    for record in play.party.records:
        earlier = before.find(record.id)
        if earlier and is_picking(play.state, record.id):
            _follow_record(play, before, earlier, record)
        elif not _clear_bench(play, play.state.clan(record.id)):
            continue
        play.update_clan(record.id, name=record.name, emblem=record.emblem, tier=record.tier)


def _clear_bench(play: Play, clan: Clan) -> bool:
    """A clan that waits is laid out afresh when it is brought in, unless it has fought. Says whether this one is."""
    units = play.state.units_of(clan.id)
    if not clan.benched or (units and not (play.state.stakes and play.state.phase == "deploy")):
        return False
    for unit in units:
        hiding.take_off(play, unit)
    return True


def _follow_record(play: Play, before: Party, earlier: Record, record: Record) -> None:
    """Only a unit whose sheet has changed is made afresh, so the GM's changes to the others stay."""
    facing = deployment.facing_of(play.state, record.id)
    fit, was_fit = {member.id: member for member in members.fit(record)}, members.fit(earlier)
    vacated = False
    for old in fielded(play.state, earlier):
        unit, member = unit_of(play.state, old.id), fit.get(old.id)
        assert unit is not None
        if member is None:
            hiding.take_off(play, unit)
            vacated = True
        elif members.sheet(before, earlier, old) != members.sheet(play.party, record, member):
            _remake(play, record, member, unit)
    # A unit that was rested stays so, but one that is newly healed or recruited takes a free place.
    known = set() if vacated else {member.id for member in was_fit}
    waiting = [each for each in fit.values() if each.id not in known and not unit_of(play.state, each.id)]
    add(play, record, waiting[: free_places(play.state, record)], facing)


def _remake(play: Play, record: Record, member: Member, unit: Unit) -> None:
    was_hidden = unit in play.state.lurkers
    hiding.take_off(play, unit)
    place(play, record, member, hiding.free_tile_near(play.state, unit.tile), unit.facing)
    remade = play.state.units[-1]
    play.update(remade.id, clan=unit.clan, veiled=unit.veiled)
    if was_hidden:
        hiding.hide(play, play[remade.id])


def free_places(battle: Battle, record: Record) -> int:
    return max(0, battle.clan(record.id).places - len(fielded(battle, record)))


def check_pick(battle: Battle, record: Record, command: Pick) -> None:
    member, present = record.member(command.unit), fielded(battle, record)
    require(is_picking(battle, record.id), BadParty.not_picking)
    if not command.fielded:
        require(member in present, BadParty.not_fielded(member.name))
        require(len(present) > 1, BadParty.last_unit)
        return
    require(member not in present, BadParty.already_fielded(member.name))
    require(member in members.fit(record), BadParty.is_injured(member.name))
    if not free_places(battle, record):
        raise Refusal(BadParty.places_taken(battle.clan(record.id).places))


def pick(play: Play, command: Pick) -> None:
    record = play.party.record(command.seat)
    check_pick(play.state, record, command)
    if unit := unit_of(play.state, command.unit):
        hiding.take_off(play, unit)
    else:
        add(play, record, [record.member(command.unit)])
    _remember_picks(play, record)


def _remember_picks(play: Play, record: Record) -> None:
    picks = [member.id for member in fielded(play.state, record)]
    # One who sits this battle out with an injury has its place again afterwards.
    injured = [member.id for member in record.members if member.injured and member.id in record.picks]
    play.keep(replace(record, picks=tuple(dict.fromkeys((*injured, *picks)))))


def bring_in(play: Play, clan: Clan) -> None:
    """For a clan on the bench that has no units there. It fields as many as the smallest of the party's clans."""
    record = play.party.find(clan.id)
    if record is None or play.state.units_of(clan.id):
        return
    others = [other.places for other in play.state.clans if other.places and not other.benched]
    places = clan.places or min(others, default=play.party.numbers.starting_units)
    require(record.members, BadSetup.no_units(record.name))
    play.update_clan(clan.id, places=places, tier=record.tier)
    ally = next((other for other in play.state.clans if other.team == clan.team and not other.benched), clan)
    chosen = [member for member in members.lineup(record, places) if not unit_of(play.state, member.id)]
    for number, member in enumerate(chosen):
        # The bench gives it a zone, and a free tile in that.
        tiles = clan.zone or play.state.grid.passable_tiles()
        place(play, record, member, tiles[number % len(tiles)], deployment.facing_of(play.state, ally.id))


def mustered(battle: Battle, party: Party, seat: str) -> Record:
    """The record with its best units picked, their free places filled, and the store's items handed out to them."""
    record = party.record(seat)
    present = fielded(battle, record)
    fit = [members.fully_readied(party, member) for member in members.fit(record)]
    ranked = sorted(fit, key=lambda member: (-len(member.readied), not unit_of(battle, member.id)))
    chosen = ranked[: battle.clan(seat).places]
    for member in chosen:
        record = record.with_member(member)
    for _round in range(party.numbers.readied_items):
        for member in [record.member(each.id) for each in chosen]:
            if record.store and len(member.items) < party.numbers.readied_items:
                record = store.carrying(record, member, (*member.items, record.store[0]))
    picks = tuple(member.id for member in chosen)
    if set(picks) == {member.id for member in present} and record == party.record(seat):
        raise Refusal(BadParty.nothing_to_muster)
    return replace(record, picks=picks)


def check_muster(battle: Battle, seat: str) -> None:
    require(is_picking(battle, seat), BadParty.not_picking)
    if battle.party is None:
        raise Refusal(BadParty.no_such_clan)
    mustered(battle, battle.party, seat)


def muster(play: Play, seat: str) -> None:
    before, facing = play.party, deployment.facing_of(play.state, seat)
    record = mustered(play.state, before, seat)
    play.keep(record)
    follow(play, before)
    for member in record.members:
        if member.id not in record.picks and (unit := unit_of(play.state, member.id)):
            hiding.take_off(play, unit)
    add(play, record, [record.member(each) for each in record.picks if not unit_of(play.state, each)], facing)
