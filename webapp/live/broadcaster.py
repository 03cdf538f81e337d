"""The sockets that watch one table, and what each of them has been sent."""

import logging
import time
from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from engine.core.errors import NotYours, require
from engine.core.game.ui import Region
from engine.core.messages import _
from engine.core.remembering import Memory
from webapp import time_slices
from webapp.live.gestures import Gesture, as_seen
from webapp.live.presence import Presence
from webapp.render.regions import layout, regions
from webapp.render.renderer import PageRenderer, Renderer
from webapp.storage.store import Entry, Store, now
from webapp.tables.access import Caller, Participant
from webapp.tables.events import LinkWithdrawn, MemberRemoved
from webapp.tables.live_table import LOG_PAGE, LiveTable
from webapp.tables.log import visible

_logger = logging.getLogger(__name__)
_MAX_GESTURES_A_SECOND = 30
MAX_SOCKETS, MAX_SOCKETS_EACH = 300, 50
# How often each server says who is watching there. After three silences, they have gone.
HEARTBEAT_SECONDS = 5


@dataclass
class _Watcher:
    caller: Caller
    # Each socket counts its own pushes, so a step that it may not see never looks like a lost one.
    pushes: int = 0
    has: dict[str, Region] = field(default_factory=dict)
    # The GM screen is worked out only while it is open.
    gm_screen_open: bool = False
    # The latest second in which it pointed at the map, and how often.
    gestures: tuple[int, int] = (0, 0)


