"""Connections, durability and migrations."""

import os
import sqlite3
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import closing, suppress
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeVar, cast

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import (
    CompoundSelect,
    Connection,
    Dialect,
    Engine,
    Executable,
    Insert,
    Row,
    Select,
    create_engine,
    event,
    func,
    make_url,
    select,
    text,
)
from sqlalchemy.dialects import sqlite
from sqlalchemy.exc import DBAPIError, InternalError, OperationalError, SQLAlchemyError

from webapp.storage import additions
from webapp.storage.additions import Addition, NewRow, Notice
from webapp.storage.batches import Batches
from webapp.storage.disk import Disk

T = TypeVar("T")
# An insert with one row, or with each of many.
Bound = NewRow | tuple[Insert, list[dict[str, Any]]]
Statement = Executable | Bound | Notice
_Query = Select[*tuple[Any, ...]] | CompoundSelect[*tuple[Any, ...]]
# Any number, so long as every server takes the same lock.
_MIGRATION_LOCK = 0x66726179
# A database that has gone is noticed in seconds, rather than when the network gives up.
_POSTGRESQL = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 5, "tcp_user_timeout": 15_000}
_SIZE = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
_PAGES_MOVED_AT_ONCE = 50
_LOCK_WAIT_MILLISECONDS = 2000


class Unusable(Exception):
    """The database cannot be opened, or holds something that this version cannot read."""


