"""What people have made or imported, and who shares each library."""

import re
import secrets
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import msgspec
from sqlalchemy import Row, ScalarSelect, delete, func, insert, literal, select, update
from sqlalchemy.exc import IntegrityError

from engine.core import plain_json
from engine.core.messages import _
from webapp.storage import unused
from webapp.storage.database import Database, Unusable
from webapp.storage.pictures import deleting_unowned
from webapp.storage.schema import FORMAT
from webapp.storage.schema import library_items as items
from webapp.storage.schema import library_keys as keys
from webapp.storage.schema import library_pictures as pictures
from webapp.storage.schema import library_users as users
from webapp.storage.store import as_json, now


class Label(msgspec.Struct, frozen=True):
    name: str
    problems: int = 0
    # Counts the edits that moved things about, after which an older page's paths may lead elsewhere.
    layout: int = 0
    # A hash of what a seat was playing when this was the same as it.
    origin: str = ""


@dataclass(frozen=True)
class Item:
    id: str
    ruleset: str
    kind: str
    version: int
    label: Label


_LISTED = select(*(column for column in items.c if column.name != "body"))
_PICTURE_NAME = re.compile(r'"picture":"([0-9a-f]{64})"')


class Libraries:
    def __init__(self, database: Database) -> None:
        self._db = database

    def used_by(self, person: str) -> str:
        return next((str(row.library) for row in self._db.read(select(users).where(users.c.person == person))), person)

    def listed(self, library: str) -> list[Item]:
        """Latest first."""
        return list(map(_item, self._db.read(_LISTED.where(items.c.library == library).order_by(items.c.at.desc()))))

    def load(self, library: str, item_id: str) -> tuple[Item, Any] | None:
        for row in self._db.read(select(items).where(items.c.library == library, items.c.id == item_id)):
            if row.format > FORMAT:
                raise Unusable(_("This was saved by a newer Fraytable. Upgrade the server to open it."))
            return _item(row), plain_json.decoded(row.body)
        return None

    def add(self, library: str, ruleset: str, kind: str, label: Label, body: str) -> Item:
        item = Item(secrets.token_hex(8), ruleset, kind, 1, label)
        place = {"id": item.id, "library": library, "ruleset": ruleset, "kind": kind}
        self._db.write(insert(items).values(**place, **_written(item, body), at=self._next_time(library)))
        return item

    def save(self, item: Item, body: str) -> bool:
        """False if another save has come between this version and the one before it."""
        before = (items.c.id == item.id, items.c.version == item.version - 1)
        at = self._next_time(select(items.c.library).where(items.c.id == item.id).correlate(None).scalar_subquery())
        return bool(self._db.write(update(items).where(*before).values(**_written(item, body), at=at)))

    def _next_time(self, library: str | ScalarSelect[str]) -> int:
        """Later than all else in the library, so that the list keeps its order when the clock is set back."""
        latest = self._db.read(select(func.max(items.c.at)).where(items.c.library == library))[0][0]
        return max(now(), (latest or 0) + 1)

    def remove(self, library: str, item_id: str) -> bool:
        """With its pictures, where nothing else has them."""
        this = (items.c.library == library, items.c.id == item_id)
        bodies = self._db.read(select(items.c.body).where(*this))
        named = {name for row in bodies for name in _PICTURE_NAME.findall(row.body)}
        removed = bool(self._db.write(delete(items).where(*this)))
        self.drop_unused_pictures(library, named & self.pictures_of(library))
        return removed

    def give_picture(self, library: str, name: str) -> None:
        self._db.write(unused.unmarking(unused.mark_of(library, name)))
        with suppress(IntegrityError):
            self._db.write(insert(pictures).values(library=library, hash=name))

    def drop_unused_pictures(self, library: str, among: Collection[str]) -> None:
        if not among:
            return
        used = select(items.c.id).where(items.c.library == library, items.c.body.contains(pictures.c.hash)).exists()
        deletion = delete(pictures).where(pictures.c.library == library, pictures.c.hash.in_(among), ~used)
        # Another server may be giving one of them to a table just now.
        with suppress(IntegrityError):
            self._db.write(deletion, deleting_unowned(among))

    def pictures_of(self, library: str) -> set[str]:
        return {row.hash for row in self._db.read(select(pictures).where(pictures.c.library == library))}

    def add_key(self, person: str, key_hash: str) -> None:
        library = self.used_by(person)
        # A shared library lists all of its users, so that they can be moved together.
        with suppress(IntegrityError):
            self._db.write(insert(users).values(person=person, library=library))
        self._db.write(insert(keys).values(hash=key_hash, library=library))

    def opened_by(self, key_hash: str) -> str:
        return next((str(row.library) for row in self._db.read(select(keys).where(keys.c.hash == key_hash))), "")

    def move(self, person: str, to: str, *, alone: bool = False) -> None:
        """All that a person's library holds goes to another, and so do its users. Its links stop working."""
        if (old := self.used_by(person)) == to:
            return
        there = select(pictures.c.hash).where(pictures.c.library == to)
        brought = select(literal(to), pictures.c.hash).where(pictures.c.library == old, pictures.c.hash.not_in(there))
        self._db.write(
            update(items).where(items.c.library == old).values(library=to),
            insert(pictures).from_select(["library", "hash"], brought),
            delete(pictures).where(pictures.c.library == old),
            delete(keys).where(keys.c.library == old),
            delete(users).where(users.c.library == old if alone else users.c.person == person),
            update(users).where(users.c.library == old).values(library=to),
            insert(users).values(person=person, library=to),
        )


def _item(row: Row[Any]) -> Item:
    return Item(row.id, row.ruleset, row.kind, row.version, msgspec.json.decode(row.label, type=Label))


def _written(item: Item, body: str) -> dict[str, object]:
    return {"format": FORMAT, "version": item.version, "label": as_json(item.label), "body": body}
