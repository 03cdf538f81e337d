"""What the person who runs a server asks of its database: the host key, and listing and deleting tables."""

import hashlib
import secrets
from contextlib import suppress

from sqlalchemy import delete, func, insert, select
from sqlalchemy.exc import IntegrityError

from webapp.storage import schema
from webapp.storage.belongings import deleting_unowned
from webapp.storage.database import Database
from webapp.storage.schema import settings, steps, table_pictures, tables

_HOST_KEY = "host key"


class Upkeep:
    def __init__(self, database: Database) -> None:
        self._db = database

    def host_key_hash(self) -> str:
        return next(
            (str(row[0]) for row in self._db.read(select(settings.c.value).where(settings.c.name == _HOST_KEY))), ""
        )

    def new_host_key(self, *, replacing: bool) -> str:
        """Nothing, if there is one to be kept. A cookie holds its hash, so only a hash of that is stored."""
        key = hashed = secrets.token_urlsafe(24)
        for _ in range(2):
            hashed = hashlib.sha256(hashed.encode()).hexdigest()
        old = [delete(settings).where(settings.c.name == _HOST_KEY)] * replacing
        with suppress(IntegrityError):
            self._db.write(*old, insert(settings).values(name=_HOST_KEY, value=hashed))
            return key
        return ""

    def tables(self) -> list[tuple[str, int, int]]:
        """Each one's id, its steps and the time of the last, latest first."""
        played = func.max(steps.c.at).label("played")
        query = select(steps.c.table_id, func.max(steps.c.seq).label("steps"), played).group_by(steps.c.table_id)
        return [(row.table_id, row.steps, row.played) for row in self._db.read(query.order_by(played.desc()))]

    def delete_table(self, table_id: str) -> None:
        """With the pictures that nothing else uses."""
        own = [row.hash for row in self._db.read(select(table_pictures).where(table_pictures.c.table_id == table_id))]
        parts = [table for table in schema.metadata.sorted_tables if "table_id" in table.c]
        self._db.write(
            *(delete(part).where(part.c.table_id == table_id) for part in parts),
            deleting_unowned(own),
            delete(tables).where(tables.c.id == table_id),
        )
