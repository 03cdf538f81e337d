"""How much of each table each person has seen. It is no part of the table's history."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta
from sqlalchemy import ColumnElement, insert, select, update

from engine.core.data import Data
from webapp.storage.database import Database
from webapp.storage.schema import last_visits

_Step = Annotated[int, Meta(ge=0, le=2**31 - 1)]


class LastVisit(Data, frozen=True, array_like=True):
    # They were there for all that was news up to this step.
    seen: _Step
    # They have yet to read what is new since this step. 0 if nothing is waiting.
    unread_since: _Step = 0


class LastVisitStore:
    def __init__(self, database: Database) -> None:
        self._db = database

    def of(self, table_id: str) -> dict[str, LastVisit]:
        rows = self._db.read(select(last_visits).where(last_visits.c.table_id == table_id))
        return {row.person: LastVisit(row.seen, row.unread_since) for row in rows}

    def save(self, table_id: str, person: str, visit: LastVisit) -> None:
        values = {"seen": visit.seen, "unread_since": visit.unread_since}
        if not self._db.write(update(last_visits).where(*_own(table_id, person)).values(values)):
            self._db.write(insert(last_visits).values(table_id=table_id, person=person, watched=visit.seen, **values))

    def watched(self, table_id: str, person: str) -> int:
        """The last step that they had on their screen, or 0 if they have never been here."""
        rows = self._db.read(select(last_visits.c.watched, last_visits.c.seen).where(*_own(table_id, person)))
        return next((row.watched or row.seen for row in rows), 0)

    def mark_watched(self, table_id: str, person: str, seq: int) -> None:
        earlier = (*_own(table_id, person), last_visits.c.watched < seq)
        self._db.write(update(last_visits).where(*earlier).values(watched=seq))

    def advance(self, table_id: str, people: Collection[str], seen: int) -> None:
        theirs = (last_visits.c.table_id == table_id, last_visits.c.person.in_(people))
        self._db.write(update(last_visits).where(*theirs).values(seen=seen))


def _own(table_id: str, person: str) -> tuple[ColumnElement[bool], ...]:
    return last_visits.c.table_id == table_id, last_visits.c.person == person
