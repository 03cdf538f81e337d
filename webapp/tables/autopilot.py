"""What a table does with nobody clicking: its bots' moves, and the defaults when time is up."""

import logging
import threading
import weakref
from functools import partial
from typing import TYPE_CHECKING

from sqlalchemy.exc import SQLAlchemyError

from engine.core.errors import Refusal
from engine.core.simulation import bot_command
from engine.core.viewer import Viewer
from webapp.storage.store import Entry
from webapp.tables import bots
from webapp.tables.access import BOT_NAME, Standpoint, digest
from webapp.tables.clock import Clock, timed
from webapp.tables.commands import Faces, SetBot, TimeUp

if TYPE_CHECKING:
    from webapp.tables.room import Room

_logger = logging.getLogger(__name__)
# Seconds after a step that there is something to read about. After any other it is a third of this.
PACES = {"slow": 2.5, "normal": 1.2, "fast": 0.5, "instant": 0.02}
# Time to click Undo again, before the move is simply made once more.
_AFTER_UNDO = 4.0
_AFTER_A_FAILURE = 3.0
# Bots that cannot hurt each other stop after this many moves with no step by a person.
_MOST_MOVES_ALONE = 5000


class Autopilot:
    """Its timers live only in memory. Where several servers hold a table, the first to store a step wins."""

    def __init__(self, room: "Room") -> None:
        # An idle room is freed as soon as it is evicted. One with a timer running is held, so that it plays on.
        self._find_room = weakref.ref(room)
        self._held: Room | None = None
        self.clock = Clock(self._time_up)
        self._timer: threading.Timer | None = None
        # The game and the throw for which the timer is running.
        self._due: tuple[object, object] = (None, None)
        self._moves_alone = 0

    @property
    def _room(self) -> "Room":
        room = self._find_room()
        assert room is not None
        return room

    def review(self, entry: Entry | None) -> None:
        """After each step, or after loading."""
        room, table = self._room, self._room.table
        self.clock.watch(self._timed(), table)
        self._moves_alone = self._moves_alone + 1 if entry and entry.author == BOT_NAME else 0
        if not self._awaited():
            self._stop()
        elif self._due[0] is not table.game or self._due[1] is not table.throw:
            notes = entry.notes if entry else ()
            undone = any(told.kind == "table_undone" for told in notes)
            self._start(_AFTER_UNDO if undone else PACES[table.pace] / (1 if notes or not entry else 3))
        self._held = room if self._timer or self.clock.deadline else None

    def stop(self) -> None:
        self._stop()
        self.clock.watch({}, self._room.table)

    def _awaited(self) -> list[str]:
        room = self._room
        seats = bots.awaited(room.table, room.rules, room.status)
        # A solo table's free seats cannot be switched off, so they rest until a person does anything.
        return [seat for seat in seats if seat in room.table.bots or self._moves_alone < _MOST_MOVES_ALONE]

    def _start(self, seconds: float) -> None:
        self._stop()
        self._due = (self._room.table.game, self._room.table.throw)
        self._timer = threading.Timer(seconds, self._move, self._due)
        self._timer.daemon = True
        self._timer.start()

    def _stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._due = None, (None, None)

    def _move(self, game: object, throw: object) -> None:
        room = self._room
        with room.lock:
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
                _logger.exception("A bot could not move at table %s", room.id)
                self._start(_AFTER_A_FAILURE)

    def _play(self) -> None:
        room, rng, table = self._room, self._room.whim(), self._room.table
        seat = rng.choice(self._awaited())
        act = partial(room.act, Standpoint("play", Viewer((seat,)), BOT_NAME), digest("bot", str(room.seq)))
        if table.throw:
            act(Faces(table.throw.id))
        elif self._moves_alone >= _MOST_MOVES_ALONE:
            act(SetBot(seat, on=False))
        else:
            try:
                act(bot_command(room.rules, table.game, seat, rng))
            except (Refusal, ArithmeticError, LookupError, ValueError):
                # Someone's own content may hold what the bot never allowed for, and a ready-made move is legal.
                _logger.exception("A bot fell back on a ready-made move at table %s", room.id)
                act(bot_command(room.rules, table.game, seat, rng, at_random=True))

    def _timed(self) -> dict[str, str]:
        return timed(self._room.table, self._room.rules)

    def _time_up(self, question: str, seat: str) -> None:
        room = self._room
        with room.lock:
            if question in self._timed():
                command = Faces(room.table.throw.id) if room.table.throw else TimeUp(seat)
                try:
                    room.act(Standpoint("play", Viewer((seat,))), digest("timer", str(room.seq)), command)
                except Refusal:
                    return
                except SQLAlchemyError:
                    # It is tried again shortly.
                    self.clock.watch({}, room.table)
                    self.clock.watch(self._timed(), room.table)
