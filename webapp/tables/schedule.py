"""Attends to the tables that play by post while nobody is there: their deadlines, and the computer's moves."""

import logging
import threading
import time

from sqlalchemy.exc import SQLAlchemyError

from engine.core.game.viewer import PUBLIC
from webapp.storage.database import Unusable
from webapp.storage.store import Store, now
from webapp.tables import deadlines, pipeline
from webapp.tables.access import Participant, digest
from webapp.tables.commands.post import MissDeadline, Remind
from webapp.tables.live_table import LiveTable
from webapp.tables.registry import NoSuchTable, TableRegistry

_logger = logging.getLogger(__name__)
_SECONDS_BETWEEN_ROUNDS = 5
_TABLES_A_ROUND = 20
# In milliseconds. A table is tried again after this if its server stopped, or failed at it.
_CLAIM = 300_000
_NOBODY = Participant("play", PUBLIC)


class Schedule:
    """It keeps nothing in memory: the database says which tables are due."""

    def __init__(self, store: Store, registry: TableRegistry) -> None:
        self._store, self._registry = store, registry

    def start(self) -> None:
        threading.Thread(target=self._keep_going, daemon=True).start()

    def one_round(self) -> None:
        for table_id in self._store.summaries.due(now(), _TABLES_A_ROUND):
            if not self._store.summaries.claim(table_id, now(), now() + _CLAIM):
                continue
            try:
                # Loading a table sets the computer moving.
                _attend_to(self._registry.load(table_id))
            except (NoSuchTable, Unusable):
                # It has been deleted, or waits for its game to be installed again.
                continue
            except Exception:
                _logger.exception("Could not keep the deadlines of table %s", table_id)

    def _keep_going(self) -> None:
        while True:
            try:
                self.one_round()
            except SQLAlchemyError as error:
                _logger.warning("Could not look for deadlines: %s", getattr(error, "orig", error))
            time.sleep(_SECONDS_BETWEEN_ROUNDS)


def _attend_to(live: LiveTable) -> None:
    with live.lock:
        for person in [each.person for each in live.table.post.deadlines]:
            # One step may settle another person's deadline too.
            deadline = live.table.post.deadline_of(person)
            if deadline and deadline.is_running and deadlines.acts_at(deadline, live.table.post.hours) <= now():
                command = Remind(person) if deadline.state == "running" else MissDeadline(person)
                pipeline.submit_automatic(live, _NOBODY, digest("deadline", str(live.seq)), command)
        live.store_summary()
