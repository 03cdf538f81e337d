"""A table in memory, kept in step with the database. Only the pipeline gives it new steps."""

import hmac
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from copy import copy
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import islice
from typing import Any, Protocol

import msgspec
from sqlalchemy import Executable
from sqlalchemy.exc import SQLAlchemyError

from engine.core.contract import Game
from engine.core.data import Command
from engine.core.errors import Late
from engine.core.game.status import Status
from engine.core.game.viewer import Viewer
from engine.core.messages import _
from engine.core.patches import Patch
from engine.core.reading import read_command
from webapp.storage.database import Unusable
from webapp.storage.store import Entry, Record, Saved, Store, now, steps_between_snapshots
from webapp.tables import log, preparation, seeds, stored, summaries, views
from webapp.tables.access import GM_ROLE, Caller, Participant
from webapp.tables.commands import commands_at
from webapp.tables.documents import Documents
from webapp.tables.games import game_of
from webapp.tables.log import Private
from webapp.tables.missed_play import MissedPlay
from webapp.tables.news import News
from webapp.tables.parts.dice import Seed
from webapp.tables.request import public_status
from webapp.tables.summaries import Summary
from webapp.tables.table import Table

LOG_PAGE = 100
# Enough to undo most actions without loading the table, which takes longer as a campaign grows.
_RECENT_TABLES = 12


class Listener(Protocol):
    """The open pages of a table."""

    def queue(self, entries: Sequence[Entry] | None) -> None:
        """Called under the lock after each commit: with the new entries, or with None when there are too many."""

    def broadcast(self) -> None:
        """Sends what has been queued."""

    def redraw(self) -> None:
        """Under the lock, for a change that is no step."""

    def present(self) -> frozenset[Participant]: ...

    def looking(self) -> dict[str, str]:
        """The language of each person who has a page in sight on this server."""


class Timers(Protocol):
    """What sends a table commands when nobody is clicking."""

    @property
    def deadline(self) -> int:
        """When a question next takes its default, in milliseconds since 1970, or 0."""

    @property
    def is_moving(self) -> bool:
        """The computer is about to make a move."""

    def review(self, entry: Entry | None) -> None:
        """Called under the lock after each step, and after loading."""

    def stop(self) -> None: ...


@dataclass(frozen=True)
class Commit:
    """A step that has been worked out, and is yet to be stored."""

    table: Table
    status: Status
    record: Record
    # The dice come from this after the step.
    new_seed: bytes | None
    # For the same transaction.
    statements: tuple[Executable, ...]
    # Of a table that plays by post.
    summary: Summary | None


