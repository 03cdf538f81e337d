"""A table in memory. It puts commands in order, and nothing is shown or acknowledged until it is stored."""

import threading
from collections.abc import Callable, Iterable, Iterator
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
from webapp.tables.access import Caller, Standpoint, digest
from webapp.tables.commands import TABLE_COMMANDS, Join
from webapp.tables.consent import perform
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
        end = self.seq + 1 if before is None else min(before, self.seq + 1)
        return list(islice(visible(self._store.entries_before(self.id, end), viewer), LOG_PAGE))[::-1]

    def _actor(self, caller: Caller, command: Command) -> Standpoint:
        if isinstance(command, Join):
            return Standpoint("play", PUBLIC)
        who = self.standpoint(caller)
        if who.mode == "display":
            raise NotYours("A display only watches the table.")
        return who

    def _play(self, who: Standpoint, receipt: str, command: Command) -> int:
        dice = SeededDice(self._seed, self.table.dice_used)
        step = perform(self.table, self.rules, who, command, dice)
        table = replace(step.state, dice_used=dice.used)
        entry = Entry(self.seq + 1, now(), who.name, step.notes)
        self._store.append(
            self.id, Record(entry, receipt, command, tuple(dice.rolls), difference(self.table, table)), table
        )
        self.table, self.seq = table, entry.seq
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
        table = msgspec.convert(saved.state, Table)
        self.table = replace(table, game=msgspec.convert(table.game, self.rules.state_type))
        self.seq = saved.seq
        self._seed = saved.seed


def visible(entries: Iterable[Entry], viewer: Viewer) -> Iterator[Entry]:
    for entry in entries:
        if notes := tuple(seen for note in entry.notes if (seen := note.seen_by(viewer))):
            yield Entry(entry.seq, entry.at, entry.author, notes)
