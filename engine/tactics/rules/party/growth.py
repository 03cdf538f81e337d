"""Between battles: what a Tactician spends renown, coin and training on. Each rule gives a clan's new record."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from engine.api import Refusal, Words, require
from engine.tactics.messages.party import Asset, BadParty, News
from engine.tactics.messages.refusals import BadSetup
from engine.tactics.model import party_commands as c
from engine.tactics.model.content import MAX_TIER
from engine.tactics.model.party import MAX_FUNDS, Member, Party, Record
from engine.tactics.rules.party import members, store


class Changed(NamedTuple):
    record: Record
    # For the clan's own log.
    news: Words = ""


def tier_price(party: Party, record: Record) -> int:
    return party.numbers.tier_renown + record.tier


def healing_price(party: Party, record: Record) -> int:
    return party.numbers.healing_coin * record.tier


def recruit_price(party: Party, record: Record) -> int:
    return party.numbers.recruit_coin * record.tier


def changed(party: Party, command: c.ClanCommand) -> Changed:
    record = party.record(command.seat)
    match command:
        case c.MemberCommand():
            return _member_changed(party, record, record.member(command.unit), command)
        case c.RenameClan():
            members.check_name(command.name, (other for other in party.records if other is not record))
            return Changed(replace(record, name=command.name), News.renamed(record.name, command.name))
        case c.Buy():
            return _buy(party, record, command)
        case c.Sell():
            return _sell(party, record, command.item)
        case c.Hire():
            return _hire(party, record, command)
    return _raise_tier(party, record)


def _member_changed(party: Party, record: Record, member: Member, command: c.MemberCommand) -> Changed:
    match command:
        case c.RenameMember():
            members.check_name(command.name, (other for other in record.members if other is not member))
            return Changed(record.with_member(replace(member, name=command.name)))
        case c.Design():
            return Changed(record.with_member(_designed(party, member, command)))
        case c.Learn():
            return _learn(party, record, member, command.ability)
        case c.ChangeClass():
            return _change_class(party, record, member, command.role)
        case c.Equip():
            return Changed(_equipped(party, record, member, command))
        case c.Heal():
            return _heal(party, record, member)
    return _dismiss(record, member)


def _left(who: str, has: int, price: int, some: Callable[[int], Words]) -> int:
    if has < price:
        raise Refusal(BadParty.short(some(price), who, str(has)))
    return has - price


def _paying(record: Record, price: int) -> Record:
    return replace(record, coin=_left(record.name, record.coin, price, Asset.some_coin))


def _trained(member: Member, price: int) -> Member:
    return replace(member, training=_left(member.name, member.training, price, Asset.some_training))


def _raise_tier(party: Party, record: Record) -> Changed:
    require(record.tier < MAX_TIER, BadParty.top_tier(MAX_TIER))
    renown = _left(record.name, record.renown, tier_price(party, record), Asset.some_renown)
    return Changed(replace(record, tier=record.tier + 1, renown=renown))


def _buy(party: Party, record: Record, command: c.Buy) -> Changed:
    price = store.price(party, command.item)
    store.check_room(record)
    bought = replace(record, store=(*record.store, command.item))
    if command.unit:
        member = record.member(command.unit)
        bought = _equipped(party, bought, member, c.Equip(record.id, member.id, items=(*member.items, command.item)))
    return Changed(_paying(bought, price), News.bought(record.name, members.item(record, command.item).name, price))


def _sell(party: Party, record: Record, item: str) -> Changed:
    require(item in record.store, BadParty.not_in_store)
    price = store.sale_price(party, item)
    sold = replace(record, store=store.without(record.store, [item]), coin=min(MAX_FUNDS, record.coin + price))
    return Changed(sold, News.sold(record.name, members.item(record, item).name, price))


def _hire(party: Party, record: Record, command: c.Hire) -> Changed:
    require(len(record.members) < party.numbers.max_units, BadParty.clan_full(party.numbers.max_units))
    price = recruit_price(party, record)
    hired = members.with_recruit(party, _paying(record, price), command.role, command.name)
    return Changed(hired, News.recruited(record.name, hired.members[-1].name, command.role, price))


def _designed(party: Party, member: Member, command: c.Design) -> Member:
    require(not member.has_fought, BadParty.has_fought(member.name))
    require(command.role in members.roles(member), BadParty.no_such_class)
    member = replace(member, role=command.role, readied=())
    taught = members.of_class(member)
    count = min(len(member.learned), len(taught))
    learned = command.abilities or tuple(taught[:count])
    require(set(learned) <= set(taught), BadParty.not_of_class(member.name, member.role))
    require(len(learned) == len(set(learned)) == count, BadParty.keeps_count(member.name, count))
    return members.fully_readied(party, replace(member, learned=learned))


def _learn(party: Party, record: Record, member: Member, ability: str) -> Changed:
    require(ability not in member.learned, BadParty.knows(member.name))
    require(ability in members.of_class(member), BadParty.not_of_class(member.name, member.role))
    readied = members.readiable(party, member, (*member.readied, ability))
    taught = replace(_trained(member, party.numbers.learning), learned=(*member.learned, ability), readied=readied)
    return Changed(record.with_member(taught), News.learned(member.name, members.ability(member, ability).name))


def _change_class(party: Party, record: Record, member: Member, role: str) -> Changed:
    require(role in members.roles(member), BadParty.no_such_class)
    require(role != member.role, BadParty.same_class(member.name, role))
    retrained = members.fully_readied(party, replace(_trained(member, party.numbers.class_change), role=role))
    return Changed(record.with_member(retrained), News.changed_class(member.name, role))


def _equipped(party: Party, record: Record, member: Member, command: c.Equip) -> Record:
    numbers = party.numbers
    if command.abilities is not None:
        readied = tuple(dict.fromkeys(command.abilities))
        require(set(readied) <= set(member.learned), BadSetup.unknown_abilities(member.name))
        require(len(readied) <= numbers.readied_abilities, BadParty.slots_full(numbers.readied_abilities))
        require(members.readiable(party, member, readied) == readied, BadParty.borrowed(numbers.borrowed_abilities))
        member = replace(member, readied=readied)
    items = member.items if command.items is None else command.items
    require(len(items) <= numbers.readied_items, BadParty.slots_full(numbers.readied_items))
    return store.carrying(record, member, items)


def _heal(party: Party, record: Record, member: Member) -> Changed:
    require(member.injured, BadParty.not_injured(member.name))
    price = healing_price(party, record)
    return Changed(_paying(record, price).with_member(replace(member, injured=False)), News.healed(member.name, price))


def _dismiss(record: Record, member: Member) -> Changed:
    require(len(record.members) > 1, BadParty.last_unit)
    return Changed(without_member(record, member), News.dismissed(record.name, member.name))


def without_member(record: Record, member: Member) -> Record:
    """Its items go to the store."""
    return replace(
        record,
        members=tuple(other for other in record.members if other.id != member.id),
        store=(*record.store, *member.items),
        picks=tuple(other for other in record.picks if other != member.id),
    )
