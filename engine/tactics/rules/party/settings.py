"""What the GM changes in a campaign: rewards, a clan's own numbers, and the numbers of the rules."""

from typing import TypeVar

from msgspec.structs import replace

from engine.api import Audience, Data, Late, NumberSet, PartyChange, Words, captions, event
from engine.tactics.data import classes
from engine.tactics.messages.party import Asset, BadParty, News, Setting
from engine.tactics.messages.terms import Term
from engine.tactics.model import party_commands as c
from engine.tactics.model.events import ClanNews, UnitFate
from engine.tactics.model.party import Record
from engine.tactics.rules.party import aftermath, members, store
from engine.tactics.rules.play import Play

_Changed = TypeVar("_Changed", bound=Data)


def apply(play: Play, change: PartyChange) -> None:
    party = play.party
    match change:
        case c.GiveRewards():
            _give_rewards(play, party.record(change.seat), change)
        case c.SetClan():
            _set_clan(play, party.record(change.seat), change)
        case c.SetMember():
            _set_member(play, party.record(change.seat), change)
        case c.SetNumbers():
            _log_differences(play, Setting.campaign, party.numbers, change.numbers)
            play.set(party=replace(party, numbers=change.numbers))
            for record in party.records:
                play.keep(_within_limits(play, record))
        case c.SetClass():
            role = change.numbers.role
            _log_differences(play, role, members.class_numbers(party, role), change.numbers)
            others = (each for each in party.classes if each.role != role)
            play.set(party=replace(party, classes=(*others, change.numbers)))
        case c.SetPrice():
            old = store.price(party, change.item)
            play.log(NumberSet(classes.ITEMS[change.item].name, Asset.price, old, change.price))
            play.set(party=replace(party, prices=tuple((dict(party.prices) | {change.item: change.price}).items())))


def _with_given(original: _Changed, **values: object) -> _Changed:
    return replace(original, **{name: value for name, value in values.items() if value is not None})


def _give_rewards(play: Play, record: Record, change: c.GiveRewards) -> None:
    if record.due is None:
        raise Late(BadParty.no_rewards(record.name))
    due = _with_given(record.due, renown=change.renown, coin=change.coin, training=change.training)
    play.keep(replace(record, due=due if change.items else replace(due, items=())))
    aftermath.give(play, record.id)


def _set_clan(play: Play, record: Record, change: c.SetClan) -> None:
    new = _with_given(record, tier=change.tier, renown=change.renown, coin=change.coin)
    play.keep(new)
    _log_number(play, record.name, Term.tier, record.tier, new.tier, None)
    _log_number(play, record.name, Asset.renown, record.renown, new.renown, Audience((record.id,)))
    _log_number(play, record.name, Asset.coin, record.coin, new.coin, Audience((record.id,)))


def _set_member(play: Play, record: Record, change: c.SetMember) -> None:
    member, audience = record.member(change.unit), Audience((record.id,))
    new = _with_given(member, training=change.training, injured=change.injured)
    play.keep(record.with_member(new))
    _log_number(play, member.name, Asset.training, member.training, new.training, audience)
    if new.injured != member.injured:
        news = News.set_injured if new.injured else News.recovered
        play.log(event(UnitFate(news(member.name))).kept_for(audience))


def _log_number(play: Play, who: str, number: Words, old: int, new: int, audience: Audience | None) -> None:
    if old != new:
        play.log(event(NumberSet(who, number, old, new), rule="campaign").kept_for(audience))


def _log_differences(play: Play, whose: Words, old: _Changed, new: _Changed) -> None:
    for name, caption in captions(type(old)).items():
        if (value := getattr(new, name)) != getattr(old, name):
            play.log(ClanNews(News.setting(whose, caption.title, caption.values.get(value, str(value)))))


def _within_limits(play: Play, record: Record) -> Record:
    """Its units put away what they may no longer have readied."""
    for member in record.members:
        readied = replace(member, readied=members.readiable(play.party, member, member.readied))
        record = store.carrying(record, readied, member.items[: play.party.numbers.readied_items])
    return record
