"""A table in memory. It puts commands in order, and nothing is shown or acknowledged until it is stored."""

import hmac
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property, partial
from itertools import islice
from random import Random
from typing import Any, Protocol

import msgspec
from msgspec.structs import replace
from sqlalchemy import Executable
from sqlalchemy.exc import SQLAlchemyError

from engine.core.data import Command
from engine.core.dice.sources import Roll, SeededDice
from engine.core.errors import Late, NotYours, Refusal
from engine.core.game.contract import Game
from engine.core.game.events import note
from engine.core.game.status import Status
from engine.core.game.viewer import PUBLIC, Viewer
from engine.core.patches import Patch, difference
from engine.core.reading import read_command
from webapp.storage.database import Unusable
from webapp.storage.store import Entry, Overtaken, Record, Saved, Store, as_json, now, steps_between_snapshots
from webapp.tables import clock, consent, log, physical_dice, preparation, seeds, versions
from webapp.tables.access import GM_ROLE, INVITE_ROLE, REMOVED_ROLE, Caller, Participant, digest
from webapp.tables.autopilot import Autopilot
from webapp.tables.commands import TABLE_COMMANDS, Claim, Join, RevealSeed, WithdrawReturn
from webapp.tables.log import Private
from webapp.tables.request import Request
from webapp.tables.table import Seed, Table

LOG_PAGE = 100
_VIEWS_KEPT = 20


class Listener(Protocol):
    """The open pages of a table."""

    def changed(self, entries: Sequence[Entry] | None) -> None:
        """Called under the lock after each step: with the new entries, or with None when there are too many."""

    def present(self) -> frozenset[Participant]: ...


