"""Each table's steps and snapshots, and the way to whatever else is stored."""

import secrets
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import Executable, Row, String, bindparam, delete, func, insert, literal, select, update
from sqlalchemy.exc import IntegrityError

from engine.core import plain_json
from engine.core.dice.sources import Roll
from engine.core.game.events import Event
from engine.core.messages import Words, _
from engine.core.patches import Patch, patched
from webapp import time_slices
from webapp.common.names import Names, in_english, recognised
from webapp.storage import authors
from webapp.storage.access import AccessStore
from webapp.storage.alerts import AlertStore
from webapp.storage.bus import Bus
from webapp.storage.database import Bound, Database, Unusable
from webapp.storage.last_visits import LastVisitStore
from webapp.storage.notes import NoteStore
from webapp.storage.pictures import PictureStore
from webapp.storage.schema import FORMAT, settings, snapshots, steps, tables
from webapp.storage.summaries import SummaryStore
from webapp.storage.visitors import Visitors

_MIN_STEPS_A_SNAPSHOT, _MAX_STEPS_A_SNAPSHOT = 100, 2000
_SNAPSHOT_BYTES_A_STEP = 1000
_LOG_BATCH = 200
_DOCUMENT_BATCH = 50
# Read or written at once, so that no other table waits long for the database.
_BATCH_BYTES = 1_000_000
_LAST = 2**31 - 1


class Overtaken(Exception):
    """Another process stored a step with this sequence number first."""


@dataclass(frozen=True)
class Entry:
    """A step as the log knows it. `at` is in milliseconds since 1970."""

    seq: int
    at: int
    author: Words
    events: tuple[Event, ...]

    def with_events(self, events: Iterable[Event]) -> "Entry":
        return Entry(self.seq, self.at, self.author, tuple(events))


@dataclass(frozen=True)
class Record:
    """A step in full: what was asked, what was rolled, and what it changed."""

    entry: Entry
    receipt: str
    command: object
    rolls: tuple[Roll, ...]
    patch: Patch
    documents: tuple[msgspec.Raw, ...] = ()


@dataclass(frozen=True)
class Saved:
    seed: bytes
    seq: int
    state: Any
    # The step with which the next snapshot is due.
    next_snapshot: int


EMPTY_LIST = msgspec.Raw(b"[]")


class StoredStep(msgspec.Struct, forbid_unknown_fields=True, omit_defaults=True):
    """A step with its parts still in JSON, as it travels in an export."""

    seq: int
    at: int
    author: str
    command: msgspec.Raw
    rolls: msgspec.Raw
    events: msgspec.Raw = msgspec.field(name="notes")
    patch: msgspec.Raw
    secret_rolls: msgspec.Raw = EMPTY_LIST
    documents: msgspec.Raw = EMPTY_LIST
    # The GM made a move that was a player's to make.
    for_player: bool = False

    def json_parts(self) -> tuple[msgspec.Raw, ...]:
        return self.command, self.rolls, self.events, self.patch, self.secret_rolls, self.documents


class PastStep(msgspec.Struct):
    """A step from an export, ready to store, with the table after it in JSON if a snapshot is due."""

    step: StoredStep
    snapshot: str = ""


class History(msgspec.Struct):
    """A table's past, ready to store, with the table at its end in JSON and the number of its steps."""

    steps: list[PastStep]
    last: str
    length: int


# The columns that hold JSON, in the order of `StoredStep`.
_JSON_PARTS = ("command", "rolls", "notes", "patch", "secret_rolls", "documents")
# Every command runs these, and building a statement takes longer than running it.
_TABLE = bindparam("table", type_=String)
_RECEIPTED = select(steps.c.seq, steps.c.command).where(
    steps.c.table_id == _TABLE, steps.c.receipt == bindparam("receipt")
)
_LATEST = select(func.max(steps.c.seq)).where(steps.c.table_id == _TABLE)
_INSERT_STEP, _INSERT_SNAPSHOT = insert(steps), insert(snapshots)


