"""How much of each table each person has seen. It is no part of the table's history."""

from collections.abc import Collection
from typing import Annotated

from msgspec import Meta
from sqlalchemy import delete, insert, select, update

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
        row = {"table_id": table_id, "person": person, "seen": visit.seen, "unread_since": visit.unread_since}
        own = (last_visits.c.table_id == table_id, last_visits.c.person == person)
        self._db.write(delete(last_visits).where(*own), insert(last_visits).values(row))

    def advance(self, table_id: str, people: Collection[str], seen: int) -> None:
        theirs = (last_visits.c.table_id == table_id, last_visits.c.person.in_(people))
        self._db.write(update(last_visits).where(*theirs).values(seen=seen))