class LiveTable:
    table: Table
    seq: int
    # As the public sees it.
    status: Status
    _seed: bytes
    # What loading changed in the stored table. The next step stores it.
    _upgrade: Patch
    _next_snapshot: int

    def __init__(self, table_id: str, game: Game, store: Store, saved: Saved) -> None:
        self.id = table_id
        self.game = game
        self.lock = threading.RLock()
        self.listener: Listener | None = None
        self._store = store
        self._views: tuple[Any, dict[Viewer, Any]] = (None, {})
        # For secret rolls and bots' choices. It is never stored or shown.
        self._secret_seed = seeds.new_seed()
        self._visitors: set[str] = set()
        self._private: Private | None = None
        self.autopilot = Autopilot(self)
        self._adopt(saved)

    def admit(self, caller: Caller) -> None:
        """Refuses a caller who has no place here, and remembers the first look of anyone but the GM, in any view."""
        viewer = self.participant(caller).viewer
        if GM_ROLE not in caller.roles and viewer.person not in self._visitors:
            # A table can still be read while its disk is full.
            with suppress(SQLAlchemyError):
                self._store.visitors.add(self.id, viewer.person, self.seq)
                self._visitors.add(viewer.person)

    def participant(self, caller: Caller) -> Participant:
        return caller.participant(self.table, self.game)

    def view(self, viewer: Viewer) -> Any:
        if self._views[0] is not self.table.game or len(self._views[1]) > _VIEWS_KEPT:
            self._views = (self.table.game, {})
        game, views = self._views
        if viewer not in views:
            views[viewer] = self.game.rules.view(game, viewer)
        return views[viewer]

    def read(self, raw: object, *, from_text: bool = False) -> Command:
        return read_command(
            raw, (*TABLE_COMMANDS, *self.game.rules.commands, *self.game.gm.changes), from_text=from_text
        )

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

    def act(self, who: Participant, receipt: str, command: Command) -> None:
        """For the table's own moves, under its lock. If another server got there first, nothing is played."""
        try:
            self._play(who, receipt, command)
        except Overtaken:
            self._catch_up()

    def whim(self) -> Random:
        """For a bot's next move. Nobody can foresee it, and it tells nothing of the dice."""
        return Random(hmac.digest(self._secret_seed, f"bot {self.seq}".encode(), "sha256"))

    @property
    def seeds(self) -> tuple[Seed, ...]:
        return seeds.promised(self.table.seeds, self._seed)

    def seeds_shown(self, viewer: Viewer) -> list[Seed]:
        return seeds.shown(self.seeds, viewer, self._seeded_secret_rolls if self.seeds[0].revealed else [])

    @cached_property
    def _seeded_secret_rolls(self) -> list[int]:
        return self._store.steps_with_seeded_secrets(self.id)

    def log(self, viewer: Viewer, before: int | None = None) -> list[Entry]:
        """The latest page of entries that this viewer may read, oldest first."""
        return list(islice(self.entries(viewer, before), LOG_PAGE))[::-1]

    def entries(self, viewer: Viewer, before: int | None = None) -> Iterator[Entry]:
        """All that this viewer may read, newest first."""
        end = self.seq + 1 if before is None else min(before, self.seq + 1)
        return self.readable(self._store.entries_before(self.id, end), viewer)

    def readable(self, entries: Iterable[Entry], viewer: Viewer) -> Iterator[Entry]:
        if viewer.gm:
            return log.visible(entries, viewer)
        return log.for_a_player(entries, viewer, self.table, self.private_steps())

    def private_steps(self) -> Private:
        if self._private:
            return self._private
        first_look = min(self._store.visitors.of(self.id).values(), default=0)
        steps = self._store.commands(self.id, 2, first_look or self.seq)
        private = Private(preparation.last_private_step(steps, self.game, watched=bool(first_look)))
        if private.until and (then := self.table_at(private.until)).stage == "play":
            private = Private(private.until, then.began)
        # Until someone has looked, the GM may yet hide more.
        self._private = private if first_look else None
        return private

    def _actor(self, caller: Caller, command: Command) -> Participant:
        if isinstance(command, Join | Claim | WithdrawReturn):
            return Participant("play", PUBLIC)
        who = self.participant(caller)
        if who.mode == "display":
            raise NotYours("A display only watches the table.")
        if who.watches:
            raise NotYours(f"You are only looking as {who.name}. Act from the GM’s own page.")
        return who

    def _play(self, who: Participant, receipt: str, command: Command) -> int:
        before, seq = self.table, self.seq + 1
        open_dice = SeededDice(self._seed, before.dice_used)
        request = self._request(who, open_dice, command)
        step = consent.unless_overtaken(request, physical_dice.perform(request, command))
        table, events = step.state, step.events
        deadlines = clock.deadlines(table, self.game, now())
        table = replace(table, dice_used=open_dice.used, seeds=self.seeds, deadlines=deadlines)
        status = self.status if table.game is before.game else self._status_of(table)
        seed = seeds.new_seed() if isinstance(command, RevealSeed) or self._retires_seed(table, status) else None
        if seed:
            retired = seeds.retired(table.seeds, self._seed)
            table = replace(table, seeds=(*retired, seeds.promise(seed, seq + 1)), dice_used=0)
            events = (*events, note("table_seed"))
        entry = Entry(seq, now(), who.name, events)
        rolls = tuple(_signed(request, roll) for roll in request.dice.rolls)
        record = Record(entry, receipt, command, rolls, [*self._upgrade, *difference(before, table)])
        snapshot = as_json(table) if seq >= self._next_snapshot else ""
        self._store.append(self.id, record, snapshot, seed, self._shutting_out(table))

        self.table, self.seq, self.status, self._seed, self._upgrade = table, seq, status, seed or self._seed, []
        if snapshot:
            self._next_snapshot = seq + steps_between_snapshots(len(snapshot))
        self.autopilot.review(entry)
        if self.listener:
            self.listener.changed([entry])
        return seq

    def _request(self, who: Participant, open_dice: SeededDice, command: Command) -> Request:
        secret_dice = SeededDice(hmac.digest(self._secret_seed, f"dice {self.seq}".encode(), "sha256"))
        return Request(
            self.table,
            self.game,
            who,
            seeds.SplitDice(open_dice, secret_dice, all_secret=seeds.out_of_sight(self.table, command)),
            self.seq,
            self.table_at,
            has_picture=partial(self._store.pictures.is_at, self.id),
            entries=partial(self._store.entries_before, self.id, self.seq + 1),
            has_visited=lambda person: person in self._store.visitors.of(self.id),
        )

    def _shutting_out(self, after: Table) -> Iterator[Executable]:
        for member in self.table.members if after.members is not self.table.members else ():
            if not after.member(member.id):
                yield from self._store.access.shutting_out(self.id, f"member:{member.id}", INVITE_ROLE, REMOVED_ROLE)

    def _retires_seed(self, after: Table, status: Status) -> bool:
        cut_short = after.began > self.seq and not self.status.preparing
        return after.exported > self.seq or ((status.over or cut_short) and not self.status.over)

    def _status_of(self, table: Table) -> Status:
        return self.game.rules.status(self.game.rules.view(table.game, PUBLIC))

    def _catch_up(self) -> None:
        saved = self._store.load(self.id)
        if saved is None or saved.seq == self.seq:
            raise Late("This table is no longer on the server.")
        few = saved.seq - self.seq <= LOG_PAGE
        entries = list(self._store.entries_from(self.id, self.seq + 1, saved.seq)) if few else None
        self._adopt(saved, entries[-1] if entries else None)
        if self.listener:
            self.listener.changed(entries)

    def _adopt(self, saved: Saved, entry: Entry | None = None) -> None:
        table = self._decoded(saved)
        status, self._upgrade = self._status_of(table), versions.upgrade_patch(saved.state, table)
        self.table, self.seq, self.status, self._seed = table, saved.seq, status, saved.seed
        self._next_snapshot = saved.next_snapshot
        self.autopilot.review(entry)

    def table_at(self, seq: int) -> Table:
        saved = self._store.load(self.id, seq)
        assert saved is not None
        return self._decoded(saved)

    def _decoded(self, saved: Saved) -> Table:
        try:
            return versions.decoded(saved.state, self.game)
        except msgspec.ValidationError as error:
            raise Unusable(f"Step {saved.seq} of this table is damaged: {error}.") from None


def _signed(request: Request, roll: Roll) -> Roll:
    return replace(
        roll, by=request.who.name if roll.purpose == "chat" else physical_dice.roller_name(request, roll.roller)
    )
