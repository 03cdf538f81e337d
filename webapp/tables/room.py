"""A table in memory. It puts commands in order, and nothing is shown or acknowledged until it is stored."""

import hmac
import threading
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import islice
from random import Random
from typing import Any

import msgspec
from msgspec.structs import replace

from engine.core.contract import AnyRuleset, Status
from engine.core.data import Command
from engine.core.dice import Roll, SeededDice
from engine.core.errors import Late, NotYours, Refusal
from engine.core.patches import difference
from engine.core.reading import read_command
from engine.core.steps import Step
from engine.core.viewer import PUBLIC, Viewer
from webapp.storage.store import Entry, Overtaken, Record, Saved, Store, as_json, now
from webapp.tables import seeds, throws
from webapp.tables.access import INVITE_ROLE, Caller, Standpoint, digest
from webapp.tables.autopilot import Autopilot
from webapp.tables.commands import TABLE_COMMANDS, Claim, Consent, Export, Join
from webapp.tables.request import Request
from webapp.tables.table import Seed, Table

LOG_PAGE = 100
MOST_HISTORY_MB = 100
_STEPS_A_WEIGHING = 500
_VIEWS_KEPT = 20


class Room:
    table: Table
    seq: int
    # As the public sees it.
    status: Status
    _seed: bytes

    def __init__(self, table_id: str, rules: AnyRuleset, store: Store, saved: Saved) -> None:
        self.id = table_id
        self.rules = rules
        self.lock = threading.RLock()
        # Called after each step, under the lock: with the new entries, or with None when there are too many.
        self.on_change: Callable[[list[Entry] | None], None] | None = None
        self._store = store
        self._views: tuple[Any, dict[Viewer, Any]] = (None, {})
        self._full, self._weigh_at = False, _STEPS_A_WEIGHING
        self.autopilot = Autopilot(self)
        self._adopt(saved)

    def standpoint(self, caller: Caller) -> Standpoint:
        return caller.standpoint(self.table, self.rules)

    def view(self, viewer: Viewer) -> Any:
        if self._views[0] is not self.table.game or len(self._views[1]) > _VIEWS_KEPT:
            self._views = (self.table.game, {})
        game, views = self._views
        if viewer not in views:
            views[viewer] = self.rules.view(game, viewer)
        return views[viewer]

    def read(self, raw: object, *, from_text: bool = False) -> Command:
        return read_command(raw, (*TABLE_COMMANDS, *self.rules.commands, *self.rules.changes), from_text=from_text)

    def submit(self, caller: Caller, command_id: str, command: Command) -> int:
        """Plays a command once, however often it is sent, and returns its sequence number."""
        receipt = digest(caller.id, command_id)
        with self.lock:
            while True:
                who = self._actor(caller, command)
                try:
                    return self._play(who, receipt, command)
                # A repeat is rare, so it is looked for only once the rules or the database have turned it down.
                except (Refusal, Overtaken) as failure:
                    if earlier := self._store.receipted(self.id, receipt):
                        if earlier[1] != as_json(command):
                            raise Late("That id was already used for a different command.") from None
                        self.refresh()
                        return earlier[0]
                    if isinstance(failure, Refusal):
                        raise
                    self._catch_up()

    def refresh(self) -> None:
        """Takes in the steps that other servers have stored."""
        with self.lock:
            if self._store.latest(self.id) > self.seq:
                self._catch_up()

    def act(self, who: Standpoint, receipt: str, command: Command) -> None:
        """For the table's own moves, under its lock. If another server got there first, nothing is played."""
        try:
            self._play(who, receipt, command)
        except Overtaken:
            self._catch_up()

    def whim(self) -> Random:
        """For a bot's next move. Nobody can foresee it, and it tells nothing of the dice."""
        return Random(hmac.digest(self._seed, f"bot {self.seq}".encode(), "sha256"))

    @property
    def seeds(self) -> tuple[Seed, ...]:
        return seeds.promised(self.table, self._seed)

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
        self._check_size(command)
        before, seq, dice = self.table, self.seq + 1, SeededDice(self._seed, self.table.dice_used)
        has_picture = partial(self._store.belongings.has_picture, self.id)
        request = Request(before, self.rules, who, dice, self.seq, self.table_at, has_picture)
        step = throws.perform(request, command)
        step = Step(replace(step.state, dice_used=dice.used, seeds=self.seeds), step.notes)
        status = self.status if step.state.game is before.game else self._status_of(step.state)
        rolls = seeds.marked([_signed(request, roll) for roll in dice.rolls], step)
        seed = seeds.new_seed() if self._retires_seed(step.state, status) else None
        if seed:
            step = seeds.retired(step, self._seed, seed, seq)
        table, entry = step.state, Entry(seq, now(), who.name, step.notes)
        gone = (member.id for member in before.members if not table.member(member.id))
        also = [
            each
            for member in gone
            for each in self._store.keyring.shutting_out(self.id, f"member:{member}", INVITE_ROLE)
        ]
        self._store.append(
            self.id, Record(entry, receipt, command, rolls, difference(before, table)), table, seed, also
        )
        self.table, self.seq, self.status, self._seed = table, seq, status, seed or self._seed
        self.autopilot.review(entry)
        if self.on_change:
            self.on_change([entry])
        return seq

    def _retires_seed(self, after: Table, status: Status) -> bool:
        cut_short = after.began > self.seq and not self.status.preparing
        return after.exported != self.table.exported or ((status.over or cut_short) and not self.status.over)

    def _status_of(self, table: Table) -> Status:
        return self.rules.status(self.rules.view(table.game, PUBLIC))

    def _catch_up(self) -> None:
        saved = self._store.load(self.id)
        if saved is None or saved.seq == self.seq:
            raise Late("This table is no longer on the server.")
        few = saved.seq - self.seq <= LOG_PAGE
        entries = list(self._store.entries_from(self.id, self.seq + 1, saved.seq)) if few else None
        self._adopt(saved, entries[-1] if entries else None)
        if self.on_change:
            self.on_change(entries)

    def _adopt(self, saved: Saved, entry: Entry | None = None) -> None:
        self.table, self.seq, self._seed = self._decoded(saved), saved.seq, saved.seed
        self.status = self._status_of(self.table)
        self.autopilot.review(entry)

    def _check_size(self, command: Command) -> None:
        if self.seq >= self._weigh_at:
            self._full = self._store.history_size(self.id) > MOST_HISTORY_MB * 10**6
            self._weigh_at = self.seq + _STEPS_A_WEIGHING
        if self._full and not isinstance(command, Export | Consent):
            raise Refusal(
                f"This table’s history has reached {MOST_HISTORY_MB} MB. Export it to keep it, and start another."
            )

    def table_at(self, seq: int) -> Table:
        saved = self._store.load(self.id, seq)
        assert saved is not None
        return self._decoded(saved)

    def _decoded(self, saved: Saved) -> Table:
        table = msgspec.convert(saved.state, Table)
        return replace(table, game=msgspec.convert(table.game, self.rules.state_type))


def _signed(request: Request, roll: Roll) -> Roll:
    return replace(roll, by=request.who.name if roll.purpose == "chat" else throws.roller_name(request, roll.roller))


def visible(entries: Iterable[Entry], viewer: Viewer) -> Iterator[Entry]:
    for entry in entries:
        if notes := tuple(seen for note in entry.notes if (seen := note.seen_by(viewer))):
            yield Entry(entry.seq, entry.at, entry.author, notes)
