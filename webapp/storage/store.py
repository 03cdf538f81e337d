"""Each table's steps and snapshots, and the way to whatever else is stored."""

import secrets
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import Executable, Row, String, bindparam, func, insert, literal, select, update
from sqlalchemy.exc import IntegrityError

from engine.core.dice import Roll
from engine.core.notes import Note
from engine.core.patches import Patch, patched
from webapp.storage.belongings import Belongings
from webapp.storage.bus import Bus
from webapp.storage.database import Bound, Database, Unusable
from webapp.storage.keyring import Keyring
from webapp.storage.schema import FORMAT, settings, snapshots, steps, tables

SNAPSHOT_EVERY = 100
_LOG_BATCH = 200
_LAST = 2**31 - 1


class Overtaken(Exception):
    """Another process stored a step with this sequence number first."""


@dataclass(frozen=True)
class Entry:
    """A step as the log knows it. `at` is in milliseconds since 1970."""

    seq: int
    at: int
    author: str
    notes: tuple[Note, ...]


@dataclass(frozen=True)
class Record:
    """A step in full: what was asked, what was rolled, and what it changed."""

    entry: Entry
    receipt: str
    command: object
    rolls: tuple[Roll, ...]
    patch: Patch


@dataclass(frozen=True)
class Saved:
    seed: bytes
    seq: int
    state: Any


class StoredStep(msgspec.Struct, forbid_unknown_fields=True):
    """A step with its parts still in JSON, as it travels in an export."""

    seq: int
    at: int
    author: str
    command: msgspec.Raw
    rolls: msgspec.Raw
    notes: msgspec.Raw
    patch: msgspec.Raw


class History(msgspec.Struct):
    """A table's past, ready to store. Its states are in JSON."""

    steps: list[StoredStep]
    snapshots: dict[int, str]
    last: str


_JSON_PARTS = ("command", "rolls", "notes", "patch")
# Every command runs these, and building a statement takes longer than running it.
_TABLE = bindparam("table", type_=String)
_RECEIPTED = select(steps.c.seq, steps.c.command).where(
    steps.c.table_id == _TABLE, steps.c.receipt == bindparam("receipt")
)
_LATEST = select(func.max(steps.c.seq)).where(steps.c.table_id == _TABLE)
_INSERT_STEP = insert(steps)


