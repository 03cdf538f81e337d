"""What a table does with nobody clicking: its bots' moves, and the defaults when time is up."""

import logging
import threading
import weakref
from functools import partial
from typing import TYPE_CHECKING

from sqlalchemy.exc import SQLAlchemyError

from engine.core.errors import Refusal
from engine.core.game.simulation import bot_command
from engine.core.game.viewer import Viewer
from webapp.storage.store import Entry
from webapp.tables import bots
from webapp.tables.access import BOT_NAME, Participant, digest
from webapp.tables.clock import Clock, timed
from webapp.tables.commands import Faces, SetBot, TimeUp

if TYPE_CHECKING:
    from webapp.tables.live_table import LiveTable

_logger = logging.getLogger(__name__)
# Seconds after a step that there is something to read about. After any other it is a third of this.
PACES = {"slow": 2.5, "normal": 1.2, "fast": 0.5, "instant": 0.02}
# Time to click Undo again, before the move is simply made once more.
_AFTER_UNDO = 4.0
_AFTER_A_FAILURE = 3.0
# Bots that cannot hurt each other stop after this many moves with no step by a person.
_MAX_MOVES_ALONE = 5000


class Autopilot:
    """Its timers live only in memory. Where several servers hold a table, the first to store a step wins."""

    def __init__(self, live: "LiveTable") -> None:
        # An idle room is freed as soon as it is evicted. One with a timer running is held, so that it plays on.
        self._find_table = weakref.ref(live)
        self._held: LiveTable | None = None
        self.clock = Clock(self._time_up)
        self._timer: threading.Timer | None = None
        # The game and the throw for which the timer is running.
        self._due: tuple[object, object] = (None, None)
        self._moves_alone = 0

    @property
    def _live(self) -> "LiveTable":
        live = self._find_table()
        assert live is not None
        return live

    def review(self, entry: Entry | None) -> None:
        """After each step, or after loading."""
        live, table = self._live, self._live.table
        self.clock.watch(self._timed(), table)
        self._moves_alone = self._moves_alone + 1 if entry and entry.author == BOT_NAME else 0
        if not self._awaited():
            self._stop()
        elif self._due[0] is not table.game or self._due[1] is not table.throw:
            events = entry.events if entry else ()
            undone = any(told.kind == "table_undone" for told in events)
            self._start(_AFTER_UNDO if undone else PACES[table.pace] / (1 if events or not entry else 3))
        self._held = live if self._timer or self.clock.deadline else None

    def stop(self) -> None:
        self._stop()
        self.clock.watch({}, self._live.table)

    def _awaited(self) -> list[str]:
        live = self._live
        seats = bots.awaited(live.table, live.game, live.status)
        # A solo table's free seats cannot be switched off, so they rest until a person does anything.
        return [seat for seat in seats if seat in live.table.bots or self._moves_alone < _MAX_MOVES_ALONE]

    def _start(self, seconds: float) -> None:
        self._stop()
        self._due = (self._live.table.game, self._live.table.throw)
        self._timer = threading.Timer(seconds, self._move, self._due)
        self._timer.daemon = True
        self._timer.start()

    def _stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._due = None, (None, None)

    def _move(self, game: object, throw: object) -> None:
        live = self._live
        with live.lock:
            if self._due[0] is not game or self._due[1] is not throw:
                return
            self._stop()
            try:
                self._play()
            except Refusal:
                # The table has been deleted, or is full.
                return
            except SQLAlchemyError:
                self._start(_AFTER_A_FAILURE)
            except Exception:
                _logger.exception("A bot could not move at table %s", live.id)
                self._start(_AFTER_A_FAILURE)

    def _play(self) -> None:
        live, rng, table = self._live, self._live.whim(), self._live.table
        seat = rng.choice(self._awaited())
        act = partial(live.act, Participant("play", Viewer((seat,)), BOT_NAME), digest("bot", str(live.seq)))
        if table.throw:
            act(Faces(table.throw.id))
        elif self._moves_alone >= _MAX_MOVES_ALONE:
            act(SetBot(seat, on=False))
        else:
            try:
                act(bot_command(live.game, table.game, seat, rng))
            except (Refusal, ArithmeticError, LookupError, ValueError):
                # Someone's own content may hold what the bot never allowed for, and a ready-made move is legal.
                _logger.exception("A bot fell back on a ready-made move at table %s", live.id)
                act(bot_command(live.game, table.game, seat, rng, at_random=True))

    def _timed(self) -> dict[str, str]:
        return timed(self._live.table, self._live.game)

    def _time_up(self, question: str, seat: str) -> None:
        live = self._live
        with live.lock:
            if question in self._timed():
                command = Faces(live.table.throw.id) if live.table.throw else TimeUp(seat)
                try:
                    live.act(Participant("play", Viewer((seat,))), digest("timer", str(live.seq)), command)
                except Refusal:
                    return
                except SQLAlchemyError:
                    # It is tried again shortly.
                    self.clock.watch({}, live.table)
                    self.clock.watch(self._timed(), live.table)
