"""Tells the other servers on one PostgreSQL database what has happened, by LISTEN and NOTIFY.

Each table has a channel of its own, so a server spends nothing on the tables that it has not loaded.
"""

import logging
import secrets
import time
from collections.abc import Iterable
from contextlib import closing, suppress
from typing import Any, Protocol

import msgspec
from sqlalchemy.exc import SQLAlchemyError

from webapp.storage.additions import Notice
from webapp.storage.database import Database

_logger = logging.getLogger(__name__)
_MAX_BYTES = 7900
_SECONDS_BETWEEN_TRIES = 0.5
_SECONDS_BETWEEN_REVIEWS = 0.25
_SECONDS_BETWEEN_CHECKS = 10


class Message(msgspec.Struct):
    server: str
    table: str
    kind: str
    body: Any


class Listener(Protocol):
    def tables(self) -> Iterable[str]:
        """Those whose messages it wants now."""

    def following(self, table_id: str) -> None:
        """It hears of this table from now on, and may have missed messages until now."""

    def heard(self, message: Message) -> None: ...


def channel(table_id: str) -> str:
    return f"fraytable_{table_id}"


class Bus:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._server = secrets.token_hex(4)

    def statements(self, table_id: str, kind: str, body: object) -> list[Notice]:
        """For a transaction, so that the message goes out when that commits. There are none for SQLite."""
        if not self._db.shared:
            return []
        payload = msgspec.json.encode(Message(self._server, table_id, kind, body))
        return [Notice(channel(table_id), payload.decode())] if len(payload) <= _MAX_BYTES else []

    def send(self, table_id: str, kind: str, body: object) -> None:
        """For what can be lost with no harm."""
        if statements := self.statements(table_id, kind, body):
            with suppress(SQLAlchemyError):
                self._db.write(*statements)

    def listen(self, listener: Listener) -> None:
        """Never returns."""
        complained = False
        while True:
            try:
                with closing(self._db.own_connection()) as connection:
                    connection.autocommit = True
                    complained = False
                    self._relay(connection, listener)
            # The driver is an extra, so its errors cannot be named here.
            except Exception as error:
                if not complained:
                    _logger.warning(
                        "Lost touch with the database, and will keep trying: %s", getattr(error, "orig", error)
                    )
                complained = True
                time.sleep(_SECONDS_BETWEEN_TRIES)

    def _relay(self, connection: Any, listener: Listener) -> None:
        followed: set[str] = set()
        checked = time.monotonic()
        while True:
            wanted = set(listener.tables())
            for table_id in followed - wanted:
                connection.execute(f'UNLISTEN "{channel(table_id)}"')
            for table_id in wanted - followed:
                connection.execute(f'LISTEN "{channel(table_id)}"')
                listener.following(table_id)
            followed = wanted
            for notice in connection.notifies(timeout=_SECONDS_BETWEEN_REVIEWS):
                message = msgspec.json.decode(notice.payload, type=Message)
                if message.server != self._server:
                    listener.heard(message)
            if time.monotonic() - checked > _SECONDS_BETWEEN_CHECKS:
                # Silence may be a connection that has died.
                connection.execute("SELECT 1")
                checked = time.monotonic()
