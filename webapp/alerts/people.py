"""Whether a person is awaited, and whether their channels are still theirs."""

from engine.core.errors import NotYours
from webapp.storage.alerts import Channel
from webapp.tables.access import GM_ROLE, Caller, Participant, subjects
from webapp.tables.awaited import Awaited, awaited, person_of
from webapp.tables.games import game_of
from webapp.tables.live_table import LiveTable
from webapp.tables.table import Table


def wait_for(live: LiveTable, table: Table, person: str) -> Awaited | None:
    """At this table as it is or was. The GM is not called for a seat whose key someone has used."""
    by_key = subjects(live.store.visitors.of(live.id), "seat") if person == GM_ROLE else ()
    return awaited(table, game_of(table, live.own_game), person, by_key)


def has_ended(live: LiveTable) -> bool:
    return live.table.in_play and live.status.over


def view_of(person: str) -> str:
    return "gm" if person == GM_ROLE else "play"


def owner(live: LiveTable, channel: Channel) -> Participant | None:
    """None once its member has been removed, or the key that set it up has been withdrawn."""
    roles = live.store.access.current_roles(channel.holder, live.id)
    kept = tuple(role for role in roles if role in (channel.person, f"member:{channel.person}"))
    try:
        who = live.participant(Caller(channel.holder, kept, view_of(channel.person)))
    except NotYours:
        return None
    return who if person_of(who.viewer) == channel.person else None


def own_channels(live: LiveTable, person: str) -> list[Channel]:
    """Any that are no longer theirs are deleted."""
    channels = live.store.alerts.channels_of(live.id, person)
    if lapsed := [channel.id for channel in channels if not owner(live, channel)]:
        live.store.alerts.remove_channels(*lapsed)
    return [channel for channel in channels if channel.id not in lapsed]
