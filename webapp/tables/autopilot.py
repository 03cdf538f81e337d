"""What a table does with nobody clicking: its bots' moves, and the defaults when time is up."""

import logging
import threading
from typing import TYPE_CHECKING

from engine.core.data import Command
from engine.core.simulation import bot_command
from engine.core.viewer import PUBLIC, Viewer
from webapp.storage.store import Entry, as_json
from webapp.tables import bots
from webapp.tables.access import BOT_NAME, Standpoint, digest
from webapp.tables.clock import Clock
from webapp.tables.commands import Faces, TimeUp
from webapp.tables.playing import waiting_defaults

if TYPE_CHECKING:
    from webapp.tables.room import Room

_logger = logging.getLogger(__name__)
# Seconds after a step that there is something to read about. After any other it is a third of this.
PACES = {"slow": 2.5, "normal": 1.2, "fast": 0.5, "instant": 0.02}
# Time to click Undo again, before the move is simply made once more.
_AFTER_UNDO = 4.0
_AFTER_A_FAILURE = 10.0
# Bots that cannot hurt each other stop here, until a person does anything.
_MOST_MOVES_ALONE = 5000


class Autopilot:
    """Its timers live only in memory. Where several servers hold a table, the first to store a step wins."""

    def __init__(self, room: "Room") -> None:
        self._room = room
        self.clock = Clock(self._time_up)
        self._timer: threading.Timer | None = None
        # The game and the throw for which the timer is running.
        self._due: tuple[object, object] = (None, None)
        self._moves_alone = 0

    def review(self, entry: Entry | None) -> None:
        """After each step, or after loading."""
        room, table = self._room, self._room.table
        self.clock.watch(self._timed(), table.timer)
        self._moves_alone = self._moves_alone + 1 if entry and entry.author == BOT_NAME else 0
        if self._moves_alone >= _MOST_MOVES_ALONE or not bots.awaited(table, room.rules, room.status):
            self._stop()
        elif self._due[0] is not table.game or self._due[1] is not table.throw:
            notes = entry.notes if entry else ()
            undone = any(told.kind == "table_undone" for told in notes)
            self._start(_AFTER_UNDO if undone else PACES[table.pace] / (1 if notes or not entry else 3))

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
                rng, table = room.whim(), room.table
                seat = rng.choice(bots.awaited(table, room.rules, room.status))
                command: Command = Faces(table.throw.id) if table.throw else bot_command(room.rules, game, seat, rng)
                room.act(Standpoint("play", Viewer((seat,)), BOT_NAME), digest("bot", str(room.seq)), command)
            except Exception:
                _logger.exception("A bot could not move at table %s", room.id)
                self._start(_AFTER_A_FAILURE)

    def _timed(self) -> dict[str, str]:
        """The seat of each question that is on the timer. The seats that the GM plays are not."""
        table, rules = self._room.table, self._room.rules
        seats = table.players if table.timer and not table.throw else {}
        return {as_json(offer.command): seat for seat in seats for offer in waiting_defaults(table, rules, seat)}

    def _time_up(self, question: str, seat: str) -> None:
        room = self._room
        with room.lock:
            if question in self._timed():
                room.act(Standpoint("play", PUBLIC), digest("timer", str(room.seq)), TimeUp(seat))
