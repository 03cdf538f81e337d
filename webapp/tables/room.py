"""A table in memory. It puts commands in order, and nothing is shown or acknowledged until it is stored."""

import threading
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.core.contract import AnyRuleset
from engine.core.data import Command
from engine.core.dice import SeededDice
from engine.core.errors import Late, NotYours
from engine.core.patches import difference
from engine.core.reading import read_command
from engine.core.viewer import PUBLIC, Viewer
from webapp.storage.store import Entry, Overtaken, Record, Saved, Store, as_json, now
from webapp.tables.access import INVITE_ROLE, Caller, Standpoint, digest
from webapp.tables.clock import Clock
from webapp.tables.commands import TABLE_COMMANDS, Claim, Join, TimeUp
from webapp.tables.consent import perform
from webapp.tables.playing import waiting_defaults
from webapp.tables.request import Request
from webapp.tables.table import Table

LOG_PAGE = 100


class Room:
    table: Table
    seq: int
    _seed: bytes

    def __init__(self, table_id: str, rules: AnyRuleset, store: Store, saved: Saved) -> None:
        self.id = table_id
        self.rules = rules
        self.lock = threading.RLock()
        # Called after each step, under the lock: with its entry, or with None when several steps were loaded.
        self.on_change: Callable[[Entry | None], None] | None = None
        self._store = store
        self.clock = Clock(self._time_up)
        self._adopt(saved)

    def standpoint(self, caller: Caller) -> Standpoint:
        return caller.standpoint(self.table, self.rules)

    def view(self, viewer: Viewer) -> Any:
        return self.rules.view(self.table.game, viewer)

    def read(self, raw: object, *, from_text: bool = False) -> Command:
        return read_command(raw, (*TABLE_COMMANDS, *self.rules.commands, *self.rules.changes), from_text=from_text)

    def submit(self, caller: Caller, command_id: str, command: Command) -> int:
        """Plays a command once, however often it is sent, and returns its sequence number."""
        receipt = digest(caller.id, command_id)
        with self.lock:
            while True:
                who = self._actor(caller, command)
                if earlier := self._store.receipted(self.id, receipt):
                    if earlier[1] != as_json(command):
                        raise Late("That id was already used for a different command.")
                    return earlier[0]
                try:
                    return self._play(who, receipt, command)
                except Overtaken:
                    self._catch_up()

    def log(self, viewer: Viewer, before: int | None = None) -> list[Entry]:
        """The latest page of entries that this viewer may read, oldest first."""
        return list(islice(self.entries(viewer, before), LOG_PAGE))[::-1]

    def entries(self, viewer: Viewer, before: int | None = None) -> Iterator[Entry]:
        """All that this viewer may read, newest first."""
        end = self.seq + 1 if before is None else min(before, self.seq + 1)
        return visible(self._store.entries_before(self.id, end), viewer)

    def _actor(self, caller: Caller, command: Command) -> Standpoint:
        if isinstance(command, Join | Claim):
            return Standpoint("play", PUBLIC)
        who = self.standpoint(caller)
        if who.mode == "display":
            raise NotYours("A display only watches the table.")
        if who.watches:
            raise NotYours(f"You are only looking as {who.name}. Act from the GM’s own page.")
        return who

    def _play(self, who: Standpoint, receipt: str, command: Command) -> int:
        dice = SeededDice(self._seed, self.table.dice_used)
        has_picture = partial(self._store.belongings.has_picture, self.id)
        step = perform(Request(self.table, self.rules, who, dice, self.seq, self._table_at, has_picture), command)
        table = replace(step.state, dice_used=dice.used)
        entry = Entry(self.seq + 1, now(), who.name, step.notes)
        self._store.append(
            self.id, Record(entry, receipt, command, tuple(dice.rolls), difference(self.table, table)), table
        )
        gone = [member for member in self.table.members if not table.member(member.id)]
        self.table, self.seq = table, entry.seq
        for member in gone:
            self._store.shut_out(self.id, f"member:{member.id}", INVITE_ROLE)
        self._wind_clock()
        if self.on_change:
            self.on_change(entry)
        return entry.seq

    def _catch_up(self) -> None:
        saved = self._store.load(self.id)
        if saved is None or saved.seq == self.seq:
            raise Late("This table is no longer on the server.")
        self._adopt(saved)
        if self.on_change:
            self.on_change(None)

    def _adopt(self, saved: Saved) -> None:
        self.table, self.seq, self._seed = self._decoded(saved), saved.seq, saved.seed
        self._wind_clock()

    def _table_at(self, seq: int) -> Table:
        saved = self._store.load(self.id, seq)
        assert saved is not None
        return self._decoded(saved)

    def _decoded(self, saved: Saved) -> Table:
        table = msgspec.convert(saved.state, Table)
        return replace(table, game=msgspec.convert(table.game, self.rules.state_type))

    def _timed(self) -> dict[str, str]:
        """The seat of each question that is on the timer. The seats that the GM plays are not."""
        seats = self.table.players if self.table.timer else {}
        return {
            as_json(offer.command): seat for seat in seats for offer in waiting_defaults(self.table, self.rules, seat)
        }

    def _wind_clock(self) -> None:
        self.clock.watch(self._timed(), self.table.timer)

    def _time_up(self, question: str, seat: str) -> None:
        with self.lock:
            try:
                if question in self._timed():
                    self._play(Standpoint("play", PUBLIC), digest("timer", str(self.seq)), TimeUp(seat))
            except Overtaken:
                self._catch_up()


def visible(entries: Iterable[Entry], viewer: Viewer) -> Iterator[Entry]:
    for entry in entries:
        if notes := tuple(seen for note in entry.notes if (seen := note.seen_by(viewer))):
            yield Entry(entry.seq, entry.at, entry.author, notes)
