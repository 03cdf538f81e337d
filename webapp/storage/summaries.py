"""What can be known of a table without loading it, and when it next needs a server. It is no part of the history."""

from collections.abc import Collection
from contextlib import suppress

from sqlalchemy import Executable, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from webapp.storage.database import Database
from webapp.storage.schema import steps, summaries


class SummaryStore:
    def __init__(self, database: Database) -> None:
        self._db = database

    def replacing(
        self, table_id: str, seq: int, body: str, *, kept_current: bool, wake_at: int | None
    ) -> tuple[Executable, ...]:
        """For a transaction. Rows are keyed by step, so a server that is behind cannot overwrite a newer one."""
        row = {"table_id": table_id, "seq": seq, "body": body, "kept_current": kept_current, "wake_at": wake_at}
        older = delete(summaries).where(summaries.c.table_id == table_id, summaries.c.seq <= seq)
        return older, insert(summaries).values(row)

    def write(self, statements: Collection[Executable]) -> None:
        """Of `replacing`, outside a step. Another server may be writing the same."""
        with suppress(IntegrityError):
            self._db.write(*statements)

    def current(self, table_ids: Collection[str]) -> dict[str, str]:
        """The body of each that has one that is still true."""
        latest = select(func.max(steps.c.seq)).where(steps.c.table_id == summaries.c.table_id).scalar_subquery()
        is_current = (summaries.c.kept_current | (summaries.c.seq == latest)).label("is_current")
        query = select(summaries.c.table_id, summaries.c.body, is_current).where(summaries.c.table_id.in_(table_ids))
        newest = {row.table_id: row for row in self._db.read(query.order_by(summaries.c.seq))}
        return {table_id: row.body for table_id, row in newest.items() if row.is_current}

    def due(self, now: int, limit: int) -> list[str]:
        query = select(summaries.c.table_id).where(summaries.c.wake_at <= now).order_by(summaries.c.wake_at)
        return [row.table_id for row in self._db.read(query.limit(limit))]

    def claim(self, table_id: str, now: int, until: int) -> bool:
        """True for only one server. If it writes no new summary, the table is due again at `until`."""
        due = update(summaries).where(summaries.c.table_id == table_id, summaries.c.wake_at <= now)
        return self._db.write(due.values(wake_at=until)) > 0
