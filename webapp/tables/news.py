"""What is new for each person since they were last at a table: in its chronicle, and in its journal."""

from collections.abc import Iterable
from contextlib import suppress

from sqlalchemy.exc import SQLAlchemyError

from webapp.storage.last_visits import LastVisit, LastVisitStore
from webapp.tables import chronicle
from webapp.tables.access import Participant
from webapp.tables.awaited import person_of
from webapp.tables.journal import readers
from webapp.tables.table import Table


class News:
    """Of one table. It can still be played and read while none of this can be stored."""

    def __init__(self, table_id: str, store: LastVisitStore) -> None:
        self._table_id, self._store = table_id, store
        # For those who have come to this server.
        self._unread_since: dict[str, int] = {}
        # The chronicle and the pages that those present have seen.
        self._seen: tuple[object, object] = (None, None)

    def unread_since(self, who: Participant) -> int:
        """0 if nothing is waiting."""
        return 0 if who.watches else self._unread_since.get(person_of(who.viewer), 0)

    def arrive(self, who: Participant, table: Table, seq: int) -> None:
        if who.watches:
            return
        with suppress(SQLAlchemyError):
            last = self._store.of(self._table_id).get(person_of(who.viewer))
            visit = last or LastVisit(seq)
            if chronicle.news_since(table, visit.seen) or readers.news_since(table, who.viewer, visit.seen):
                visit = LastVisit(seq, visit.unread_since or visit.seen)
            self._unread_since[person_of(who.viewer)] = visit.unread_since
            if visit != last:
                self._store.save(self._table_id, person_of(who.viewer), visit)

    def witness(self, present: Iterable[Participant], table: Table, seq: int) -> None:
        """After a push. It is stored at once, since a visit may end with the server and not with a goodbye."""
        played, pages = self._seen
        if played is table.chronicle.played and pages is table.journal.pages:
            return
        self._seen = table.chronicle.played, table.journal.pages
        if people := {person_of(who.viewer) for who in present if not who.watches}:
            with suppress(SQLAlchemyError):
                self._store.advance(self._table_id, people, seq)

    def mark_read(self, who: Participant, seq: int) -> None:
        if not who.watches:
            self._store.save(self._table_id, person_of(who.viewer), LastVisit(seq))
            self._unread_since[person_of(who.viewer)] = 0
