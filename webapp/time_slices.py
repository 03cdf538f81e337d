"""Makes long work take turns with everything else, so that one table cannot keep the others waiting.

All requests run on one event loop, and gevent switches between them only when one waits for something. So a thread
interrupts the loop every few milliseconds, and a request that has used up its slice is paused where it stands.
"""

import _thread
import signal
import sys
import time
import traceback
from collections import deque
from collections.abc import Callable, Iterable
from contextvars import copy_context
from types import FrameType
from typing import Any

import gevent
import greenlet
from gevent import monkey
from gevent.event import Event

from engine.core import long_calls
from engine.core.contract import Game
from engine.registry import installed_games
from webapp.folders import TEMPLATES

_SLICE_SECONDS = 0.010
_SECONDS_BETWEEN_CHECKS = 0.003
_PAUSE_SECONDS = 0.001
# Only its handler is used: no real signal is sent.
if sys.platform == "win32":
    _SIGNAL = signal.SIGBREAK
else:
    _SIGNAL = signal.SIGURG
# Code that may be paused at any line, because it never leaves shared data half changed. Each is a module or a
# package, or a folder of templates.
_PAUSABLE = (
    "engine.",
    str(TEMPLATES),
    "webapp.files.",
    "webapp.library.",
    "webapp.render.",
    "webapp.replay.",
    "webapp.tables.handlers.writing_pages",
    "webapp.tables.journal.as_json",
    "webapp.tables.journal.editing",
    "webapp.tables.journal.gm_parts",
    "webapp.tables.journal.links",
    "webapp.tables.journal.merging",
    "webapp.tables.journal.search",
    "webapp.tables.journal.versions",
    "webapp.tables.stored",
    "webapp.tables.visibility",
    "webapp.web.odds",
    "difflib",
    "et_xmlfile.",
    "fractions",
    "jinja2.",
    "markdown_it.",
    "markupsafe",
    "openpyxl.",
    "shapely.",
    "xml.etree.",
    "zipfile",
)
# Modules that do leave shared data half changed, or hold a lock. Nothing that they call is paused either.
_UNBROKEN = ("cachetools", "importlib._bootstrap", "jinja2.utils", "logging", "markdown_it.ruler")
_UNBROKEN_PACKAGE = "sqlalchemy."


class _Slicer:
    def __init__(self) -> None:
        self._hub = gevent.get_hub()
        self._running_since = time.monotonic()
        self._pausable = pausable_code(installed_games().values())
        self._paused: deque[Event] = deque()
        # Released by each check, so that the thread sleeps while the server is idle.
        self._checked = monkey.get_original("_thread", "allocate_lock")()

    def start(self) -> None:
        # The thread that writes to SQLite needs the interpreter several times a step, and by default waits 5 ms each.
        sys.setswitchinterval(0.001)
        greenlet.settrace(self._switched)
        long_calls.run_with(self._on_a_thread)
        signal.signal(_SIGNAL, self._check)
        monkey.get_original("_thread", "start_new_thread")(self._keep_interrupting, ())

    def pause_if_due(self) -> None:
        if self._is_due():
            self._pause()

    def _is_due(self) -> bool:
        return time.monotonic() - self._running_since > _SLICE_SECONDS and gevent.getcurrent() is not self._hub

    def _pause(self) -> None:
        """Paused requests go on in order and one at a time, so that the loop is free between any two slices."""
        turn = Event()
        self._paused.append(turn)
        try:
            if self._paused[0] is not turn:
                turn.wait()
            gevent.sleep(_PAUSE_SECONDS)
        finally:
            self._paused.remove(turn)
            if self._paused:
                self._paused[0].set()

    def seconds_running(self) -> float:
        earlier: float = getattr(gevent.getcurrent(), "seconds_run", 0)
        return earlier + time.monotonic() - self._running_since

    def _on_a_thread(self, work: Callable[[], Any]) -> Any:
        return self._hub.threadpool.apply(copy_context().run, (work,))

    def _switched(self, _event: str, greenlets: tuple[Any, Any]) -> None:
        stopped, now = greenlets[0], time.monotonic()
        stopped.seconds_run = getattr(stopped, "seconds_run", 0) + now - self._running_since
        self._running_since = now

    def _keep_interrupting(self) -> None:
        sleep = monkey.get_original("time", "sleep")
        while self._checked.acquire():
            sleep(_SECONDS_BETWEEN_CHECKS)
            _thread.interrupt_main(_SIGNAL)

    def _check(self, _signal: int, frame: FrameType | None) -> None:
        if self._checked.locked():
            self._checked.release()
        if frame and self._is_due() and may_pause(frame, self._pausable):
            self._pause()


def pausable_code(games: Iterable[Game]) -> tuple[str, ...]:
    """`_PAUSABLE`, and each game's modules and templates. Rules are pure, in a plug-in as in our own games."""
    prefixes = list(_PAUSABLE)
    for game in games:
        package = game.package or type(game.rules).__module__.partition(".")[0]
        prefixes.append(f"{package}.")
        if game.templates:
            prefixes.append(str(game.templates))
    return tuple(prefixes)


def may_pause(frame: FrameType, pausable: tuple[str, ...] = _PAUSABLE) -> bool:
    if not f"{_module_of(frame)}.".startswith(pausable):
        return False
    callers = (_module_of(caller) for caller, _ in traceback.walk_stack(frame))
    return not any(caller in _UNBROKEN or caller.startswith(_UNBROKEN_PACKAGE) for caller in callers)


def _module_of(frame: FrameType) -> str:
    # A template is in no module.
    return str(frame.f_globals.get("__name__", frame.f_code.co_filename))


_slicer: _Slicer | None = None


def start() -> None:
    """For the server, from its main thread. Scripts and the engine's other users are never paused."""
    global _slicer
    _slicer = _Slicer()
    _slicer.start()


def pause_if_due() -> None:
    """For a long loop in code that cannot be paused at any line, at a point where it can."""
    if _slicer:
        _slicer.pause_if_due()


def seconds_running() -> float:
    """A clock that stands still while the caller waits or is paused. Only a difference of two readings has meaning."""
    return _slicer.seconds_running() if _slicer else time.process_time()