def now() -> int:
    return time.time_ns() // 1_000_000


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Store:
    def __init__(self, database: Database) -> None:
        self._db = database
        self.belongings = Belongings(database)
        self.keyring = Keyring(database)
        self.bus = Bus(database)
        self.shared = database.shared

    def ping(self) -> None:
        self._db.read(select(literal(1)).select_from(settings))

    def secret(self) -> str:
        """Signs cookies. It is kept in the database so that they outlive a restart."""
        with suppress(IntegrityError):
            self._db.write(insert(settings).values(name="secret", value=secrets.token_hex(32)))
        return str(self._db.read(select(settings.c.value).where(settings.c.name == "secret"))[0].value)

    def create(self, table_id: str, seed: bytes, first: Record, state: object) -> None:
        self._db.write(insert(tables).values(id=table_id, seed=seed.hex()), *_inserts(table_id, first, state))

    def create_from(self, table_id: str, seed: bytes, past: History, last: Record, state: object) -> None:
        """A table with a history from elsewhere, and one step of its own."""
        place = {"table_id": table_id, "format": FORMAT}
        rows = [
            {**place, "seq": step.seq, "at": step.at, "author": step.author, "receipt": f"imported {step.seq}"}
            | {part: bytes(getattr(step, part)).decode() for part in _JSON_PARTS}
            for step in past.steps
        ]
        self._db.write(
            insert(tables).values(id=table_id, seed=seed.hex()),
            (insert(steps), rows),
            (insert(snapshots), [{**place, "seq": seq, "state": each} for seq, each in past.snapshots.items()]),
            *_inserts(table_id, last, state),
        )

    def history(self, table_id: str, upto: int) -> Iterator[StoredStep]:
        columns = (steps.c[name] for name in ("format", "at", "author", *_JSON_PARTS))
        for row in map(_readable, self._scan(table_id, 1, upto, *columns)):
            yield StoredStep(row.seq, row.at, row.author, *(msgspec.Raw(getattr(row, p)) for p in _JSON_PARTS))

    def append(
        self, table_id: str, record: Record, state: object, seed: bytes | None = None, also: Iterable[Executable] = ()
    ) -> None:
        """With a seed, the dice come from that one after this step. `also` is committed with it."""
        reseed = [update(tables).where(tables.c.id == table_id).values(seed=seed.hex())] if seed else []
        try:
            self._db.write(
                *_inserts(table_id, record, state), *reseed, *also, *self.bus.statements(table_id, "step", None)
            )
        except IntegrityError:
            raise Overtaken from None

    def load(self, table_id: str, upto: int = _LAST) -> Saved | None:
        """The latest snapshot with the patches since. No rule runs, so a change to the rules cannot break it."""
        query = select(tables.c.seed, snapshots).join(snapshots).where(tables.c.id == table_id, snapshots.c.seq <= upto)
        found = self._db.read(query.order_by(snapshots.c.seq.desc()).limit(1))
        if not found:
            return None
        snapshot = _readable(found[0])
        state, seq = msgspec.json.decode(snapshot.state), snapshot.seq
        since = select(steps.c.seq, steps.c.format, steps.c.patch).where(
            steps.c.table_id == table_id, steps.c.seq > seq, steps.c.seq <= upto
        )
        for row in map(_readable, self._db.read(since.order_by(steps.c.seq))):
            state, seq = patched(state, msgspec.json.decode(row.patch)), row.seq
        # Another server may have retired the seed between the two queries.
        if upto == _LAST and self._db.read(select(tables.c.seed).where(tables.c.id == table_id)) != [(snapshot.seed,)]:
            return self.load(table_id)
        return Saved(bytes.fromhex(snapshot.seed), seq, state)

    def receipted(self, table_id: str, receipt: str) -> tuple[int, str] | None:
        """The sequence number and the JSON of the command that was stored under this receipt."""
        rows = self._db.read(_RECEIPTED, {"table": table_id, "receipt": receipt})
        return next(((row.seq, row.command) for row in rows), None)

    def latest(self, table_id: str) -> int:
        """The number of a table's last step, or 0 if it has gone."""
        return int(self._db.read(_LATEST, {"table": table_id})[0][0] or 0)

    def history_size(self, table_id: str) -> int:
        """In characters."""
        of_steps = sum((func.length(steps.c[part]) for part in _JSON_PARTS), start=func.length(steps.c.author))
        sums = ((steps, of_steps), (snapshots, func.length(snapshots.c.state)))
        return sum(self._db.read(select(func.sum(size)).where(t.c.table_id == table_id))[0][0] or 0 for t, size in sums)

    def entries_before(self, table_id: str, before: int) -> Iterator[Entry]:
        """The log, newest first, read only as far as it is consumed."""
        query = select(steps.c.seq, steps.c.at, steps.c.author, steps.c.notes).where(steps.c.table_id == table_id)
        while rows := self._db.read(query.where(steps.c.seq < before).order_by(steps.c.seq.desc()).limit(_LOG_BATCH)):
            for row in rows:
                yield Entry(row.seq, row.at, row.author, msgspec.json.decode(row.notes, type=tuple[Note, ...]))
            before = rows[-1].seq

    def entries_from(self, table_id: str, first: int, last: int) -> Iterator[Entry]:
        """The log, oldest first."""
        for row in self._scan(table_id, first, last, steps.c.at, steps.c.author, steps.c.notes):
            yield Entry(row.seq, row.at, row.author, msgspec.json.decode(row.notes, type=tuple[Note, ...]))

    def rolls(self, table_id: str) -> Iterator[Roll]:
        for row in self._scan(table_id, 1, _LAST, steps.c.rolls):
            yield from msgspec.json.decode(row.rolls, type=list[Roll])

    def _scan(self, table_id: str, first: int, last: int, *columns: Any) -> Iterator[Row[Any]]:
        query = select(steps.c.seq, *columns).where(steps.c.table_id == table_id, steps.c.seq <= last)
        while rows := self._db.read(query.where(steps.c.seq >= first).order_by(steps.c.seq).limit(_LOG_BATCH)):
            yield from rows
            first = rows[-1].seq + 1
            # Lets other requests in.
            time.sleep(0.001)


def _inserts(table_id: str, record: Record, state: object) -> Iterator[Executable | Bound]:
    entry = record.entry
    place = {"table_id": table_id, "seq": entry.seq, "format": FORMAT}
    parts = zip(_JSON_PARTS, (record.command, record.rolls, entry.notes, record.patch), strict=True)
    row = {**place, "at": entry.at, "receipt": record.receipt, "author": entry.author}
    yield _INSERT_STEP, row | {name: as_json(part) for name, part in parts}
    if entry.seq % SNAPSHOT_EVERY == 1:
        yield insert(snapshots).values(**place, state=as_json(state))


def _readable(row: Row[Any]) -> Row[Any]:
    if row.format > FORMAT:
        raise Unusable("This table was saved by a newer Fraytable. Upgrade the server to open it.")
    return row
