"""Reads a table's new steps for one person, after they are stored, and queues what that person should hear of."""

from collections.abc import Sequence
from dataclasses import replace

from engine.core.game.viewer import Viewer
from engine.core.messages import Words
from webapp.alerts import people
from webapp.common.names import Names
from webapp.storage.alerts import Kind, Recipient
from webapp.storage.store import Entry, now
from webapp.tables import whispers
from webapp.tables.access import Participant
from webapp.tables.events import Emoted, LinkWithdrawn, MemberRemoved, Said
from webapp.tables.live_table import LiveTable

# An alert waits this long for the rest of a burst.
SETTLE_MS = 2000
# Someone who does not come back hears of more chat only after this.
REPEAT_CHAT_MS = 6 * 3600 * 1000
_MAX_STEPS_READ = 200
_MAX_TABLES_COMPARED = 10


def examine(live: LiveTable, before: Recipient, *, is_present: bool) -> None:
    with live.lock:
        first = max(before.examined + 1, live.seq - _MAX_STEPS_READ)
        entries = list(live.store.entries_from(live.id, first, live.seq))
        if not entries:
            return
        channels = live.store.alerts.channels_of(live.id, before.person)
        who = next(filter(None, (people.owner(live, channel) for channel in channels)), None)
        names = _names_in_the_log(who) if who else ()
        own = [entry for entry in entries if entry.author in names]
        seen_at = max([before.seen_at, *(entry.at for entry in own)])
        after = replace(before, examined=live.seq, told=dict(before.told), seen_at=seen_at)

        new: dict[Kind, int] = {}
        ended = _ended(live, before, own)
        for kind in ended:
            after.told.pop(kind, None)
        if "move" not in after.told and people.wait_for(live, live.table, before.person):
            new["move"] = now()
        if "end" not in after.told and people.has_ended(live):
            new["end"] = entries[-1].at
        if who and not is_present:
            new |= _spoken(live, after, who.viewer, [entry for entry in entries if entry.author not in names])

    after.told.update(new)
    wanted = {kind: at for kind, at in new.items() if kind in before.kinds}
    # A reminder belongs to its wait, but one for a wait that has just begun may already be in the queue.
    if "move" in ended and "move" not in new:
        ended.append("deadline")
    live.store.alerts.record_examination(before, after, wanted, ended, now() + SETTLE_MS)
    if any(event.is_a(MemberRemoved, LinkWithdrawn) for entry in entries for event in entry.events):
        people.own_channels(live, before.person)


def _names_in_the_log(who: Participant) -> tuple[Words, ...]:
    return (Names.gm, Names.gm_for_player) if who.viewer.gm else (who.name,)


def _ended(live: LiveTable, recipient: Recipient, own: Sequence[Entry]) -> list[Kind]:
    ended: list[Kind] = []
    if "move" in recipient.told and not _was_awaited_throughout(live, recipient, own):
        ended.append("move")
    if "end" in recipient.told and live.table.in_play and not live.status.over:
        ended.append("end")
    return ended


def _was_awaited_throughout(live: LiveTable, recipient: Recipient, own: Sequence[Entry]) -> bool:
    """One wait may have ended and another begun since the last look, such as around a bot's quick move."""
    latest = range(live.seq - 1, recipient.examined, -1)[:_MAX_TABLES_COMPARED]
    # Most waits end with the person's own last step, however many have followed it.
    earlier = dict.fromkeys((*latest, *(entry.seq for entry in own[-1:] if entry.seq < live.seq)))
    if not people.wait_for(live, live.table, recipient.person):
        return False
    return all(people.wait_for(live, live.table_at(seq), recipient.person) for seq in earlier)


def _spoken(live: LiveTable, recipient: Recipient, viewer: Viewer, by_others: Sequence[Entry]) -> dict[Kind, int]:
    """When they were last whispered to, and when anyone last spoke, unless they have been told and not yet come."""
    latest: dict[Kind, int] = {}
    for entry in live.readable(by_others, viewer):
        for event in entry.events:
            if whispers.is_for(viewer, entry, event):
                latest["whisper"] = entry.at
            elif event.is_a(Said, Emoted):
                latest["chat"] = entry.at

    def is_news(kind: Kind, at: int) -> bool:
        told_at = recipient.told.get(kind, 0)
        return kind in recipient.kinds and (recipient.seen_at >= told_at or at - told_at > REPEAT_CHAT_MS)

    return {kind: at for kind, at in latest.items() if is_news(kind, at)}
