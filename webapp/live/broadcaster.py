"""The sockets that watch one table, and what each of them has been sent."""

import logging
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from engine.core.errors import NotYours, require
from engine.core.language import ENGLISH, Language, in_language
from engine.core.messages import _
from engine.core.remembering import Memory
from webapp.live.gestures import Gesture, as_seen
from webapp.live.presence import Presence
from webapp.live.push import Push, Socket
from webapp.live.watcher import OpenPane, Watcher
from webapp.render.drawn_pages import DrawnPage
from webapp.render.panes import PaneName
from webapp.render.renderer import Renderer
from webapp.storage.store import Entry, Store
from webapp.tables import own_names
from webapp.tables.access import GM_ROLE, Caller, Participant
from webapp.tables.awaited import person_of
from webapp.tables.events import LinkWithdrawn, MemberRemoved
from webapp.tables.live_table import LiveTable

_logger = logging.getLogger(__name__)
MAX_SOCKETS, MAX_SOCKETS_EACH = 300, 50
# How often each server says who is watching there. After three silences, they have gone.
HEARTBEAT_SECONDS = 5
# Is given sockets, an event and its message.
Send = Callable[[list[str], str, dict[str, Any]], None]


class Broadcaster:
    def __init__(self, live: LiveTable, renderer: Renderer, store: Store, send: Send) -> None:
        self.live = live
        self._renderer = renderer
        self._store = store
        self._send = send
        self._memory = Memory()
        self._watchers: dict[str, Watcher] = {}
        # The steps that are stored and not yet pushed, or None when there are too many to push one by one.
        self._queued: list[Entry] | None = []
        # By server: when it last spoke, and who is watching there.
        self._elsewhere: dict[str, tuple[float, frozenset[Participant]]] = {}

    @property
    def empty(self) -> bool:
        return not self._watchers

    def admit(self, sid: str, caller: Caller, language: Language) -> None:
        own = sum(watcher.caller.id == caller.id for watcher in self._watchers.values())
        require(
            own < MAX_SOCKETS_EACH,
            _("You have this table open {limit} times. Close some of them.", limit=MAX_SOCKETS_EACH),
        )
        require(
            len(self._watchers) < MAX_SOCKETS,
            _("This table has {limit} pages open, which is its limit.", limit=MAX_SOCKETS),
        )
        self._watchers[sid] = Watcher(caller, language)

    def dismiss(self, sid: str) -> None:
        with self.live.lock:
            self.hide(sid)
            self._watchers.pop(sid, None)
            self.redraw()
        self._announce()

    def hide(self, sid: str) -> None:
        """Its person has stopped looking, until it next asks for everything."""
        with self.live.lock:
            if watcher := self._watchers.get(sid):
                self._note_seen_by(watcher)
                watcher.hidden = True

    def sync(self, sid: str, gm_screen_open: bool = False, drawn: DrawnPage | None = None) -> None:
        """Sends one socket everything, or all that has changed since its page was `drawn`. The others see it arrive."""
        with self.live.lock:
            self.broadcast()
            if (watcher := self._watchers.get(sid)) is None:
                return
            who = self.participants().get(sid)
            if who:
                self._welcome(who)
            now = (self.live.id, who, self.live.seq, watcher.language.code)
            resumes = drawn is not None and (drawn.table_id, drawn.who, drawn.seq, drawn.language) == now
            watcher.has = drawn.regions if drawn and resumes else {}
            watcher.gm_screen_open, watcher.hidden = gm_screen_open, False
            watcher.panes.clear()
            self._push(starting={sid}, resumes=resumes)
        self._announce()

    def open_pane(self, sid: str, pane: OpenPane) -> dict[str, object] | None:
        with self.live.lock:
            # A pane must not be ahead of its page, and a step may have taken away the right to it.
            self.broadcast()
            watcher = self._watchers[sid]
            who = self.live.participant(watcher.caller)
            watcher.panes[pane.name] = pane
            with self._memory.in_use(), in_language(self.language_of(sid)):
                return pane.update(self.live, who, self._renderer)

    def close_pane(self, sid: str, name: PaneName) -> None:
        if watcher := self._watchers.get(sid):
            watcher.panes.pop(name, None)

    def language_of(self, sid: str) -> Language:
        watcher = self._watchers.get(sid)
        return own_names.language_at(self.live.table, watcher.language) if watcher else ENGLISH

    def current_caller(self, sid: str) -> Caller | None:
        """With its roles as they are now, for a command. A key can be withdrawn with no step, on the command line."""
        watcher = self._watchers.get(sid)
        if watcher is None:
            return None
        return replace(watcher.caller, roles=self._store.access.current_roles(watcher.caller.id, self.live.id))

    def show_screen(self, sid: str, shown: bool) -> None:
        with self.live.lock:
            if (watcher := self._watchers.get(sid)) and watcher.gm_screen_open != shown:
                watcher.gm_screen_open = shown
                if shown and watcher.caller.view == "gm":
                    self.redraw()

    def queue(self, entries: Sequence[Entry] | None) -> None:
        if entries is None or self._queued is None:
            self._queued = None
        else:
            self._queued += entries

    def broadcast(self) -> None:
        with self.live.lock:
            entries, self._queued = self._queued, []
            try:
                if entries is None:
                    self._review_rights()
                    for watcher in self._watchers.values():
                        watcher.has = {}
                    self._push(starting=set(self._watchers))
                elif entries:
                    if any(map(_withdraws_rights, entries)):
                        self._review_rights()
                    self._push(entries)
            except Exception:
                # The step is stored, so it has not failed.
                _logger.exception("Could not push a step of table %s", self.live.id)

    def gesture(self, sid: str, gesture: Gesture) -> None:
        if sender := self.participants().get(sid):
            self.relay(gesture, sender)
            if self._elsewhere:
                self._store.bus.send(self.live.id, "gesture", (gesture, sender))

    def relay(self, gesture: Gesture, sender: Participant) -> None:
        readers = {sid: (who, self.language_of(sid)) for sid, who in self.participants().items()}
        seen = {}
        for who, language in set(readers.values()):
            with in_language(language):
                seen[who, language] = as_seen(self.live, gesture, sender, who)
        for sid, reader in readers.items():
            if message := seen[reader]:
                self._send([sid], "gesture", message)

    def hear_of(self, server: str, people: frozenset[Participant]) -> None:
        with self.live.lock:
            known = self._elsewhere.pop(server, (0, frozenset()))[1]
            if people:
                self._elsewhere[server] = (time.monotonic(), people)
            if people != known:
                self.redraw()
        if people and not known:
            self._announce()

    def beat(self) -> None:
        self._announce()
        for server, (heard, _people) in list(self._elsewhere.items()):
            if time.monotonic() - heard > 3 * HEARTBEAT_SECONDS:
                self.hear_of(server, frozenset())

    def participants(self) -> dict[str, Participant]:
        """Worked out afresh each time, since a seat may have changed hands while a socket stayed open."""
        current = {}
        for sid, watcher in list(self._watchers.items()):
            try:
                current[sid] = self.live.participant(watcher.caller)
            except NotYours:
                continue
        return current

    def present(self) -> frozenset[Participant]:
        return self._with_those_elsewhere(self.participants().values())

    def looking(self) -> dict[str, str]:
        people = {}
        for sid, who in self.participants().items():
            watcher = self._watchers.get(sid)
            if watcher and not watcher.hidden and who.mode != "display":
                people[GM_ROLE if who.viewer.borrowed else person_of(who.viewer)] = watcher.language.code
        return people

    def _welcome(self, who: Participant) -> None:
        live = self.live
        # They may have been watching all along, on this page or another.
        for sid, other in self.participants().items():
            if other == who:
                self._note_seen_by(self._watchers[sid])
        live.news.arrive(who, live.table, live.seq)
        live.missed.arrive(who, partial(live.entries, who.viewer), by_post=live.table.post.on)

    def _note_seen_by(self, watcher: Watcher) -> None:
        if watcher.pushes and not watcher.hidden:
            with suppress(NotYours):
                self.live.missed.note_seen(self.live.participant(watcher.caller), self.live.seq)

    def _with_those_elsewhere(self, here: Collection[Participant]) -> frozenset[Participant]:
        return frozenset(here).union(*(people for _heard, people in self._elsewhere.values()))

    def _announce(self) -> None:
        if self._store.shared:
            here = (who for who in self.participants().values() if not who.viewer.borrowed)
            self._store.bus.send(self.live.id, "here", set(map(Presence.of, here)))

    def _review_rights(self) -> None:
        """A socket keeps the roles that it connected with, so they are read again when some have been withdrawn."""
        for watcher in list(self._watchers.values()):
            watcher.caller = replace(
                watcher.caller, roles=self._store.access.current_roles(watcher.caller.id, self.live.id)
            )
        for sid in self._watchers.keys() - self.participants().keys():
            del self._watchers[sid]
            self._send([sid], "dismissed", {})

    def redraw(self) -> None:
        """For a change that is no step. Any step goes first, since it may have taken away somebody's right to look."""
        self.broadcast()
        self._push()

    def _push(self, entries: Sequence[Entry] = (), starting: Collection[str] = (), resumes: bool = False) -> None:
        """Sends each socket what has changed for it."""
        sockets = [Socket(sid, who, self._watchers[sid], sid in starting) for sid, who in self.participants().items()]
        present = self._with_those_elsewhere([socket.who for socket in sockets])
        self.live.missed.note_moves(present, entries)
        by_language: dict[Language, list[Socket]] = {}
        for socket in sockets:
            by_language.setdefault(self.language_of(socket.sid), []).append(socket)
        with self._memory.in_use():
            for language, readers in by_language.items():
                with in_language(language):
                    for sids, message in Push(self.live, self._renderer, readers, present, entries, resumes).messages():
                        self._send(sids, "push", message)
        if entries:
            witnesses = (socket.who for socket in sockets if socket.watcher.pushes)
            self.live.news.witness(witnesses, self.live.table, self.live.seq)


def _withdraws_rights(entry: Entry) -> bool:
    return any(event.is_a(MemberRemoved, LinkWithdrawn) for event in entry.events)


def broadcaster_of(live: LiveTable) -> Broadcaster | None:
    """A table has one while somebody has it open on this server."""
    return live.listener if isinstance(live.listener, Broadcaster) else None
