"""`fraytable backup` and `restore`. A backup is an SQLite file, whatever the database that it came from."""

import sqlite3
import tempfile
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, delete, func, insert, select
from sqlalchemy.exc import SQLAlchemyError

from webapp.common.temp_folders import temporary_folder
from webapp.storage import schema
from webapp.storage.database import Database, Unusable, copy_sqlite, name_of, open_engine, revisions, settle

# A row may be a picture of several MB.
_ROWS_AT_ONCE = 50


def back_up(url: str, target: Path) -> None:
    """It changes nothing in the source, which a server may be using."""
    if target.exists():
        raise Unusable(f"{target} is already there. Pick another name.")
    with _connected(url) as source:
        found, wanted = revisions(source)
        if source.dialect.name == "sqlite":
            return copy_sqlite(Path(name_of(source.engine)), target)
        if found != wanted:
            raise Unusable("That database is not at this version’s schema. Use the version that serves it.")
        with tempfile.TemporaryDirectory(dir=target.parent) as folder:
            partial = Path(folder, "backup")
            partial.touch(0o600)
            _copy(source, f"sqlite:///{partial}")
            return settle(partial, target)


def restore(backup: Path, url: str, prepare: Callable[[Database], None]) -> None:
    """`prepare` may change a copy of the backup. Only then does any of it reach the database at `url`."""
    if not backup.is_file():
        raise Unusable(f"There is no file {backup}.")
    with _connected(f"sqlite:///{backup}") as original:
        if revisions(original)[0] is None:
            raise Unusable(f"{backup} is not a Fraytable backup.")
    with temporary_folder() as folder:
        # An older backup is migrated, and that must not happen to the only copy.
        scratch = folder / "backup.sqlite3"
        copy_sqlite(backup, scratch)
        with closing(Database(f"sqlite:///{scratch}")) as copy:
            prepare(copy)
        with _connected(f"sqlite:///{scratch}") as source:
            _copy(source, url)


def _copy(source: Connection, url: str) -> None:
    Database(url).close()
    with _connected(url) as target:
        if any(target.scalar(select(func.count()).select_from(t)) for t in (schema.tables, schema.library_items)):
            raise Unusable(f"{name_of(target.engine)} already holds tables or libraries. Restore into a new one.")
        for table in reversed(schema.metadata.sorted_tables):
            target.execute(delete(table))
        for table in schema.metadata.sorted_tables:
            for rows in (
                source.execute(select(table).execution_options(yield_per=_ROWS_AT_ONCE)).mappings().partitions()
            ):
                target.execute(insert(table), [dict(row) for row in rows])
        target.commit()


@contextmanager
def _connected(url: str) -> Iterator[Connection]:
    engine = open_engine(url)
    # Every table is then read as it was at the same moment.
    steady = engine if engine.dialect.name == "sqlite" else engine.execution_options(isolation_level="REPEATABLE READ")
    try:
        with steady.connect() as connection:
            yield connection
    except (SQLAlchemyError, sqlite3.Error) as error:
        raise Unusable(f"Cannot use {name_of(engine)}: {getattr(error, 'orig', error)}") from None
    finally:
        engine.dispose()
