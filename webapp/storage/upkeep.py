"""What the person who runs a server asks of its database: the host key, its health, and listing and deleting tables."""

import hashlib
import secrets
from contextlib import suppress

from sqlalchemy import Table, delete, func, insert, select
from sqlalchemy.exc import IntegrityError

from webapp.storage import schema
from webapp.storage.database import Database, Unusable
from webapp.storage.pictures import deleting_unowned
from webapp.storage.schema import keys, roles, settings, snapshots, steps, table_pictures, tables

_HOST_KEY = "host key"
_WRITE_CHECK = "write check"
_STEPS_DELETED_AT_ONCE = 50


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

    def has_table(self, table_id: str) -> bool:
        return bool(self._db.read(select(tables.c.id).where(tables.c.id == table_id)))

    def delete_table(self, table_id: str) -> None:
        """With the pictures that nothing else uses.

        It goes in parts, so that it needs little room and never keeps a server from writing for long.
        If it is interrupted, the table is still listed and can be deleted again.
        """
        self._db.erase(*(delete(part).where(part.c.table_id == table_id) for part in (keys, roles)))
        # With no snapshot, nothing loads the steps that are left.
        self._delete_from_the_end(snapshots, table_id, 1, down_to=0)
        for row in self._db.read(select(table_pictures).where(table_pictures.c.table_id == table_id)):
            this = (table_pictures.c.table_id == table_id, table_pictures.c.hash == row.hash)
            self._db.erase(delete(table_pictures).where(*this), deleting_unowned([row.hash]))
        self._delete_from_the_end(steps, table_id, _STEPS_DELETED_AT_ONCE, down_to=1)
        parts = [table for table in reversed(schema.metadata.sorted_tables) if "table_id" in table.c]
        self._db.erase(
            *(delete(part).where(part.c.table_id == table_id) for part in parts),
            delete(tables).where(tables.c.id == table_id),
        )
        self._db.shrink()

    def _delete_from_the_end(self, part: Table, table_id: str, at_once: int, *, down_to: int) -> None:
        own = (part.c.table_id == table_id, part.c.seq > down_to)
        latest = select(part.c.seq).where(*own).order_by(part.c.seq.desc()).limit(at_once)
        while rows := self._db.read(latest):
            self._db.erase(delete(part).where(*own, part.c.seq >= rows[-1].seq))

    def check_health(self) -> None:
        """Raises an error unless a command could be stored now."""
        if self._db.disk and self._db.disk.is_full():
            raise Unusable(
                "The server’s disk is full. Free some space, or delete a table with `fraytable tables delete`."
            )
        if self._db.failing:
            row = {"name": _WRITE_CHECK, "value": secrets.token_hex(8)}
            self._db.write(delete(settings).where(settings.c.name == _WRITE_CHECK), insert(settings).values(row))