class Broadcaster:
    def __init__(
        self, live: LiveTable, renderer: Renderer, store: Store, send: Callable[[str, str, dict[str, Any]], None]
    ) -> None:
        """`send` is given a socket, an event and its message."""
        self.live = live
        self._renderer = renderer
        self._store = store
        self._send = send
        self._memory = Memory()
        self._watchers: dict[str, _Watcher] = {}
        # The steps that are stored and not yet pushed, or None when there are too many to push one by one.
        self._queued: list[Entry] | None = []
        # By server: when it last spoke, and who is watching there.
        self._elsewhere: dict[str, tuple[float, frozenset[Participant]]] = {}

    @property
    def empty(self) -> bool:
        return not self._watchers

    def admit(self, sid: str, caller: Caller) -> None:
        own = sum(watcher.caller.id == caller.id for watcher in self._watchers.values())
        require(
            own < MAX_SOCKETS_EACH,
            _("You have this table open {limit} times. Close some of them.", limit=MAX_SOCKETS_EACH),
        )
        require(
            len(self._watchers) < MAX_SOCKETS,
            _("This table has {limit} pages open, which is its limit.", limit=MAX_SOCKETS),
        )
        self._watchers[sid] = _Watcher(caller)

    def dismiss(self, sid: str) -> None:
        with self.live.lock:
            self._watchers.pop(sid, None)
            self._redraw()
        self._announce()

    def sync(self, sid: str) -> None:
        """Sends one socket everything: on connecting, on waking, and after a gap. The others see it arrive."""
        with self.live.lock:
            self._redraw(whole={sid})
        self._announce()

    def show_screen(self, sid: str, shown: bool) -> None:
        with self.live.lock:
            if (watcher := self._watchers.get(sid)) and watcher.gm_screen_open != shown:
                watcher.gm_screen_open = shown
                if shown and watcher.caller.view == "gm":
                    self._redraw()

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
                    self._push(whole=set(self._watchers))
                elif entries:
                    if any(map(_withdraws_rights, entries)):
                        self._review_rights()
                    self._push(entries)
            except Exception:
                # The step is stored, so it has not failed.
                _logger.exception("Could not push a step of table %s", self.live.id)

    def gesture(self, sid: str, gesture: Gesture) -> None:
        watcher, sender, second = self._watchers.get(sid), self.participants().get(sid), now() // 1000
        if watcher is None or sender is None:
            return
        watcher.gestures = (second, watcher.gestures[1] + 1 if watcher.gestures[0] == second else 1)
        # The end of a drag gets through a little longer, or it would be left hanging.
        if watcher.gestures[1] <= _MAX_GESTURES_A_SECOND * (1 if gesture.points else 2):
            self.relay(gesture, sender)
            if self._elsewhere:
                self._store.bus.send(self.live.id, "gesture", (gesture, sender))

    def relay(self, gesture: Gesture, sender: Participant) -> None:
        participants = self.participants()
        seen = {who: as_seen(self.live, gesture, sender, who) for who in set(participants.values())}
        for sid, who in participants.items():
            if message := seen[who]:
                self._send(sid, "gesture", message)

    def hear_of(self, server: str, people: frozenset[Participant]) -> None:
        with self.live.lock:
            known = self._elsewhere.pop(server, (0, frozenset()))[1]
            if people:
                self._elsewhere[server] = (time.monotonic(), people)
            if people != known:
                self._redraw()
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
            self._send(sid, "dismissed", {})

    def _redraw(self, whole: Collection[str] = ()) -> None:
        """For a change that is no step. Any step goes first, since it may have taken away somebody's right to look."""
        self.broadcast()
        self._push(whole=whole)

    def _push(self, entries: Sequence[Entry] = (), whole: Collection[str] = ()) -> None:
        """The sockets in `whole` are sent everything, and the others what has changed for them."""
        live, participants = self.live, self.participants()
        present = self._with_those_elsewhere(participants.values())
        at_gm_screen = {who for sid, who in participants.items() if self._watchers[sid].gm_screen_open}
        with self._memory.in_use():
            pages = {
                who: regions(live, who, present, gm_screen_open=who in at_gm_screen)
                for who in set(participants.values())
            }
        logs: list[tuple[list[Entry], str]] = []
        # Sockets with the same participant and the same page so far get the same message.
        made: list[tuple[Participant, dict[str, Region], dict[str, Any]]] = []
        for sid, who in participants.items():
            time_slices.pause_if_due()
            watcher = self._watchers.get(sid)
            if watcher is None or not (watcher.pushes or sid in whole):
                continue
            had = {} if sid in whole else watcher.has
            push = next((push for other, base, push in made if base is had and other == who), None)
            if push is None:
                push = {"seq": live.seq, "layout": layout(live, who)}
                push["regions"] = PageRenderer(self._renderer, pages[who]).changes(had)
                push |= self._log_for(who, entries, logs, whole=sid in whole)
                if live.autopilot.deadline:
                    push["now"] = now()
                made.append((who, had, push))
            watcher.has = pages[who]
            # A push with nothing in it would tell of a secret step. Only the step's own author may be sent one.
            is_author = any(entry.author == who.name for entry in entries) and not who.watches
            if push["regions"] or "log" in push or is_author:
                watcher.pushes += 1
                self._send(sid, "push", {"n": watcher.pushes, **push})

    def _log_for(
        self, who: Participant, new: Sequence[Entry], logs: list[tuple[list[Entry], str]], *, whole: bool
    ) -> dict[str, object]:
        """`logs` holds those already worded for other viewers."""
        entries = []
        # A player's own page has no log.
        if who.mode != "handouts":
            entries = self.live.log(who.viewer) if whole else list(visible(new, who.viewer))
        extras: dict[str, object] = {"whole": True, "older": len(entries) == LOG_PAGE} if whole else {}
        if not entries:
            return extras
        html = next((html for other, html in logs if other == entries), None)
        if html is None:
            html = str(self._renderer.entries(self.live.game.id, entries))
            logs.append((entries, html))
        return {"log": html, **extras}


def _withdraws_rights(entry: Entry) -> bool:
    return any(event.is_a(MemberRemoved, LinkWithdrawn) for event in entry.events)


def broadcaster_of(live: LiveTable) -> Broadcaster | None:
    """A table has one while somebody has it open on this server."""
    return live.listener if isinstance(live.listener, Broadcaster) else None