class LiveTable:
    table: Table
    seq: int
    # As the public sees it.
    status: Status
    # Of the open rolls. Nobody is shown it until it is retired.
    seed: bytes
    # The one in the database, if this server wrote it and every step has kept it up to date.
    summary: Summary | None
    # What loading changed in the stored table. The next step stores it.
    _upgrade: Patch
    _next_snapshot: int

    def __init__(
        self, table_id: str, game: Game, store: Store, saved: Saved, autopilot: Callable[["LiveTable"], Timers]
    ) -> None:
        self.id = table_id
        self.own_game = game
        self.store = store
        self.documents = Documents(partial(store.documents, table_id))
        self.news = News(table_id, store.last_visits)
        self.missed = MissedPlay(table_id, store.last_visits)
        self.lock = threading.RLock()
        self.listener: Listener | None = None
        # The people whose alerts have been paused, which their banner tells them.
        self.paused_alerts: frozenset[str] = frozenset()
        # It is never stored or shown.
        self._secret_seed = seeds.new_seed()
        self._recent: deque[tuple[int, Table]] = deque(maxlen=_RECENT_TABLES)
        self._visitors: set[str] = set()
        self._private: Private | None = None
        self.autopilot = autopilot(self)
        self._adopt(saved)

    @property
    def game(self) -> Game:
        """The one that it is playing now."""
        return game_of(self.table, self.own_game)

    def in_own_game(self) -> "LiveTable":
        """For reading only: the table as its own game has it, which is between fights while a guest is up."""
        if not self.table.has_guest_up:
            return self
        live = copy(self)
        live.table = self.table.without_guest_up()
        live.status = public_status(live.table, self.own_game)
        return live

    def as_shown_to(self, who: Participant) -> "LiveTable":
        """For reading only. A player's own page has no guest, nor has anyone who is not being shown it."""
        return self.in_own_game() if who.mode == "handouts" or self.table.hides_game_from(who.viewer) else self

    def commit(self, commit: Commit) -> int:
        """Stores a step, and only then lets it be seen. Raises `Overtaken` if another server stored one first."""
        record, seq = commit.record, commit.record.entry.seq
        record = replace(record, patch=[*self._upgrade, *record.patch])
        snapshot = stored.encoded(commit.table) if seq >= self._next_snapshot else ""
        self.store.append(self.id, record, snapshot, commit.new_seed, commit.statements)

        self._recent.append((self.seq, self.table))
        self.table, self.seq, self.status = commit.table, seq, commit.status
        self.seed = commit.new_seed or self.seed
        self._upgrade, self.summary = [], commit.summary
        if snapshot:
            self._next_snapshot = seq + steps_between_snapshots(len(snapshot))
        if self.listener:
            self.listener.queue([record.entry])
        self.autopilot.review(record.entry)
        return seq

    def store_summary(self) -> Summary:
        """Under the lock, outside a step."""
        summary = summaries.summary_of(self.table, self.own_game)
        if not self.autopilot.is_moving:
            # The computer may be awaited and yet be resting, and waking the table would not change that.
            summary = msgspec.structs.replace(summary, computer_moves=False)
        self.store.summaries.write(summaries.storing(self.store, self.id, self.seq, summary, now()))
        self.summary = summary
        return summary

    def broadcast(self) -> None:
        """Sends the open pages every step that they have not had."""
        if self.listener:
            self.listener.broadcast()

    def refresh(self) -> None:
        """Takes in the steps that other servers have stored, if there are any."""
        with self.lock:
            if self.store.latest(self.id) > self.seq:
                self.catch_up()

    def catch_up(self) -> None:
        """Under the lock, once another server is known to be ahead."""
        saved = self.store.load(self.id)
        if saved is None or saved.seq == self.seq:
            raise Late(_("This table is no longer on the server."))
        few = saved.seq - self.seq <= LOG_PAGE
        entries = list(self.store.entries_from(self.id, self.seq + 1, saved.seq)) if few else None
        self._adopt(saved, entries[-1] if entries else None)
        if self.listener:
            self.listener.queue(entries)
        self.broadcast()

    def table_at(self, seq: int) -> Table:
        for at, table in self._recent:
            if at == seq:
                return table
        saved = self.store.load(self.id, seq)
        assert saved is not None
        return self._decoded(saved)

    def admit(self, caller: Caller) -> None:
        """Refuses a caller who has no place here, and remembers the first look of anyone but the GM, in any view."""
        viewer = self.participant(caller).viewer
        if GM_ROLE not in caller.roles and viewer.person not in self._visitors:
            # A table can still be read while its disk is full.
            with suppress(SQLAlchemyError):
                self.store.visitors.add(self.id, viewer.person, self.seq)
                self._visitors.add(viewer.person)

    def participant(self, caller: Caller) -> Participant:
        return caller.participant(self.table, self.game)

    def seen_by(self, viewer: Viewer) -> views.Seen:
        return views.seen_by(viewer, self.table, self.game)

    def view(self, viewer: Viewer) -> Any:
        return self.seen_by(viewer).view

    def read(self, raw: object, sender: Caller | None = None, *, from_text: bool = False) -> Command:
        """Which commands a `sender` can send must not tell them of an open scene that is being set up."""
        is_hidden = sender is not None and GM_ROLE not in sender.roles and not self.table.in_play
        table = self.table.without_guest_up() if is_hidden else self.table
        return read_command(raw, commands_at(table, self.own_game), from_text=from_text)

    def secret_for(self, purpose: str) -> bytes:
        """A seed for the next step's secret dice, or for a bot's choice. One purpose tells nothing of another."""
        return hmac.digest(self._secret_seed, f"{purpose} {self.seq}".encode(), "sha256")

    @property
    def seeds(self) -> tuple[Seed, ...]:
        return seeds.promised(self.table.dice.seeds, self.seed)

    def seeds_shown(self, viewer: Viewer) -> list[Seed]:
        return seeds.shown(self.seeds, viewer, self._seeded_secret_rolls if self.seeds[0].revealed else [])

    def log(self, viewer: Viewer, before: int | None = None) -> list[Entry]:
        """The latest page of entries that this viewer may read, oldest first."""
        return list(islice(self.entries(viewer, before), LOG_PAGE))[::-1]

    def page_log(self, viewer: Viewer, before: int | None = None) -> list[Entry]:
        """The same as a page shows it, without the quiet events."""
        return list(islice(log.without_quiet(self.entries(viewer, before)), LOG_PAGE))[::-1]

    def entries(self, viewer: Viewer, before: int | None = None) -> Iterator[Entry]:
        """All that this viewer may read, newest first."""
        end = self.seq + 1 if before is None else min(before, self.seq + 1)
        return self.readable(self.store.entries_before(self.id, end), viewer)

    def readable(self, entries: Iterable[Entry], viewer: Viewer) -> Iterator[Entry]:
        if viewer.gm:
            return log.visible(entries, viewer)
        return log.for_a_player(entries, viewer, self.table, self.private_steps())

    def private_steps(self) -> Private:
        if self._private:
            return self._private
        first_look = min(self.store.visitors.of(self.id).values(), default=0)
        steps = self.store.commands(self.id, 2, first_look or self.seq)
        private = Private(preparation.last_private_step(steps, self.own_game, watched=bool(first_look)))
        if private.until and (then := self.table_at(private.until)).in_play:
            private = Private(private.until, (then.fight.began, then.scene.since))
        elif private.until and then.scene.id:
            private = Private(private.until, (then.scene.since,))
        # Until someone has looked, the GM may yet hide more.
        self._private = private if first_look else None
        return private

    @cached_property
    def _seeded_secret_rolls(self) -> list[int]:
        return self.store.steps_with_seeded_secrets(self.id)

    def _adopt(self, saved: Saved, entry: Entry | None = None) -> None:
        table = self._decoded(saved)
        status = public_status(table, game_of(table, self.own_game))
        self._upgrade = stored.upgrade_patch(saved.state, table)
        self.table, self.seq, self.status, self.seed = table, saved.seq, status, saved.seed
        self._next_snapshot, self.summary = saved.next_snapshot, None
        self.autopilot.review(entry)

    def _decoded(self, saved: Saved) -> Table:
        try:
            return stored.decoded(saved.state, self.own_game)
        except msgspec.ValidationError as error:
            damage = _("Step {step} of this table is damaged: {cause}.", step=saved.seq, cause=str(error))
            raise Unusable(damage) from None