class Database:
    def __init__(
        self, url: str, off_loop: Callable[[Callable[[], Any]], Any] | None = None, *, migrate: bool = True
    ) -> None:
        """`off_loop` runs each write to SQLite. Writes have an engine of their own, so that threads share no pool."""
        self._reader, self._writer = open_engine(url, autocommit=True), open_engine(url)
        self._adder = open_engine(url, autocommit=True)
        # It is kept open. Only one batch is committed at a time.
        self._adding: Connection | None = None
        self._batches = Batches(self._commit_batch)
        # Other servers may be using it too.
        self.shared = self._reader.dialect.name == "postgresql"
        if self.shared:
            event.listen(self._adder, "connect", _limit_lock_waits)
        # PostgreSQL's driver waits on a socket, which leaves the event loop free.
        self._off_loop = off_loop if off_loop and not self.shared else lambda work: work()
        self.name = name_of(self._reader)
        file = sqlite_file(url)
        # For another process, which may have another working folder.
        self.url = f"sqlite:///{file}" if file else url
        # Whether the latest write failed through no fault of its own.
        self.failing = False
        try:
            self.disk = Disk(file) if file else None
            if self.disk and self.disk.is_full():
                # Even opening the database takes some room.
                self.disk.release_reserve()
            self._transact(_migrate if migrate else _check_current)
        except (Unusable, SQLAlchemyError, sqlite3.Error, OSError) as error:
            self.close()
            raise Unusable(f"Cannot open {self.name}: {getattr(error, 'orig', error)}") from None

    def read(self, query: Executable, values: Mapping[str, Any] | None = None) -> list[Row[Any]]:
        def attempt() -> list[Row[Any]]:
            with self._reader.connect() as connection:
                return list(connection.execute(query, values))

        return _reconnecting(attempt)

    def look_up(self, query: _Query, **values: str) -> Sequence[Sequence[Any]]:
        """A cheaper `read` for the constant queries that every request runs. Its rows are plain tuples."""
        try:
            with closing(self._reader.raw_connection()) as connection:
                driver: Any = connection.driver_connection
                return list(driver.execute(_compiled(query, self._reader.dialect), values).fetchall())
        except self._reader.dialect.loaded_dbapi.Error:
            # This replaces a lost connection, or raises the error that callers expect.
            return self.read(query, values)

    def write(self, *statements: Statement) -> int:
        """Commits all of the statements, or none. Returns how many rows the last one changed.

        A write of nothing but single new rows and notices shares its flush with any others that are waiting.
        """
        try:
            if all(map(additions.is_addition, statements)):
                self._batches.add(cast(Sequence[Addition], statements))
                changed = 1
            else:
                changed = self._commit(statements, self._check_room)
        except (OperationalError, InternalError):
            self.failing = True
            if self.disk:
                # What was written for nothing is still in SQLite's log, taking up the room.
                with suppress(SQLAlchemyError):
                    self._transact(_empty_log)
            raise
        self.failing = False
        return changed

    def erase(self, *statements: Executable) -> int:
        """Like `write`, for one small part of a large deletion. Each part reuses the room that the last one took."""
        if self.disk:
            self._transact(_reuse_log)
        return self._commit(statements, lambda _: None)

    def shrink(self) -> None:
        """Gives the room that deleted rows took back to the disk. Where it cannot, new rows reuse that room."""
        if self.disk is None:
            return
        free_pages = self.read(text("PRAGMA freelist_count"))[0][0]
        if not free_pages:
            return
        for _ in range(0, free_pages, _PAGES_MOVED_AT_ONCE):
            self._transact(_reuse_log)
            self._transact(_drop_free_pages)
        self._transact(_empty_log)

    def own_connection(self) -> Any:
        """PostgreSQL's driver's, outside the pool, for the caller to close."""
        arguments, options = self._reader.dialect.create_connect_args(self._reader.url)
        return self._reader.dialect.connect(*arguments, **{**_POSTGRESQL, **options})

    def close(self) -> None:
        self._reader.dispose()
        self._off_loop(self._close_writers)

    def _close_writers(self) -> None:
        if self._adding:
            self._adding.close()
            self._adding = None
        self._adder.dispose()
        self._writer.dispose()

    def _commit_batch(self, writes: list[Sequence[Addition]]) -> list[Exception | None]:
        """If they fail together, each is tried alone, so that only those at fault fail."""
        error = self._add([each for write in writes for each in write])
        is_away = self.shared and (self._adding is None or self._adding.invalidated)
        if error is None or is_away or len(writes) == 1:
            return [error] * len(writes)
        return [self._add(write) for write in writes]

    def _add(self, new: Sequence[Addition]) -> Exception | None:
        statements = additions.for_postgresql(new) if self.shared else additions.for_sqlite(new)

        def in_a_transaction() -> None:
            with self._writer.begin() as connection:
                for statement in statements:
                    connection.exec_driver_sql(*statement)
                self._check_room(connection)

        if len(statements) > 1 or (self.disk and not self.disk.has_plenty()):
            return self._error_of(in_a_transaction)
        # If the first try was stored after all, its keys refuse the second.
        return self._error_of(lambda: _reconnecting(lambda: self._run_alone(statements[0])))

    def _run_alone(self, statement: additions.Sql) -> None:
        self._adding = self._adding or self._adder.connect()
        if self._adding.invalidated:
            self._adding.rollback()
        self._adding.exec_driver_sql(*statement).close()

    def _commit(self, statements: Iterable[Statement], check: Callable[[Connection], None]) -> int:
        counts: list[int] = []
        calls = list(map(_with_values, statements))

        def work(connection: Connection) -> None:
            counts.extend(connection.execute(*call).rowcount for call in calls)
            check(connection)

        self._transact(work)
        return counts[-1]

    def _check_room(self, connection: Connection) -> None:
        """SQLite commits to a log, and copies that into the file later. If it could not, nothing could be deleted."""
        if self.disk and not self.disk.fits(connection.exec_driver_sql(_SIZE).scalar_one()):
            raise OperationalError(None, None, sqlite3.OperationalError("database or disk is full"))

    def _transact(self, work: Callable[[Connection], object]) -> None:
        def in_a_transaction() -> None:
            with self._writer.begin() as connection:
                work(connection)

        if error := self._error_of(in_a_transaction):
            raise error

    def _error_of(self, work: Callable[[], object]) -> Exception | None:
        """Runs it off the loop. The error is returned, since gevent prints any that is raised in its threads."""

        def attempt() -> Exception | None:
            try:
                work()
            except Exception as error:
                return error
            return None

        return cast(Exception | None, self._off_loop(attempt))


def _reconnecting(work: Callable[[], T]) -> T:
    """A connection may have died while it was idle. Trying again costs less than testing it before each use."""
    try:
        return work()
    except DBAPIError as error:
        if not error.connection_invalidated:
            raise
    return work()


def _with_values(statement: Statement) -> tuple[Executable, Any]:
    if isinstance(statement, Notice):
        return select(func.pg_notify(statement.channel, statement.payload)), None
    return statement if isinstance(statement, tuple) else (statement, None)


@lru_cache
def _compiled(query: _Query, dialect: Dialect) -> str:
    """With named parameters, which SQLite's driver takes as well as positional ones."""
    return str(query.compile(dialect=sqlite.dialect(paramstyle="named") if dialect.name == "sqlite" else dialect))


