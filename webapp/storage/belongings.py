"""What is stored for a table apart from its history: pictures, and each person's private notes."""

import hashlib
from collections.abc import Collection
from contextlib import suppress

from sqlalchemy import Delete, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError

from webapp.storage import unused
from webapp.storage.database import Database
from webapp.storage.schema import library_pictures, pictures, private_notes, table_pictures


def deleting_unowned(names: Collection[str]) -> Delete:
    """Those of these pictures that no table and no library has."""
    unowned = (pictures.c.hash.not_in(select(owners.c.hash)) for owners in (table_pictures, library_pictures))
    return delete(pictures).where(pictures.c.hash.in_(names), *unowned)


class Belongings:
    def __init__(self, database: Database) -> None:
        self._db = database

    def keep_picture(self, data: bytes) -> str:
        """Pictures go by the hash of their bytes, so one that two tables use is kept once."""
        name = hashlib.sha256(data).hexdigest()
        self._db.write(unused.unmarking(unused.mark_of(unused.NOBODY, name)))
        with suppress(IntegrityError):
            self._db.write(insert(pictures).values(hash=name, data=data))
        return name

    def give_picture(self, table_id: str, name: str) -> str:
        self._db.write(unused.unmarking(unused.mark_of(table_id, name)))
        with suppress(IntegrityError):
            self._db.write(insert(table_pictures).values(table_id=table_id, hash=name))
        return name

    def pictures_of(self, table_id: str) -> set[str]:
        return {row.hash for row in self._db.read(select(table_pictures).where(table_pictures.c.table_id == table_id))}

    def has_picture(self, table_id: str, name: str) -> bool:
        owned = table_pictures.c
        return bool(self._db.read(select(owned.hash).where(owned.table_id == table_id, owned.hash == name)))

    def weigh_pictures(self, table_id: str) -> tuple[int, int]:
        """How many a table has, and their bytes."""
        query = select(func.count().label("number"), func.sum(func.length(pictures.c.data)).label("size")).select_from(
            table_pictures.join(pictures)
        )
        [row] = self._db.read(query.where(table_pictures.c.table_id == table_id))
        return row.number, row.size or 0

    def picture(self, name: str) -> bytes:
        return bytes(self._db.read(select(pictures.c.data).where(pictures.c.hash == name))[0].data)

    def notes(self, table_id: str, owner: str) -> str:
        query = select(private_notes.c.text).where(private_notes.c.table_id == table_id, private_notes.c.owner == owner)
        return next((str(row.text) for row in self._db.read(query)), "")

    def save_notes(self, table_id: str, owner: str, text: str) -> None:
        try:
            self._db.write(insert(private_notes).values(table_id=table_id, owner=owner, text=text))
        except IntegrityError:
            own = (private_notes.c.table_id == table_id, private_notes.c.owner == owner)
            self._db.write(update(private_notes).where(*own).values(text=text))
