"""Keeps this server's tables in step with the other servers': their steps, who is present, and pings."""

import logging
import threading
import time
from collections.abc import Callable, Mapping

import msgspec
from sqlalchemy.exc import SQLAlchemyError

from engine.core.viewer import Viewer
from webapp.live.gallery import HEARTBEAT_SECONDS, Gallery
from webapp.live.gestures import Gesture
from webapp.storage.bus import Bus, Message
from webapp.tables.access import Standpoint
from webapp.tables.hall import Hall

_logger = logging.getLogger(__name__)


class Cluster:
    def __init__(self, bus: Bus, hall: Hall, galleries: Mapping[str, Gallery]) -> None:
        self._bus, self._hall, self._galleries = bus, hall, galleries

    def start(self) -> None:
        _aside(lambda: self._bus.listen(self._heard, self._reconnected))
        _aside(self._beat)

    def _heard(self, message: Message) -> None:
        """Each is dealt with aside, so that one table's lock does not hold up the news of the others."""
        room, gallery = self._hall.loaded().get(message.table), self._galleries.get(message.table)
        if message.kind == "step" and room:
            _aside(room.refresh)
        elif message.kind == "here" and gallery:
            people = frozenset(
                Standpoint(mode, Viewer(tuple(seats)), name, member) for mode, member, name, seats in message.body
            )
            _aside(lambda: gallery.hear_of(message.server, people))
        elif message.kind == "gesture" and gallery:
            gallery.relay(*msgspec.convert(message.body, tuple[Gesture, Standpoint]))

    def _reconnected(self) -> None:
        for room in list(self._hall.loaded().values()):
            _aside(room.refresh)

    def _beat(self) -> None:
        """A server that is killed says no goodbye, so its people count as present only while it keeps saying so."""
        while True:
            time.sleep(HEARTBEAT_SECONDS)
            for gallery in list(self._galleries.values()):
                _aside(gallery.beat)
                time.sleep(0.002)


def _aside(work: Callable[[], object]) -> None:
    def guarded() -> None:
        try:
            work()
        except SQLAlchemyError as error:
            # It catches up when the database is back.
            _logger.warning("The database failed: %s", getattr(error, "orig", error))

    threading.Thread(target=guarded, daemon=True).start()
