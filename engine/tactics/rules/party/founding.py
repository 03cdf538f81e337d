"""A clan enters the campaign: newly founded, or carried in from a battle or a library."""

from itertools import zip_longest

from msgspec.structs import replace

from engine.api import NAMES, NotYours, Refusal, Viewer, numbered, require
from engine.tactics.data import classes
from engine.tactics.messages.party import BadParty, News
from engine.tactics.messages.refusals import BadSetup
from engine.tactics.model.content import Roster, Sheet
from engine.tactics.model.events import ClanNews
from engine.tactics.model.numbers import MAX_MEMBERS
from engine.tactics.model.party import MAX_PARTY, Member, Party, Record
from engine.tactics.model.party_commands import FoundClan
from engine.tactics.model.state import Battle, Clan
from engine.tactics.rules.party import members, store
from engine.tactics.rules.play import Play


def check_may_found(party: Party, viewer: Viewer) -> None:
    if not (viewer.gm or viewer.person or viewer.seats):
        raise NotYours(BadParty.onlooker)
    require(len(party.records) < MAX_PARTY, BadParty.full(MAX_PARTY))
    for record in party.records:
        if record.id in viewer.seats and record.attendance != "retired" and not viewer.gm:
            raise Refusal(BadParty.has_clan(record.name))


def found(play: Play, viewer: Viewer, command: FoundClan) -> None:
    party = play.party
    check_may_found(party, viewer)
    size = party.numbers.starting_units
    roles = command.roles or classes.ready_made_roles(size)
    require(len(command.names) <= len(roles) == size, BadParty.starting_units(size))
    suggested, emblem = suggestion(party)
    name = command.name.strip() or suggested
    members.check_name(name, party.records)
    seat = numbered("party", {clan.id for clan in play.state.clans})
    record = Record(seat, name, command.emblem or emblem, coin=party.numbers.starting_coin)
    for role, unit_name in zip_longest(roles, command.names, fillvalue=""):
        record = members.with_recruit(party, record, role, unit_name)
    play.keep(record)
    play.state = with_benches(play.state)
    play.log(ClanNews(News.founded(name)))


def suggestion(party: Party) -> tuple[str, str]:
    """A name that no clan has, and an emblem."""
    taken = [record.name for record in party.records]
    name = min(classes.CLAN_NAMES, key=taken.count)
    return NAMES.free(name, taken), classes.CLAN_NAMES[name]


def with_benches(battle: Battle) -> Battle:
    """A clan of the party that is not in the battle is on its bench, so that its player keeps the seat."""
    present = {clan.id for clan in battle.clans}
    team = next((clan.team for clan in battle.clans if not clan.gm), 1)
    records = battle.party.records if battle.party else ()
    benched = (replace(clan_of(record, team), benched=True) for record in records if record.id not in present)
    return replace(battle, clans=(*battle.clans, *benched))


def clan_of(record: Record, team: int) -> Clan:
    return Clan(record.id, record.name, team, record.tier, (), record.emblem, "", gm=False)


def check_enrol(battle: Battle, party: Party, seat: str) -> None:
    clan = battle.clan(seat)
    require(not clan.gm, BadParty.no_such_clan)
    require(not party.find(seat), BadParty.enrolled(clan.name))
    require(len(party.records) < MAX_PARTY, BadParty.full(MAX_PARTY))


def enrol(play: Play, seat: str) -> None:
    """The clan that a seat has in a one-off battle, healed."""
    battle, clan = play.state, play.state.clan(seat)
    check_enrol(battle, play.party, seat)
    sheets = tuple(unit.sheet for unit in (*battle.units, *battle.lurkers) if unit.clan == seat)
    carry_in(play, seat, Roster(seat, clan.name, tier=clan.tier, units=sheets, emblem=clan.emblem))


def carry_in(play: Play, seat: str, roster: Roster) -> None:
    party = play.party
    require(roster.units, BadSetup.no_units(roster.name))
    name = NAMES.free(roster.name, [other.name for other in party.records if other.id != seat])
    earlier = party.find(seat)
    record = Record(seat, name, roster.emblem, roster.tier, coin=party.numbers.starting_coin)
    record = replace(record, serial=earlier.serial if earlier else 0)
    for sheet in roster.units[:MAX_MEMBERS]:
        record = _with_veteran(party, record, sheet)
    play.keep(record)
    play.log(ClanNews(News.enrolled(name)))


def _with_veteran(party: Party, record: Record, sheet: Sheet) -> Record:
    """Its own sheet serves it as a class. The items that it cannot carry go to the store."""
    names = [member.name for member in record.members]
    usable = tuple(ability for ability in sheet.abilities if not ability.is_text_only)
    member = Member(
        f"{record.id}-{record.serial + 1}",
        NAMES.free(sheet.name, names) if sheet.name in names else sheet.name,
        sheet.role,
        learned=tuple(ability.id for ability in usable),
        has_fought=True,
        own=replace(sheet, abilities=usable, items=(), leader=False, veiled=False),
        own_tier=record.tier,
        passives=tuple(ability for ability in sheet.abilities if ability.is_text_only),
    )
    member = members.fully_readied(party, member)
    stocked = store.stocked(replace(record, members=(*record.members, member), serial=record.serial + 1), sheet.items)
    brought = stocked.store[len(record.store) :]
    return store.carrying(stocked, member, brought[: party.numbers.readied_items])
