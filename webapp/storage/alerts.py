"""Who wants alerts, where each is sent, and the queue of those yet to leave. It is no part of a table's history."""

import secrets
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

import msgspec
from sqlalchemy import ColumnElement, Executable, delete, exists, func, insert, literal, select, update
from sqlalchemy.exc import IntegrityError

from webapp.storage.database import Database
from webapp.storage.schema import alert_channels as channels
from webapp.storage.schema import alert_presence as presence
from webapp.storage.schema import alert_queue as queue
from webapp.storage.schema import alert_recipients as recipients
from webapp.storage.schema import settings, steps

Kind = Literal["move", "deadline", "whisper", "chat", "end", "test"]
_PUSH_KEY = "push key"


@dataclass(frozen=True)
class Recipient:
    """A person at one table. Times are in milliseconds since 1970."""

    table_id: str
    person: str
    # The kinds that they want.
    kinds: tuple[Kind, ...]
    language: str
    # Where they reach this server, if that is known.
    address: str
    # The last step that has been searched for news for them.
    examined: int
    # When they were last queued each kind that is not to be repeated yet.
    told: dict[Kind, int]
    # When they last looked at the table, or played.
    seen_at: int = 0


@dataclass(frozen=True)
class Channel:
    """One place that a person's alerts go: their webhook, or a browser."""

    id: str
    table_id: str
    person: str
    # The hash of the key or the browser that set it up. It lasts while that still opens the table as this person.
    holder: str
    url: str = field(repr=False)
    # A browser's keys, in JSON. A webhook has none.
    push_keys: str = field(default="", repr=False)
    # In a row, with the cause and the HTTP status of the last.
    failures: int = 0
    problem: str = ""
    status: int = 0
    paused: bool = False
    not_before: int = 0
    # A server is sending to it until then.
    claimed_until: int = 0
    sent_at: int = 0
    # The last thing that it took was a test.
    passed_test: bool = False


@dataclass(frozen=True)
class Queued:
    kind: Kind
    stamp: str
    # When it happened. For a reminder, the deadline.
    at: int


