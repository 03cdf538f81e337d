"""A clan's items, and the shop."""

from collections import Counter
from collections.abc import Iterable

from msgspec.structs import replace

from engine.api import Refusal, numbered, require
from engine.tactics.data import classes
from engine.tactics.messages.party import BadParty
from engine.tactics.model.content import Technique
from engine.tactics.model.party import MAX_STORE, Member, Party, Record


def price(party: Party, item_id: str) -> int:
    if item_id not in classes.PRICES:
        raise Refusal(BadParty.no_such_item)
    return dict(party.prices).get(item_id, classes.PRICES[item_id])


def sale_price(party: Party, item_id: str) -> int:
    require(item_id in classes.PRICES, BadParty.unsellable)
    return price(party, item_id) * party.numbers.sale_percent // 100


def without(items: Iterable[str], removed: Iterable[str]) -> tuple[str, ...]:
    """One of each goes for each time that it is in `removed`."""
    return tuple((Counter(items) - Counter(removed)).elements())


def stocked(record: Record, items: Iterable[Technique]) -> Record:
    """With these at the end of its store. One that is not the shop's gets an id of the clan's own."""
    for item in items:
        known = (*classes.ITEMS.values(), *record.own_items)
        same = next((each for each in known if each == replace(item, id=each.id)), None)
        if same is None:
            same = replace(item, id=numbered("own-item", {each.id for each in known}))
            record = replace(record, own_items=(*record.own_items, same))
        record = replace(record, store=(*record.store, same.id))
    return record


def check_room(record: Record) -> None:
    require(len(record.store) < MAX_STORE, BadParty.store_full(MAX_STORE))


def carrying(record: Record, member: Member, items: Iterable[str]) -> Record:
    """The member has these items in place of its own, by exchange with the store."""
    carried, at_hand = tuple(items), (*record.store, *member.items)
    require(Counter(carried) <= Counter(at_hand), BadParty.not_in_store)
    return replace(record.with_member(replace(member, items=carried)), store=without(at_hand, carried))


def after_using(record: Record, member: Member, used: Iterable[str]) -> Record:
    """What it used is gone, and is replaced from the store as far as that goes."""
    for item in used:
        if item in record.store:
            record = replace(record, store=without(record.store, [item]))
        else:
            member = replace(member, items=without(member.items, [item]))
    return record.with_member(member)