def open_engine(url: str, *, autocommit: bool = False) -> Engine:
    """With `autocommit`, each statement is a transaction by itself, and the caller deals with a dead connection."""
    options: dict[str, Any] = {"hide_parameters": True}
    if autocommit:
        options |= {"isolation_level": "AUTOCOMMIT", "pool_reset_on_return": None}
    try:
        # Hosting services hand out the shorter name.
        address = make_url(url.replace("postgres://", "postgresql://", 1))
        if address.get_backend_name() != "sqlite":
            waits = {name: value for name, value in _POSTGRESQL.items() if name not in address.query}
            return create_engine(address, pool_pre_ping=not autocommit, pool_timeout=10, connect_args=waits, **options)
        engine = create_engine(address, **options)
    except ImportError as error:
        raise Unusable(f"That database needs a driver ({error}). Install fraytable[postgresql].") from None
    except (SQLAlchemyError, ValueError) as error:
        raise Unusable(f"Cannot use that database address: {error}") from None
    event.listen(engine, "connect", _make_durable)
    return engine


def sqlite_file(url: str) -> Path | None:
    """None for any other kind of database."""
    address = open_engine(url).url
    on_disk = address.get_backend_name() == "sqlite" and address.database not in (None, "", ":memory:")
    return Path(str(address.database)).resolve() if on_disk else None


def name_of(engine: Engine) -> str:
    """Without its password."""
    return str(engine.url.database if engine.dialect.name == "sqlite" else engine.url)


def revisions(connection: Connection) -> tuple[str | None, str | None]:
    """Of this database's schema, and of the one that this version uses."""
    scripts, found = (
        ScriptDirectory.from_config(_config()),
        MigrationContext.configure(connection).get_current_revision(),
    )
    if found and found not in (script.revision for script in scripts.walk_revisions()):
        raise Unusable("it was written by a newer Fraytable. Upgrade this one; nothing has been changed.")
    return found, scripts.get_current_head()


def copy_sqlite(source: Path, target: Path) -> None:
    """As it is at one moment, while others go on writing. The target appears only when it is whole."""
    partial = target.with_name(target.name + ".partial")
    partial.unlink(missing_ok=True)
    # It holds the dice seeds and everyone's whispers.
    partial.touch(0o600)
    try:
        with closing(sqlite3.connect(source)) as original:
            original.execute("VACUUM INTO ?", (str(partial),))
        settle(partial, target)
    finally:
        partial.unlink(missing_ok=True)


def settle(partial: Path, target: Path) -> None:
    with partial.open("rb+") as file:
        os.fsync(file.fileno())
    partial.replace(target)


def _make_durable(connection: Any, _record: object) -> None:
    # Some builds overwrite all that is deleted, which takes as much free room as it had.
    for pragma in ("synchronous=FULL", "foreign_keys=ON", "secure_delete=FAST", "journal_size_limit=8000000"):
        connection.execute(f"PRAGMA {pragma}")


def _limit_lock_waits(connection: Any, _record: object) -> None:
    """Every table waits for a batch, so one that a dead server left locked must not hold it for long."""
    connection.execute(f"SET lock_timeout = {_LOCK_WAIT_MILLISECONDS}")


def _reuse_log(connection: Connection) -> None:
    connection.exec_driver_sql("PRAGMA wal_checkpoint(PASSIVE)").all()


def _empty_log(connection: Connection) -> None:
    connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").all()


def _drop_free_pages(connection: Connection) -> None:
    # Run as a single statement, it would stop after the first page.
    driver: Any = connection.connection.driver_connection
    try:
        driver.executescript(f"PRAGMA incremental_vacuum({_PAGES_MOVED_AT_ONCE})")
    except sqlite3.Error as error:
        raise OperationalError(None, None, error) from None


def _config(**attributes: object) -> Config:
    config = Config(attributes=attributes)
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    return config


def _check_current(connection: Connection) -> None:
    if len(set(revisions(connection))) > 1:
        raise Unusable("it is not at this version’s schema, and an older server may be using it. Start this one first.")


def _migrate(connection: Connection) -> None:
    if connection.dialect.name != "sqlite":
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
    found, wanted = revisions(connection)
    if connection.dialect.name == "sqlite":
        if found not in (None, wanted):
            path = Path(connection.engine.url.database or "")
            copy_sqlite(path, path.with_name(f"{path.stem}.before-{wanted}{path.suffix}"))
        if found is None:
            # Lets the file shrink. It can be chosen only while the file is empty.
            connection.exec_driver_sql("PRAGMA auto_vacuum=INCREMENTAL")
        # The file remembers this mode. It is set only now, so that a newer version's file is left as it was.
        connection.exec_driver_sql("PRAGMA journal_mode=WAL")
        # Python's driver would commit each schema change by itself, and a crash could leave half of them.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    command.upgrade(_config(connection=connection), "head")
