"""The commands that a table gets with nobody clicking: its bots' moves, and the defaults when time is up."""

import logging
import threading
import weakref
from collections.abc import Collection
from functools import partial
from random import Random

from sqlalchemy.exc import SQLAlchemyError

from engine.core.data import Command
from engine.core.errors import Refusal
from engine.core.game.viewer import PUBLIC, Viewer
from engine.core.simulation import bot_command, unprompted_move
from engine.core.vision.ui import FogUi
from webapp.common.names import Names
from webapp.storage.store import Entry
from webapp.tables import pipeline
from webapp.tables.access import Participant, digest
from webapp.tables.clock import Clock, timed
from webapp.tables.commands.dice import Faces
from webapp.tables.commands.fight import TimeUp
from webapp.tables.commands.people import SetBot
from webapp.tables.events import Undone
from webapp.tables.live_table import LiveTable
from webapp.tables.seats import awaited_bots, bot_seats

_logger = logging.getLogger(__name__)
# Seconds after a step that there is something to read about. After any other it is a third of this.
PACES = {"slow": 2.5, "normal": 1.2, "fast": 0.5, "instant": 0.02}
# Time to click Undo again, before the move is simply made once more.
_AFTER_UNDO = 4.0
_AFTER_A_FAILURE = 3.0
# Time for a person to take up an invitation, such as joining a bot's action, before the bot goes on without them.
_FOR_THE_INVITED = 12.0
# Bots that cannot hurt each other stop after this many moves with no step by a person.
_MAX_MOVES_ALONE = 5000


class Autopilot:
    """Its timers live only in memory. Where several servers hold a table, the first to store a step wins."""

    def __init__(self, live: LiveTable) -> None:
        # An idle table is freed as soon as it is evicted. One with a timer running is held, so that it plays on.
        self._find_table = weakref.ref(live)
        self._held: LiveTable | None = None
        self._clock = Clock(self._time_up)
        self._timer: threading.Timer | None = None
        # The game and the pending roll for which the timer is running.
        self._due: tuple[object, object] = (None, None)
        self._moves_alone = 0

    @property
    def deadline(self) -> int:
        return self._clock.deadline

    @property
    def is_moving(self) -> bool:
        return self._timer is not None

    def review(self, entry: Entry | None) -> None:
        """After each step, or after loading."""
        live, table = self._live, self._live.table
        self._clock.watch(self._timed(), table)
        self._moves_alone = self._moves_alone + 1 if entry and entry.author == Names.computer else 0
        unprompted = self._unprompted()
        if not (unprompted or self._awaited()):
            self._stop()
        elif not self._is_due_for(table.game, table.dice.pending):
            self._start(self._pause_after(entry, unprompted=bool(unprompted)))
        self._held = live if self._timer or self.deadline else None

    def stop(self) -> None:
        self._stop()
        self._clock.watch({}, self._live.table)

    @property
    def _live(self) -> LiveTable:
        live = self._find_table()
        assert live is not None
        return live

    def _awaited(self) -> list[str]:
        live = self._live
        seats = awaited_bots(live.table, live.game, live.status)
        if seats and not live.table.dice.pending:
            led = self._led_by_people(seats)
            seats = [seat for seat in seats if seat not in led]
        if self._moves_alone < _MAX_MOVES_ALONE:
            return seats
        # A solo table's free seats cannot be switched off, so they rest until a person does anything.
        return [seat for seat in seats if seat in live.table.people.bots]

    def _unprompted(self) -> tuple[str, Command] | None:
        live, table = self._live, self._live.table
        is_held_up = not table.in_play or table.proposals.open or table.dice.pending
        if is_held_up or self._moves_alone >= _MAX_MOVES_ALONE or not live.game.bot.unprompted_seats(table.game):
            return None
        bots = bot_seats(table, live.game)
        return unprompted_move(live.game, table.game, bots, self._people(bots))

    def _people(self, bots: Collection[str]) -> set[str]:
        """The seats whose players are here, and are playing them."""
        people = self._live.table.people
        return set(people.players) - {*people.away, *bots}

    def _pause_after(self, entry: Entry | None, *, unprompted: bool) -> float:
        seconds = PACES[self._live.table.fight.pace]
        # By post, the invited are unlikely to be there.
        if not (unprompted or self._live.table.post.on) and self._people_are_invited():
            return _FOR_THE_INVITED
        if entry is None:
            return seconds
        if any(event.is_a(Undone) for event in entry.events):
            return _AFTER_UNDO
        return seconds if entry.events and not unprompted else seconds / 3

    def _people_are_invited(self) -> bool:
        """Only people, since the computer's seats answer first."""
        live, people = self._live, self._live.table.people
        if live.table.dice.pending or not set(self._awaited()).isdisjoint(live.status.invited):
            return False
        return any(seat in people.players and seat not in people.away for seat in live.status.invited)

    def _led_by_people(self, bots: list[str]) -> set[str]:
        """Exploring has no turns, so a bot would run ahead of the people on its side. It moves only unprompted."""
        live = self._live
        present = self._people(bots).intersection(wait.seat for wait in live.status.waiting)
        if not present or not isinstance(live.game.ui, FogUi):
            return set()
        view = live.game.rules.view(live.table.game, PUBLIC)
        share = live.game.ui.share(view)
        if not (share and share.exploring):
            return set()
        return {seat for side in live.game.rules.sides(view) if present & set(side.seats) for seat in side.seats}

    def _is_due_for(self, game: object, pending_roll: object) -> bool:
        return self._due[0] is game and self._due[1] is pending_roll

    def _start(self, seconds: float) -> None:
        self._stop()
        self._due = (self._live.table.game, self._live.table.dice.pending)
        self._timer = threading.Timer(seconds, self._move, self._due)
        self._timer.daemon = True
        self._timer.start()

    def _stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._due = None, (None, None)

    def _move(self, game: object, pending_roll: object) -> None:
        live = self._live
        with live.lock:
            if not self._is_due_for(game, pending_roll):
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
        live, table = self._live, self._live.table
        rng = Random(live.secret_for("bot"))
        seat, unprompted = self._unprompted() or (rng.choice(self._awaited()), None)
        bot = Participant("play", Viewer((seat,)), Names.computer)
        send = partial(pipeline.submit_automatic, live, bot, digest("bot", str(live.seq)))
        if table.dice.pending:
            send(Faces(table.dice.pending.id))
        elif self._moves_alone >= _MAX_MOVES_ALONE:
            send(SetBot(seat, on=False))
        else:
            try:
                send(unprompted or bot_command(live.game, table.game, seat, rng))
            except (Refusal, ArithmeticError, LookupError, ValueError):
                # Someone's own content may hold what the bot never allowed for, and a ready-made move is legal.
                _logger.exception("A bot fell back on a ready-made move at table %s", live.id)
                send(bot_command(live.game, table.game, seat, rng, at_random=True))

    def _timed(self) -> dict[str, str]:
        return timed(self._live.table, self._live.game)

    def _time_up(self, question: str, seat: str) -> None:
        live = self._live
        with live.lock:
            if question not in self._timed():
                return
            pending, who = live.table.dice.pending, Participant("play", Viewer((seat,)))
            command = Faces(pending.id) if pending else TimeUp(seat)
            try:
                pipeline.submit_automatic(live, who, digest("timer", str(live.seq)), command)
            except Refusal:
                return
            except SQLAlchemyError:
                # It is tried again shortly.
                self._clock.watch({}, live.table)
                self._clock.watch(self._timed(), live.table)