class AlertStore:
    def __init__(self, database: Database) -> None:
        self._db = database

    def push_key(self) -> str:
        return next((row[0] for row in self._db.read(select(settings.c.value).where(settings.c.name == _PUSH_KEY))), "")

    def keep_push_key(self, key: str) -> None:
        """Unless another server has made one first."""
        with suppress(IntegrityError):
            self._db.write(insert(settings).values(name=_PUSH_KEY, value=key))

    # Recipients

    def recipient(self, table_id: str, person: str) -> Recipient | None:
        rows = self._db.read(select(recipients).where(*_of(recipients, table_id, person)))
        return _recipient(rows[0]) if rows else None

    def recipients_at(self, table_ids: Collection[str]) -> list[Recipient]:
        """Only those who have somewhere for their alerts to go."""
        query = select(recipients).where(recipients.c.table_id.in_(table_ids), _has_a_channel())
        return [_recipient(row) for row in self._db.read(query)]

    def tables_not_examined(self) -> list[str]:
        latest = select(func.max(steps.c.seq)).where(steps.c.table_id == recipients.c.table_id).scalar_subquery()
        query = select(recipients.c.table_id).where(recipients.c.examined < latest, _has_a_channel()).distinct()
        return [row.table_id for row in self._db.read(query)]

    def add_recipient(self, recipient: Recipient) -> None:
        """It replaces any that there was."""
        row = asdict(recipient) | {"kinds": _json(recipient.kinds), "told": _json(recipient.told), "stamp": ""}
        old = delete(recipients).where(*_of(recipients, recipient.table_id, recipient.person))
        with suppress(IntegrityError):
            self._db.write(old, insert(recipients).values(row))

    def change_recipient(self, table_id: str, person: str, **changes: Any) -> None:
        values = {name: _json(value) if name == "kinds" else value for name, value in changes.items()}
        self._db.write(update(recipients).where(*_of(recipients, table_id, person)).values(values))

    def record_examination(
        self, before: Recipient, after: Recipient, new: Mapping[Kind, int], ended: Collection[Kind], due_at: int
    ) -> None:
        """Queues what is `new`, and drops what has `ended`. If several servers try, only the first does it."""
        stamp, own = secrets.token_hex(8), _of(recipients, before.table_id, before.person)
        advance = update(recipients).where(*own, recipients.c.examined == before.examined)
        changes = {"examined": after.examined, "told": _json(after.told), "stamp": stamp}
        if after.seen_at > before.seen_at:
            changes["seen_at"] = after.seen_at
        is_first = exists().where(*own, recipients.c.stamp == stamp)
        theirs = (*_of(channels, before.table_id, before.person), is_first)
        statements: list[Executable] = [advance.values(changes)]
        if ended:
            statements.append(_dropping(theirs, ended))
        for kind, at in new.items():
            statements += _queueing(theirs, kind, at, due_at)
        self._db.write(*statements)

    # Presence

    def record_presence(self, server: str, people: Iterable[tuple[Recipient, int]]) -> None:
        """Each with its `seen_at` and `language` as they now are, and the time until which it counts as present."""
        statements: list[Executable] = []
        for each, until in people:
            table_id, person = each.table_id, each.person
            outdated = (presence.c.server == server) | (presence.c.until < each.seen_at)
            seen = {"seen_at": each.seen_at, "language": each.language}
            statements += [
                update(recipients).where(*_of(recipients, table_id, person)).values(seen),
                delete(presence).where(*_of(presence, table_id, person), outdated),
                insert(presence).values(table_id=table_id, person=person, server=server, until=until),
            ]
        # A table may have been deleted meanwhile. Those who are still present are soon stored again.
        if statements:
            with suppress(IntegrityError):
                self._db.write(*statements)

    def present_until(self, table_id: str, person: str) -> int:
        return self._db.read(select(func.max(presence.c.until)).where(*_of(presence, table_id, person)))[0][0] or 0

    # Channels

    def channel(self, channel_id: str) -> Channel | None:
        return next(iter(self._channels(channels.c.id == channel_id)), None)

    def channels_of(self, table_id: str, person: str) -> list[Channel]:
        return self._channels(*_of(channels, table_id, person))

    def paused_at(self, table_ids: Collection[str]) -> list[Channel]:
        return self._channels(channels.c.table_id.in_(table_ids), channels.c.paused)

    def add_channel(self, channel: Channel) -> None:
        """One with the same id keeps its queue, and any server that is sending to it keeps its claim."""
        row = asdict(channel)
        try:
            self._db.write(insert(channels).values(row))
        except IntegrityError:
            del row["claimed_until"]
            self._db.write(update(channels).where(channels.c.id == channel.id).values(row))

    def renew_browser(self, holder: str, url: str, push_keys: str) -> None:
        """A browser has one subscription for all its tables."""
        outdated = (channels.c.holder == holder, channels.c.push_keys != "", channels.c.url != url)
        fresh = {"url": url, "push_keys": push_keys, "failures": 0, "problem": "", "paused": False, "not_before": 0}
        self._db.write(update(channels).where(*outdated).values(fresh))

    def change_channel(self, channel_id: str, **changes: Any) -> None:
        self._db.write(update(channels).where(channels.c.id == channel_id).values(changes))

    def remove_channels(self, *channel_ids: str) -> None:
        self._db.write(delete(channels).where(channels.c.id.in_(channel_ids)))

    def hold_back(self, url: str, until: int) -> None:
        """Several people may share a webhook, and its limits."""
        sooner = (channels.c.url == url, channels.c.not_before < until)
        self._db.write(update(channels).where(*sooner).values(not_before=until))

    # The queue

    def reminding(self, table_id: str, person: str, deadline: int) -> list[Executable]:
        """For a transaction. It queues a reminder of a deadline, if this person has alerts."""
        return _queueing(_of(channels, table_id, person), "deadline", deadline, due_at=0)

    def remind(self, table_id: str, person: str, deadline: int) -> None:
        with suppress(IntegrityError):
            self._db.write(*self.reminding(table_id, person, deadline))

    def queue_test(self, channel_id: str, now: int) -> None:
        with suppress(IntegrityError):
            self._db.write(*_queueing([channels.c.id == channel_id], "test", now, due_at=0))

    def due(self, now: int, limit: int) -> list[tuple[str, str]]:
        """The id and the table of each channel that has something to send, those that have waited longest first."""
        query = select(channels.c.id, channels.c.table_id).join(queue, queue.c.channel_id == channels.c.id)
        query = query.where(queue.c.due_at <= now, *_is_free(now)).group_by(channels.c.id, channels.c.table_id)
        return [(row.id, row.table_id) for row in self._db.read(query.order_by(func.min(queue.c.due_at)).limit(limit))]

    def claim(self, channel_id: str, now: int, until: int) -> bool:
        """True for only one server."""
        is_due = exists().where(queue.c.channel_id == channel_id, queue.c.due_at <= now)
        claim = update(channels).where(channels.c.id == channel_id, is_due, *_is_free(now))
        return self._db.write(claim.values(claimed_until=until)) == 1

    def queued(self, channel_id: str) -> list[Queued]:
        rows = self._db.read(select(queue).where(queue.c.channel_id == channel_id))
        return [Queued(row.kind, row.stamp, row.at) for row in rows]

    def release(
        self, channel: Channel, done: Iterable[Queued], held: Mapping[Queued, int], changes: Mapping[str, Any]
    ) -> None:
        """Ends a claim. The `changes` are made only if the channel still has the address that was tried."""
        own, this = queue.c.channel_id == channel.id, channels.c.id == channel.id
        statements: list[Executable] = [update(channels).where(this).values(claimed_until=0)]
        if changes:
            statements.append(update(channels).where(this, channels.c.url == channel.url).values(dict(changes)))
        statements.append(delete(queue).where(own, queue.c.stamp.in_([each.stamp for each in done])))
        statements += [update(queue).where(own, queue.c.stamp == each.stamp).values(due_at=held[each]) for each in held]
        self._db.write(*statements)

    def _channels(self, *conditions: ColumnElement[bool]) -> list[Channel]:
        rows = self._db.read(select(channels).where(*conditions).order_by(channels.c.id))
        return [Channel(**row._mapping) for row in rows]


