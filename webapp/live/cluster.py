"""Keeps this server's tables in step with the other servers': their steps, who is present, and pings."""

import logging
import threading
import time
from collections.abc import Callable

import msgspec
from sqlalchemy.exc import SQLAlchemyError

from webapp.live.broadcaster import HEARTBEAT_SECONDS, Broadcaster, broadcaster_of
from webapp.live.gestures import Gesture
from webapp.live.presence import Presence
from webapp.storage.bus import Bus, Message
from webapp.tables.access import Participant
from webapp.tables.registry import TableRegistry

_logger = logging.getLogger(__name__)


class Cluster:
    def __init__(self, bus: Bus, registry: TableRegistry) -> None:
        self._bus, self._registry = bus, registry

    def start(self) -> None:
        _in_background(lambda: self._bus.listen(self))
        _in_background(self._beat)

    def tables(self) -> list[str]:
        return list(self._registry.loaded())

    def following(self, table_id: str) -> None:
        if live := self._registry.loaded().get(table_id):
            _in_background(live.refresh)
            if broadcaster_of(live):
                _in_background(lambda: self._bus.send(table_id, "who is here", None))

    def heard(self, message: Message) -> None:
        """Each is dealt with in the background, so that one table's lock does not hold up the news of the others."""
        live = self._registry.loaded().get(message.table)
        broadcaster = broadcaster_of(live) if live else None
        if message.kind == "step" and live:
            _in_background(live.refresh)
        elif message.kind == "here" and broadcaster:
            people = frozenset(each.participant() for each in msgspec.convert(message.body, list[Presence]))
            _in_background(lambda: broadcaster.hear_of(message.server, people))
        elif message.kind == "who is here" and broadcaster:
            _in_background(broadcaster.beat)
        elif message.kind == "gesture" and broadcaster:
            broadcaster.relay(*msgspec.convert(message.body, tuple[Gesture, Participant]))

    def _broadcasters(self) -> list[Broadcaster]:
        return [broadcaster for live in self._registry.loaded().values() if (broadcaster := broadcaster_of(live))]

    def _beat(self) -> None:
        """A server that is killed says no goodbye, so its people count as present only while it keeps saying so."""
        while True:
            time.sleep(HEARTBEAT_SECONDS)
            for broadcaster in self._broadcasters():
                _in_background(broadcaster.beat)
                time.sleep(0.002)


def _in_background(work: Callable[[], object]) -> None:
    def guarded() -> None:
        try:
            work()
        except SQLAlchemyError as error:
            # It catches up when the database is back.
            _logger.warning("The database failed: %s", getattr(error, "orig", error))

    threading.Thread(target=guarded, daemon=True).start()
