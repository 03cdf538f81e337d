"""Clears the pictures that nothing refers to, and abandoned import previews.

It reads whole histories, so the server runs it as a program of its own: python -m webapp.server.clear_unused
The database's address comes on standard input.
"""

import re
import sys
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass

from sqlalchemy import Column, Delete, Table, Text, delete, exists, func, select, tuple_
from sqlalchemy.exc import IntegrityError

from webapp.library.library import PENDING
from webapp.storage import unused
from webapp.storage.database import Database
from webapp.storage.pictures import deleting_unowned
from webapp.storage.schema import library_items as items
from webapp.storage.schema import library_pictures, pictures, snapshots, steps, table_pictures

# How many daily runs in a row leave an unused thing alone. An unsent handout, an editor's undo or an open preview
# may still want it.
GRACE_RUNS = 7
# A picture has no owner for a moment while it is being uploaded or imported.
OWNERLESS_GRACE_RUNS = 1
_PICTURE_NAME = re.compile(r"[0-9a-f]{64}")
_ROWS_AT_ONCE = 20


@dataclass(frozen=True)
class _Unused:
    mark: str
    # Deletes nothing if its owner has changed since it was searched.
    deletion: Delete
    grace: int = GRACE_RUNS


def clear(database: Database) -> None:
    earlier = unused.counts(database)
    for find in (_previews, _table_pictures, _library_pictures, _ownerless_pictures):
        for thing in find(database):
            count = earlier.pop(thing.mark, 0) + 1
            if count <= thing.grace:
                unused.set_count(database, thing.mark, count)
                continue
            # A request may be giving the picture to a table just now.
            with suppress(IntegrityError):
                if database.erase(thing.deletion.where(unused.still_marked(thing.mark))):
                    database.erase(unused.unmarking(thing.mark))
    # The rest are in use again, or gone.
    for mark in earlier:
        database.erase(unused.unmarking(mark))
    database.shrink()


def _previews(database: Database) -> Iterator[_Unused]:
    for row in database.read(select(items.c.id, items.c.library).where(items.c.kind == PENDING)):
        yield _Unused(unused.mark_of(row.library, row.id), delete(items).where(items.c.id == row.id))


def _table_pictures(database: Database) -> Iterator[_Unused]:
    """Undo, replay and export can reach every step, so a picture that any step names is in use."""
    for table_id, names in _owned(database, table_pictures.c.table_id).items():
        last = database.read(select(func.max(steps.c.seq)).where(steps.c.table_id == table_id))[0][0] or 0
        played_since = exists().where(steps.c.table_id == table_id, steps.c.seq > last)
        for part in (steps, snapshots):
            names -= _named_in_history(database, part, table_id, names)
        for name in names:
            this = (table_pictures.c.table_id == table_id, table_pictures.c.hash == name)
            yield _Unused(unused.mark_of(table_id, name), delete(table_pictures).where(*this, ~played_since))


def _named_in_history(database: Database, part: Table, table_id: str, wanted: set[str]) -> set[str]:
    texts = [column for column in part.c if isinstance(column.type, Text)]
    query = select(part.c.seq, *texts).where(part.c.table_id == table_id).order_by(part.c.seq).limit(_ROWS_AT_ONCE)
    found, after = set[str](), 0
    while found != wanted and (rows := database.read(query.where(part.c.seq > after))):
        for row in rows:
            for column in texts:
                found |= wanted.intersection(_PICTURE_NAME.findall(getattr(row, column.name)))
        after = rows[-1].seq
    return found


def _library_pictures(database: Database) -> Iterator[_Unused]:
    for library, names in _owned(database, library_pictures.c.library).items():
        versions = database.read(select(items.c.id, items.c.version).where(items.c.library == library))
        searched = tuple_(items.c.id, items.c.version).in_([tuple(row) for row in versions])
        edited_since = exists().where(items.c.library == library, ~searched)
        for item in versions:
            for row in database.read(select(items.c.body).where(items.c.id == item.id)):
                names.difference_update(_PICTURE_NAME.findall(row.body))
        for name in names:
            this = (library_pictures.c.library == library, library_pictures.c.hash == name)
            yield _Unused(unused.mark_of(library, name), delete(library_pictures).where(*this, ~edited_since))


def _ownerless_pictures(database: Database) -> Iterator[_Unused]:
    ownerless = (pictures.c.hash.not_in(select(owners.c.hash)) for owners in (table_pictures, library_pictures))
    for row in database.read(select(pictures.c.hash).where(*ownerless)):
        yield _Unused(unused.mark_of(unused.NOBODY, row.hash), deleting_unowned([row.hash]), OWNERLESS_GRACE_RUNS)


def _owned(database: Database, owner: Column[str]) -> dict[str, set[str]]:
    """The names of each owner's pictures."""
    names: dict[str, set[str]] = {}
    for row in database.read(select(owner.label("owner"), owner.table.c.hash)):
        names.setdefault(row.owner, set()).add(row.hash)
    return names


if __name__ == "__main__":
    with closing(Database(sys.stdin.buffer.read().decode(), migrate=False)) as opened:
        clear(opened)
