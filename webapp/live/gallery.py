"""The sockets that watch one table, and what each of them has been sent."""

import logging
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from typing import Any

from markupsafe import Markup

from engine.core.contract import Region
from engine.core.errors import NotYours
from webapp.live.drawing import Artist, Canvas
from webapp.live.gestures import Gesture, as_seen
from webapp.live.regions import layout, regions
from webapp.storage.store import Entry, Store, now
from webapp.tables.access import Caller, Standpoint
from webapp.tables.room import LOG_PAGE, Room, visible

_logger = logging.getLogger(__name__)
_CHANGES_OF_RIGHTS = ("table_dismissed", "table_relinked")
_MOST_GESTURES_A_SECOND = 30


@dataclass
class _Watcher:
    caller: Caller
    # Each socket counts its own pushes, so a step that it may not see never looks like a lost one.
    pushes: int = 0
    has: dict[str, Region] = field(default_factory=dict)
    # The latest second in which it pointed at the map, and how often.
    gestures: tuple[int, int] = (0, 0)


class Gallery:
    def __init__(
        self, room: Room, artist: Artist, store: Store, send: Callable[[str, str, dict[str, Any]], None]
    ) -> None:
        """`send` is given a socket, an event and its message."""
        self.room = room
        self._artist = artist
        self._store = store
        self._send = send
        self._watchers: dict[str, _Watcher] = {}

    @property
    def empty(self) -> bool:
        return not self._watchers

    def admit(self, sid: str, caller: Caller) -> None:
        self._watchers[sid] = _Watcher(caller)

    def dismiss(self, sid: str) -> None:
        with self.room.lock:
            self._watchers.pop(sid, None)
            self._push()

    def sync(self, sid: str) -> None:
        """Sends one socket everything: on connecting, on waking, and after a gap. The others see it arrive."""
        with self.room.lock:
            self._push(whole={sid})

    def changed(self, entry: Entry | None) -> None:
        try:
            if entry is None or any(note.kind in _CHANGES_OF_RIGHTS for note in entry.notes):
                self._review_rights()
            self._push(entry, whole=set() if entry else set(self._watchers))
        except Exception:
            # The step is stored, so its sender must still be told that it was.
            _logger.exception("Could not push a step of table %s", self.room.id)

    def gesture(self, sid: str, gesture: Gesture) -> None:
        watcher, standpoints, second = self._watchers.get(sid), self.standpoints(), now() // 1000
        if watcher is None or sid not in standpoints:
            return
        watcher.gestures = (second, watcher.gestures[1] + 1 if watcher.gestures[0] == second else 1)
        if watcher.gestures[1] <= _MOST_GESTURES_A_SECOND or not gesture.points:
            seen = {who: as_seen(self.room, gesture, standpoints[sid], who) for who in set(standpoints.values())}
            for other, who in standpoints.items():
                if message := seen[who]:
                    self._send(other, "gesture", message)

    def _review_rights(self) -> None:
        """A socket keeps the roles that it connected with, so they are read again when some have been withdrawn."""
        for watcher in self._watchers.values():
            watcher.caller = replace(watcher.caller, roles=self._store.current_roles(watcher.caller.id, self.room.id))
        for sid in self._watchers.keys() - self.standpoints().keys():
            del self._watchers[sid]
            self._send(sid, "dismissed", {})

    def standpoints(self) -> dict[str, Standpoint]:
        """Worked out afresh each time, since a seat may have changed hands while a socket stayed open."""
        current = {}
        for sid, watcher in self._watchers.items():
            try:
                current[sid] = self.room.standpoint(watcher.caller)
            except NotYours:
                continue
        return current

    def _push(self, entry: Entry | None = None, whole: set[str] | frozenset[str] = frozenset()) -> None:
        room, standpoints = self.room, self.standpoints()
        present = set(standpoints.values())
        pages = {who: regions(room, who, present) for who in present}
        shared: list[tuple[Region, Markup]] = []
        for sid, who in standpoints.items():
            watcher = self._watchers.get(sid)
            if watcher is None or not (watcher.pushes or sid in whole):
                continue
            entries = []
            # A player's own page has no log.
            if who.mode != "handouts":
                entries = room.log(who.viewer) if sid in whole else list(visible([entry] if entry else [], who.viewer))
            changed = Canvas(self._artist, pages[who], shared).changes({} if sid in whole else watcher.has)
            watcher.has = pages[who]
            if not (changed or entry):
                continue
            watcher.pushes += 1
            push: dict[str, Any] = {
                "n": watcher.pushes,
                "seq": room.seq,
                "regions": changed,
                "layout": layout(room, who),
            }
            if room.autopilot.clock.deadline:
                push["now"] = now()
            if entries:
                push["log"] = str(self._artist.entries(room.rules.id, entries))
            if sid in whole:
                push |= {"whole": True, "older": len(entries) == LOG_PAGE}
            self._send(sid, "push", push)
