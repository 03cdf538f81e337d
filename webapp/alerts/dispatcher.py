"""A server's work on alerts, once a second. No command waits for any of it, or does anything for it."""

import logging
import time
import traceback
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import partial

import gevent
from sqlalchemy.exc import SQLAlchemyError

from engine.core.errors import Late
from webapp.alerts import delivery, examining
from webapp.alerts.presence import PresenceRecorder
from webapp.storage.alerts import AlertStore, Recipient
from webapp.storage.database import Unusable
from webapp.storage.store import now
from webapp.tables.live_table import LiveTable
from webapp.tables.registry import NoSuchTable, TableRegistry

_logger = logging.getLogger(__name__)
# If a server dies while it is sending, another takes over after this.
CLAIM_MS = 40_000
# For steps that no server has examined, since it stopped or let go of their table.
SWEEP_MS = 30_000
_AFTER_A_FAULT_MS = 600_000
_MAX_JOBS, _MAX_JOBS_A_TABLE = 200, 6
_MAX_DUE_READ = 1000

Job = Callable[[], None]


class Dispatcher:
    def __init__(
        self,
        store: AlertStore,
        registry: TableRegistry,
        allowed_hosts: Collection[str],
        spawn: Callable[[Job], object] = gevent.spawn,
    ) -> None:
        """Each job is spawned, so that no slow table or receiver holds up another."""
        self._store, self._registry, self._allowed_hosts, self._spawn = store, registry, allowed_hosts, spawn
        self._presence = PresenceRecorder(store)
        # By table and name.
        self._running: set[tuple[str, str]] = set()
        self._swept_at = 0

    def start(self) -> None:
        gevent.spawn(self._keep_going)

    def round(self) -> None:
        self._watch_loaded_tables()
        if abs(now() - self._swept_at) >= SWEEP_MS:
            self._sweep()
        jobs = Counter(table_id for table_id, _name in self._running)
        for channel_id, table_id in self._store.due(now(), _MAX_DUE_READ):
            jobs[table_id] += 1
            if jobs[table_id] <= _MAX_JOBS_A_TABLE and len(self._running) < _MAX_JOBS:
                self._run(table_id, channel_id, partial(self._deliver, table_id, channel_id))

    def _keep_going(self) -> None:
        while True:
            _guarded(self.round)
            time.sleep(1)

    def _watch_loaded_tables(self) -> None:
        loaded = dict(self._registry.loaded())
        by_table: dict[str, list[Recipient]] = defaultdict(list)
        for recipient in self._store.recipients_at(list(loaded)) if loaded else ():
            by_table[recipient.table_id].append(recipient)

        present = []
        for table_id, recipients in by_table.items():
            looking = _looking_at(loaded[table_id])
            present += [replace(each, language=looking[each.person]) for each in recipients if each.person in looking]
        self._presence.record(present)

        paused = self._store.paused_at(list(by_table)) if by_table else []
        for table_id, live in loaded.items():
            people = frozenset(channel.person for channel in paused if channel.table_id == table_id)
            if people != live.paused_alerts:
                self._run(table_id, "notice", partial(_show_paused, live, people))
            if any(each.examined < live.seq for each in by_table.get(table_id, ())):
                self._run(table_id, "examine", partial(self._examine, table_id))

    def _sweep(self) -> None:
        self._swept_at = now()
        behind = self._store.tables_not_examined()
        self._run("", "sweep", partial(self._examine_each, behind))

    def _examine_each(self, table_ids: Sequence[str]) -> None:
        for table_id in table_ids:
            _guarded(partial(self._examine, table_id))

    def _examine(self, table_id: str) -> None:
        live = self._registry.load(table_id)
        looking = _looking_at(live)
        for recipient in self._store.recipients_at([table_id]):
            if recipient.examined < live.seq:
                examining.examine(live, recipient, is_present=recipient.person in looking)

    def _deliver(self, table_id: str, channel_id: str) -> None:
        try:
            live = self._registry.load(table_id)
            # Otherwise a wait that has only just begun could be told now, and again once it is examined.
            self._examine(table_id)
            if self._store.claim(channel_id, now(), now() + CLAIM_MS) and (channel := self._store.channel(channel_id)):
                delivery.deliver(live, channel, self._allowed_hosts)
        except SQLAlchemyError:
            raise
        except Exception:
            self._store.change_channel(channel_id, not_before=now() + _AFTER_A_FAULT_MS)
            raise

    def _run(self, table_id: str, name: str, job: Job) -> None:
        """Unless it is still running from an earlier round."""

        def run() -> None:
            try:
                _guarded(job)
            finally:
                self._running.discard((table_id, name))

        if (table_id, name) not in self._running:
            self._running.add((table_id, name))
            self._spawn(run)


def _looking_at(live: LiveTable) -> dict[str, str]:
    return live.listener.looking() if live.listener else {}


def _show_paused(live: LiveTable, people: frozenset[str]) -> None:
    with live.lock:
        live.paused_alerts = people
        if live.listener:
            live.listener.redraw()


def _guarded(job: Job) -> None:
    try:
        job()
    # The table has gone or cannot be opened, or the database is away. Requests report all of these.
    except (NoSuchTable, Late, Unusable, SQLAlchemyError):
        return
    except Exception as error:
        # An error's own text might quote an address.
        place = "".join(traceback.format_tb(error.__traceback__))
        _logger.error("Traceback of a %s in alerts:\n%s", type(error).__name__, place)
