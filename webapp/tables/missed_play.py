"""The play that each person has missed at a table, which they are offered to watch when they come back."""

from collections.abc import Callable, Collection, Iterable
from contextlib import suppress
from itertools import islice

from sqlalchemy.exc import SQLAlchemyError

from webapp.common.names import Names
from webapp.storage.last_visits import LastVisitStore
from webapp.storage.store import Entry, now
from webapp.tables.access import Participant
from webapp.tables.awaited import person_of
from webapp.tables.events import tells_of_the_game

_MAX_STEPS = 1000
# In milliseconds. Where people play together, a shorter absence is a lost connection or a look at another tab.
_MIN_ABSENCE = 600_000


class MissedPlay:
    """Of one table. It can still be played and read while none of this can be stored."""

    def __init__(self, table_id: str, store: LastVisitStore) -> None:
        self._table_id, self._store = table_id, store
        # For those who have come to this server: the step after which they have missed something.
        self._since: dict[str, int] = {}
        # What this server last stored for each.
        self._watched: dict[str, int] = {}

    def since(self, who: Participant) -> int:
        """0 if they have missed nothing."""
        return self._since.get(person_of(who.viewer), 0) if self._since and _has_board(who) else 0

    def arrive(self, who: Participant, log: Callable[[], Iterable[Entry]], *, by_post: bool) -> None:
        """`log` gives what they may read, newest first."""
        if not _has_board(who):
            return
        person = person_of(who.viewer)
        with suppress(SQLAlchemyError):
            watched = self._store.watched(self._table_id, person)
            first = _first_missed(who, log(), watched) if watched else None
            self._since.pop(person, None)
            if first and (by_post or now() - first.at >= _MIN_ABSENCE):
                self._since[person] = first.seq - 1

    def note_moves(self, present: Iterable[Participant], entries: Collection[Entry]) -> None:
        """Whoever makes a move has gone on without watching."""
        if self._since:
            for who in present:
                if _has_board(who) and any(_is_own_move(who, entry) for entry in entries):
                    self._since.pop(person_of(who.viewer), None)

    def note_seen(self, who: Participant, seq: int) -> None:
        """They have had the table on their screen up to this step. What they missed earlier still waits for them."""
        if _has_board(who) and not self.since(who):
            with suppress(SQLAlchemyError):
                self.mark_watched(who, seq)

    def mark_watched(self, who: Participant, seq: int) -> None:
        person = person_of(who.viewer)
        if _has_board(who) and self._watched.get(person, 0) < seq:
            self._store.mark_watched(self._table_id, person, seq)
            self._watched[person] = seq
            self._since.pop(person, None)


def _first_missed(who: Participant, log: Iterable[Entry], watched: int) -> Entry | None:
    """A server that stops may not have stored when they left, but they were there for their own last move."""
    first = None
    for entry in islice(log, _MAX_STEPS):
        if entry.seq <= watched or _is_own_move(who, entry):
            break
        if any(map(tells_of_the_game, entry.events)):
            first = entry
    return first


def _has_board(who: Participant) -> bool:
    return who.mode in ("gm", "play") and not who.watches


def _is_own_move(who: Participant, entry: Entry) -> bool:
    names = (who.name, Names.gm_for_player) if who.viewer.gm else (who.name,)
    return entry.author in names and any(map(tells_of_the_game, entry.events))
