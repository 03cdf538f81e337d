"""Each person's private notes at a table. They are no part of its history."""

from collections.abc import Iterable

from sqlalchemy import insert, select, update
from sqlalchemy.exc import IntegrityError

from webapp.storage.database import Bound, Database
from webapp.storage.schema import private_notes


class NoteStore:
    def __init__(self, database: Database) -> None:
        self._db = database

    def read(self, table_id: str, owner: str) -> str:
        query = select(private_notes.c.text).where(private_notes.c.table_id == table_id, private_notes.c.owner == owner)
        rows = self._db.read(query)
        return str(rows[0].text) if rows else ""

    def move(self, table_id: str, owner: str, new_owner: str, also: Iterable[Bound]) -> None:
        """`also` is committed with it."""
        own = (private_notes.c.table_id == table_id, private_notes.c.owner == owner)
        self._db.write(update(private_notes).where(*own).values(owner=new_owner), *also)

    def save(self, table_id: str, owner: str, text: str) -> None:
        try:
            self._db.write(insert(private_notes).values(table_id=table_id, owner=owner, text=text))
        except IntegrityError:
            own = (private_notes.c.table_id == table_id, private_notes.c.owner == owner)
            self._db.write(update(private_notes).where(*own).values(text=text))
