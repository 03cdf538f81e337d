"""Who has looked at each table, other than its GM, and since which step."""

from contextlib import suppress

from sqlalchemy import insert, select
from sqlalchemy.exc import IntegrityError

from webapp.storage.database import Database
from webapp.storage.schema import visitors


class Visitors:
    def __init__(self, database: Database) -> None:
        self._db = database

    def of(self, table_id: str) -> dict[str, int]:
        return {row.person: row.since for row in self._db.read(select(visitors).where(visitors.c.table_id == table_id))}

    def add(self, table_id: str, person: str, since: int) -> None:
        with suppress(IntegrityError):
            self._db.write(insert(visitors).values(table_id=table_id, person=person, since=since))
