"""One push of a table: the message that brings each of its sockets in one language up to date."""

from collections.abc import Collection, Iterator, Sequence
from typing import Any, NamedTuple

from webapp import time_slices
from webapp.common.names import Names
from webapp.live.watcher import Watcher
from webapp.render.regions import layout, regions
from webapp.render.renderer import PageRenderer, Renderer
from webapp.storage.store import Entry, now
from webapp.tables.access import Participant
from webapp.tables.live_table import LOG_PAGE, LiveTable
from webapp.tables.log import visible, without_quiet


class Socket(NamedTuple):
    sid: str
    who: Participant
    watcher: Watcher
    # It has just asked for everything.
    is_starting: bool


class Push:
    def __init__(
        self,
        live: LiveTable,
        renderer: Renderer,
        sockets: Sequence[Socket],
        present: Collection[Participant],
        entries: Sequence[Entry],
        resumes: bool,
    ) -> None:
        """`entries` are the new steps. If the starting socket `resumes` a page that was just drawn, it has its log."""
        self._live, self._renderer, self._sockets = live, renderer, sockets
        self._entries, self._resumes = entries, resumes
        at_gm_screen = {socket.who for socket in sockets if socket.watcher.gm_screen_open}
        self._pages = {
            who: regions(live, who, present, gm_screen_open=who in at_gm_screen)
            for who in {socket.who for socket in sockets}
        }
        # Entries with their HTML, since most viewers read the same.
        self._logs: list[tuple[list[Entry], str]] = []

    def messages(self) -> Iterator[tuple[list[str], dict[str, Any]]]:
        """Each message with its sockets, whose watchers then count as having it."""
        for audience in self._audiences():
            time_slices.pause_if_due()
            first = audience[0]
            message = self._message(first)
            # A push with nothing in it would tell of a secret step. Only the step's own author may be sent one.
            has_news = bool(message["regions"]) or "log" in message or "panes" in message
            is_sent = has_news or first.is_starting or self._is_author(first.who)
            number = self._shared_number(first.who) if first.is_starting else first.watcher.pushes + is_sent
            for socket in audience:
                socket.watcher.has, socket.watcher.pushes = self._pages[first.who], number
            if is_sent:
                yield [socket.sid for socket in audience], {"n": number, **message}

    def _audiences(self) -> list[list[Socket]]:
        """Sockets with the same participant and the same page so far get one message. Those that start come last."""
        groups: dict[object, list[Socket]] = {}
        for socket in sorted(self._sockets, key=lambda socket: socket.is_starting):
            watcher = socket.watcher
            if socket.is_starting or (watcher.pushes and watcher.panes):
                groups[socket.sid] = [socket]
            elif watcher.pushes:
                groups.setdefault((socket.who, id(watcher.has), watcher.pushes), []).append(socket)
        return list(groups.values())

    def _message(self, socket: Socket) -> dict[str, Any]:
        live, who = self._live, socket.who
        message = {
            "seq": live.seq,
            "layout": layout(live, who),
            "regions": PageRenderer(self._renderer, self._pages[who]).changes(socket.watcher.has),
            **self._log(socket),
        }
        updates = (pane.update(live, who, self._renderer) for pane in list(socket.watcher.panes.values()))
        if panes := list(filter(None, updates)):
            message["panes"] = panes
        if live.autopilot.deadline or live.table.post.deadlines:
            message["now"] = now()
        return message

    def _is_author(self, who: Participant) -> bool:
        names = (who.name, Names.gm_for_player) if who.viewer.gm else (who.name,)
        return not who.watches and any(entry.author in names for entry in self._entries)

    def _shared_number(self, who: Participant) -> int:
        """A socket that starts takes up the count of the others of its participant, so as to share their pushes."""
        return max(1, *(socket.watcher.pushes for socket in self._sockets if socket.who == who))

    def _log(self, socket: Socket) -> dict[str, object]:
        # A player's own page has no log.
        has_log, viewer = socket.who.mode != "handouts", socket.who.viewer
        if not socket.is_starting:
            return self._worded(list(without_quiet(visible(self._entries, viewer))) if has_log else [])
        if self._resumes:
            return {"whole": True}
        entries = self._live.page_log(viewer) if has_log else []
        return {**self._worded(entries), "whole": True, "older": len(entries) == LOG_PAGE}

    def _worded(self, entries: list[Entry]) -> dict[str, object]:
        if not entries:
            return {}
        html = next((html for other, html in self._logs if other == entries), None)
        if html is None:
            html = str(self._renderer.entries(self._live.own_game.id, entries))
            self._logs.append((entries, html))
        return {"log": html}
