"""Connections, durability and migrations."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import Connection, Engine, Executable, Row, create_engine, event
from sqlalchemy.exc import SQLAlchemyError

# A statement with the values for each of many rows.
Bulk = tuple[Executable, list[dict[str, Any]]]


class Unusable(Exception):
    """The database cannot be opened, or holds something that this version cannot read."""


class Database:
    def __init__(self, url: str, off_loop: Callable[[Callable[[], Any]], Any] = lambda work: work()) -> None:
        """`off_loop` runs each write. Writes have an engine of their own, so no pool is shared between threads."""
        self._off_loop = off_loop
        try:
            self._reader, self._writer = _engine(url), _engine(url)
        except ImportError as error:
            raise Unusable(f"That database needs a driver ({error}). Install fraytable[postgresql].") from None
        except SQLAlchemyError as error:
            raise Unusable(f"Cannot use that database address: {error}") from None
        address = self._reader.url
        self.name = str(address.database if address.get_backend_name() == "sqlite" else address)
        try:
            self._transact(_migrate)
        except (CommandError, SQLAlchemyError) as error:
            self.close()
            newer = isinstance(error, CommandError)
            cause = "it was written by a newer Fraytable" if newer else getattr(error, "orig", error)
            raise Unusable(f"Cannot open {self.name}: {cause}") from None

    def read(self, query: Executable) -> list[Row[Any]]:
        with self._reader.connect() as connection:
            return list(connection.execute(query))

    def write(self, *statements: Executable | Bulk) -> int:
        """Commits all of the statements, or none. Returns how many rows the last one changed."""
        counts: list[int] = []
        calls = [each if isinstance(each, tuple) else (each, None) for each in statements]
        self._transact(lambda connection: counts.extend(connection.execute(*call).rowcount for call in calls))
        return counts[-1]

    def close(self) -> None:
        self._reader.dispose()
        self._off_loop(self._writer.dispose)

    def _transact(self, work: Callable[[Connection], object]) -> None:
        # The error is returned, since gevent prints a traceback for anything raised in its threads.
        def attempt() -> Exception | None:
            try:
                with self._writer.begin() as connection:
                    work(connection)
            except (CommandError, SQLAlchemyError) as error:
                return error
            return None

        if error := self._off_loop(attempt):
            raise error


def _engine(url: str) -> Engine:
    engine = create_engine(url, pool_pre_ping=not url.startswith("sqlite"), hide_parameters=True)
    if engine.dialect.name == "sqlite":
        event.listen(engine, "connect", _make_durable)
    return engine


def _make_durable(connection: Any, _record: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")


def _migrate(connection: Connection) -> None:
    if connection.dialect.name == "sqlite":
        # Python's driver would commit each schema change by itself, and a crash could leave half of them.
        connection.exec_driver_sql("BEGIN IMMEDIATE")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    command.upgrade(config, "head")