def _of(table: Any, table_id: str, person: str) -> tuple[ColumnElement[bool], ...]:
    return table.c.table_id == table_id, table.c.person == person


def _has_a_channel() -> ColumnElement[bool]:
    return exists().where(channels.c.table_id == recipients.c.table_id, channels.c.person == recipients.c.person)


def _is_free(now: int) -> tuple[ColumnElement[bool], ...]:
    return ~channels.c.paused, channels.c.not_before <= now, channels.c.claimed_until <= now


def _dropping(which: Iterable[ColumnElement[bool]], kinds: Collection[Kind]) -> Executable:
    return delete(queue).where(queue.c.kind.in_(kinds), queue.c.channel_id.in_(select(channels.c.id).where(*which)))


def _queueing(which: Collection[ColumnElement[bool]], kind: Kind, at: int, due_at: int) -> list[Executable]:
    """A channel's queue has one place for each kind."""
    values = {"kind": kind, "stamp": secrets.token_hex(8), "at": at, "due_at": due_at}
    constants = [literal(value, queue.c[name].type) for name, value in values.items()]
    rows = select(channels.c.id, channels.c.table_id, *constants).where(*which)
    return [_dropping(which, [kind]), insert(queue).from_select(["channel_id", "table_id", *values], rows)]


def _recipient(row: Any) -> Recipient:
    kinds, told = tuple(msgspec.json.decode(row.kinds)), msgspec.json.decode(row.told)
    return Recipient(row.table_id, row.person, kinds, row.language, row.address, row.examined, told, row.seen_at)


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()
