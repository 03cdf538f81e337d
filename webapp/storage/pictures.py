"""Pictures, and which of them each table has."""

import hashlib
from collections.abc import Collection
from contextlib import suppress

from sqlalchemy import Delete, delete, func, insert, select
from sqlalchemy.exc import IntegrityError

from webapp.common import webp_files
from webapp.storage import unused
from webapp.storage.database import Database
from webapp.storage.schema import library_pictures, pictures, table_pictures


def deleting_unowned(names: Collection[str]) -> Delete:
    """Those of these pictures that no table and no library has."""
    unowned = (pictures.c.hash.not_in(select(owners.c.hash)) for owners in (table_pictures, library_pictures))
    return delete(pictures).where(pictures.c.hash.in_(names), *unowned)


class PictureStore:
    def __init__(self, database: Database) -> None:
        self._db = database

    def add(self, data: bytes) -> str:
        """Pictures go by the hash of their bytes, so one that two tables use is kept once."""
        name = hashlib.sha256(webp_files.shown(data)).hexdigest()
        self._db.write(unused.unmarking(unused.mark_of(unused.NOBODY, name)))
        with suppress(IntegrityError):
            self._db.write(insert(pictures).values(hash=name, data=data))
        return name

    def give(self, table_id: str, name: str) -> str:
        self._db.write(unused.unmarking(unused.mark_of(table_id, name)))
        with suppress(IntegrityError):
            self._db.write(insert(table_pictures).values(table_id=table_id, hash=name))
        return name

    def names_at(self, table_id: str) -> set[str]:
        return {row.hash for row in self._db.read(select(table_pictures).where(table_pictures.c.table_id == table_id))}

    def is_at(self, table_id: str, name: str) -> bool:
        owned = table_pictures.c
        return bool(self._db.read(select(owned.hash).where(owned.table_id == table_id, owned.hash == name)))

    def usage(self, table_id: str) -> tuple[int, int]:
        """How many a table has, and their bytes."""
        query = select(func.count().label("number"), func.sum(func.length(pictures.c.data)).label("size")).select_from(
            table_pictures.join(pictures)
        )
        [row] = self._db.read(query.where(table_pictures.c.table_id == table_id))
        return row.number, row.size or 0

    def read(self, name: str) -> bytes:
        return webp_files.shown(self._stored(name))

    def read_most_exact(self, name: str) -> bytes:
        return webp_files.most_exact(self._stored(name))

    def _stored(self, name: str) -> bytes:
        return bytes(self._db.read(select(pictures.c.data).where(pictures.c.hash == name))[0].data)