def now() -> int:
    return time.time_ns() // 1_000_000


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def steps_between_snapshots(size: int) -> int:
    """A large table is stored whole less often, so that its snapshots do not outweigh its steps."""
    return min(_MAX_STEPS_A_SNAPSHOT, max(_MIN_STEPS_A_SNAPSHOT, size // _SNAPSHOT_BYTES_A_STEP))


class Store:
    def __init__(self, database: Database) -> None:
        self._db = database
        self.pictures = PictureStore(database)
        self.notes = NoteStore(database)
        self.access = AccessStore(database)
        self.visitors = Visitors(database)
        self.last_visits = LastVisitStore(database)
        self.alerts = AlertStore(database)
        self.summaries = SummaryStore(database)
        self.bus = Bus(database)
        self.shared = database.shared

    def ping(self) -> None:
        self._db.read(select(literal(1)).select_from(settings))

    def secret(self) -> str:
        """Signs cookies. It is kept in the database so that they outlive a restart."""
        with suppress(IntegrityError):
            self._db.write(insert(settings).values(name="secret", value=secrets.token_hex(32)))
        return str(self._db.read(select(settings.c.value).where(settings.c.name == "secret"))[0].value)

    def create(self, table_id: str, seed: bytes, first: Record, snapshot: str) -> None:
        self._db.write(insert(tables).values(id=table_id, seed=seed.hex()), *_inserts(table_id, first, snapshot))

    def create_from(self, table_id: str, seed: bytes, past: Iterable[PastStep], last: Record, snapshot: str) -> None:
        """A table with a history from elsewhere, and one step of its own. If this fails, none of it is left."""
        self._db.write(insert(tables).values(id=table_id, seed=seed.hex()))
        try:
            for batch in _batched(past):
                self._db.write(*_imported(table_id, batch))
            self._db.write(*_inserts(table_id, last, snapshot))
        except Exception:
            parts = (delete(part).where(part.c.table_id == table_id) for part in (snapshots, steps))
            self._db.write(*parts, delete(tables).where(tables.c.id == table_id))
            raise

    def history(self, table_id: str, upto: int) -> Iterator[StoredStep]:
        columns = (steps.c[name] for name in ("format", "at", "author", *_JSON_PARTS))
        for row in map(_readable, self._scan(table_id, 1, upto, *columns)):
            parts: list[Any] = [
                EMPTY_LIST if getattr(row, part) == "[]" else msgspec.Raw(getattr(row, part)) for part in _JSON_PARTS
            ]
            author = authors.from_column(row.author)
            step = StoredStep(row.seq, row.at, in_english(author), *parts)
            step.for_player = author == Names.gm_for_player
            yield step

    def append(
        self,
        table_id: str,
        record: Record,
        snapshot: str = "",
        seed: bytes | None = None,
        also: Iterable[Executable] = (),
    ) -> None:
        """With a seed, the dice come from that one after this step. `also` is committed with it."""
        reseed = [_setting_seed(table_id, seed)] if seed else []
        try:
            self._db.write(
                *_inserts(table_id, record, snapshot), *reseed, *also, *self.bus.statements(table_id, "step", None)
            )
        except IntegrityError:
            raise Overtaken from None

    def reseed(self, table_id: str, seq: int, patch: Patch, seed: bytes) -> None:
        """Has the latest step make this patch too, and start this seed. Only for a database that nobody is using."""
        step, snapshot = ((part.c.table_id == table_id) & (part.c.seq == seq) for part in (steps, snapshots))
        earlier = msgspec.json.decode(self._db.read(select(steps.c.patch).where(step))[0].patch)
        changes: list[Executable] = [update(steps).where(step).values(patch=as_json([*earlier, *patch]))]
        for row in self._db.read(select(snapshots.c.state).where(snapshot)):
            state = patched(msgspec.json.decode(row.state), patch)
            changes.append(update(snapshots).where(snapshot).values(state=as_json(state)))
        self._db.write(*changes, _setting_seed(table_id, seed))

    def table_ids(self) -> list[str]:
        return [row.id for row in self._db.read(select(tables.c.id))]

    def load(self, table_id: str, upto: int = _LAST) -> Saved | None:
        """The latest snapshot with the patches since. No rule runs, so a change to the rules cannot break it."""
        query = select(tables.c.seed, snapshots).join(snapshots).where(tables.c.id == table_id, snapshots.c.seq <= upto)
        found = self._db.read(query.order_by(snapshots.c.seq.desc()).limit(1))
        if not found:
            return None
        snapshot = _readable(found[0])
        state, seq = plain_json.decoded(snapshot.state), snapshot.seq
        for row in map(_readable, self._scan(table_id, seq + 1, upto, steps.c.format, steps.c.patch)):
            state, seq = patched(state, plain_json.decoded(row.patch)), row.seq
        # Another server may have retired the seed between the two queries.
        if upto == _LAST and self._db.read(select(tables.c.seed).where(tables.c.id == table_id)) != [(snapshot.seed,)]:
            return self.load(table_id)
        next_snapshot = snapshot.seq + steps_between_snapshots(len(snapshot.state))
        return Saved(bytes.fromhex(snapshot.seed), seq, state, next_snapshot)

    def receipted(self, table_id: str, receipt: str) -> tuple[int, str] | None:
        """The sequence number and the JSON of the command that was stored under this receipt."""
        rows = self._db.read(_RECEIPTED, {"table": table_id, "receipt": receipt})
        return next(((row.seq, row.command) for row in rows), None)

    def latest(self, table_id: str) -> int:
        """The number of a table's last step, or 0 if it has gone."""
        return int(self._db.look_up(_LATEST, table=table_id)[0][0] or 0)

    def entries_before(self, table_id: str, before: int) -> Iterator[Entry]:
        """The log, newest first, read only as far as it is consumed."""
        query = select(steps.c.seq, steps.c.at, steps.c.author, steps.c.notes).where(steps.c.table_id == table_id)
        while rows := self._db.read(query.where(steps.c.seq < before).order_by(steps.c.seq.desc()).limit(_LOG_BATCH)):
            for row in rows:
                time_slices.pause_if_due()
                yield _entry(row)
            before = rows[-1].seq

    def entries_from(self, table_id: str, first: int, last: int) -> Iterator[Entry]:
        """The log, oldest first."""
        for row in self._scan(table_id, first, last, steps.c.at, steps.c.author, steps.c.notes):
            yield _entry(row)

    def commands(self, table_id: str, first: int, last: int) -> Iterator[tuple[int, Words, Any]]:
        """Each step's number, its author, and its command as plain data."""
        for row in self._scan(table_id, first, last, steps.c.author, steps.c.command):
            yield row.seq, authors.from_column(row.author), msgspec.json.decode(row.command)

    def rolls(self, table_id: str) -> Iterator[tuple[int, Roll]]:
        """All but those that came from no seed of the table's, each after the number of its step."""
        for row in self._scan(table_id, 1, _LAST, steps.c.rolls):
            yield from ((row.seq, roll) for roll in msgspec.json.decode(row.rolls, type=list[Roll]))

    def command_and_rolls(self, table_id: str, seq: int) -> tuple[Any, list[Roll]]:
        """Of one step: its command as plain data, and its open rolls followed by its secret ones."""
        (row,) = self._scan(table_id, seq, seq, steps.c.command, steps.c.rolls, steps.c.secret_rolls)
        rolls = [roll for part in (row.rolls, row.secret_rolls) for roll in msgspec.json.decode(part, type=list[Roll])]
        return msgspec.json.decode(row.command), rolls

    def documents(self, table_id: str, seqs: Sequence[int]) -> Iterator[tuple[int, list[msgspec.Raw]]]:
        """What each of these steps wrote, after its number."""
        query = select(steps.c.seq, steps.c.documents).where(steps.c.table_id == table_id)
        for start in range(0, len(seqs), _DOCUMENT_BATCH):
            time_slices.pause_if_due()
            for row in self._db.read(query.where(steps.c.seq.in_(seqs[start : start + _DOCUMENT_BATCH]))):
                yield row.seq, msgspec.json.decode(row.documents, type=list[msgspec.Raw])

    def steps_with_seeded_secrets(self, table_id: str) -> list[int]:
        """The steps that drew a secret roll from the same seed as the open ones, as format 1 did."""
        query = select(steps.c.seq, steps.c.rolls).where(
            steps.c.table_id == table_id, steps.c.rolls.contains('"secret"')
        )
        return [
            row.seq
            for row in self._db.read(query)
            if any(roll.secret and not roll.typed for roll in msgspec.json.decode(row.rolls, type=list[Roll]))
        ]

    def _scan(self, table_id: str, first: int, last: int, *columns: Any) -> Iterator[Row[Any]]:
        """In batches that shrink when the rows are large."""
        query = select(steps.c.seq, *columns).where(steps.c.table_id == table_id, steps.c.seq <= last)
        wanted = _LOG_BATCH // 20
        while True:
            rows = self._db.read(query.where(steps.c.seq >= first).order_by(steps.c.seq).limit(wanted))
            for row in rows:
                time_slices.pause_if_due()
                yield row
            if len(rows) < wanted:
                return
            size = sum(len(value) for row in rows for value in row if isinstance(value, str))
            first, wanted = rows[-1].seq + 1, max(1, min(_LOG_BATCH, wanted * _BATCH_BYTES // size))


def _entry(row: Row[Any]) -> Entry:
    events = msgspec.json.decode(row.notes, type=tuple[Event, ...])
    return Entry(row.seq, row.at, authors.from_column(row.author), events)


def _setting_seed(table_id: str, seed: bytes) -> Executable:
    return update(tables).where(tables.c.id == table_id).values(seed=seed.hex())


def _inserts(table_id: str, record: Record, snapshot: str) -> Iterator[Bound]:
    entry = record.entry
    place = {"table_id": table_id, "seq": entry.seq, "format": FORMAT}
    open_rolls = [roll for roll in record.rolls if not roll.secret]
    secret_rolls = [roll for roll in record.rolls if roll.secret]
    values = (record.command, open_rolls, entry.events, record.patch, secret_rolls, record.documents)
    parts = zip(_JSON_PARTS, values, strict=True)
    row = {**place, "at": entry.at, "receipt": record.receipt, "author": authors.to_column(entry.author)}
    yield _INSERT_STEP, row | {name: as_json(part) for name, part in parts}
    if snapshot:
        yield _INSERT_SNAPSHOT, place | {"state": snapshot}


def _batched(past: Iterable[PastStep]) -> Iterator[list[PastStep]]:
    batch, size = [], 0
    for each in past:
        batch.append(each)
        size += len(each.snapshot) + sum(map(len, each.step.json_parts()))
        if size >= _BATCH_BYTES or len(batch) >= _LOG_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _imported(table_id: str, batch: list[PastStep]) -> Iterator[Executable | Bound]:
    place, rows = {"table_id": table_id, "format": FORMAT}, []
    for each in batch:
        step = each.step
        author = authors.to_column(Names.gm_for_player if step.for_player else recognised(step.author))
        parts = {name: bytes(part).decode() for name, part in zip(_JSON_PARTS, step.json_parts(), strict=True)}
        rows.append(place | parts | {"seq": step.seq, "at": step.at, "author": author})
        rows[-1]["receipt"] = f"imported {step.seq}"
        if each.snapshot:
            yield insert(snapshots).values(**place, seq=step.seq, state=each.snapshot)
    yield _INSERT_STEP, rows


def _readable(row: Row[Any]) -> Row[Any]:
    if row.format > FORMAT:
        raise Unusable(_("This table was saved by a newer Fraytable. Upgrade the server to open it."))
    return row
