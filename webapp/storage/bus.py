"""Tells the other servers on one PostgreSQL database what has happened, by LISTEN and NOTIFY."""

import logging
import secrets
import time
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any

import msgspec
from sqlalchemy.exc import SQLAlchemyError

from webapp.storage.additions import Notice
from webapp.storage.database import Database

_logger = logging.getLogger(__name__)
_CHANNEL = "fraytable"
_MAX_BYTES = 7900
_SECONDS_BETWEEN_TRIES = 0.5
_SECONDS_OF_SILENCE = 10


class Message(msgspec.Struct):
    server: str
    table: str
    kind: str
    body: Any


class Bus:
    def __init__(self, database: Database) -> None:
        self._db = database
        self._server = secrets.token_hex(4)

    def statements(self, table_id: str, kind: str, body: object) -> list[Notice]:
        """For a transaction, so that the message goes out when that commits. There are none for SQLite."""
        if not self._db.shared:
            return []
        payload = msgspec.json.encode(Message(self._server, table_id, kind, body))
        return [Notice(_CHANNEL, payload.decode())] if len(payload) <= _MAX_BYTES else []

    def send(self, table_id: str, kind: str, body: object) -> None:
        """For what can be lost with no harm."""
        if statements := self.statements(table_id, kind, body):
            with suppress(SQLAlchemyError):
                self._db.write(*statements)

    def listen(self, heard: Callable[[Message], None], connected: Callable[[], None]) -> None:
        """Never returns. Messages are missed while the database is away, so `connected` is called on its return."""
        complained = False
        while True:
            try:
                with closing(self._db.own_connection()) as connection:
                    connection.autocommit = True
                    connection.execute(f"LISTEN {_CHANNEL}")
                    complained = False
                    connected()
                    self._relay(connection, heard)
            # The driver is an extra, so its errors cannot be named here.
            except Exception as error:
                if not complained:
                    _logger.warning(
                        "Lost touch with the database, and will keep trying: %s", getattr(error, "orig", error)
                    )
                complained = True
                time.sleep(_SECONDS_BETWEEN_TRIES)

    def _relay(self, connection: Any, heard: Callable[[Message], None]) -> None:
        while True:
            for notice in connection.notifies(timeout=_SECONDS_OF_SILENCE):
                message = msgspec.json.decode(notice.payload, type=Message)
                if message.server != self._server:
                    heard(message)
            # Silence may be a connection that has died.
            connection.execute("SELECT 1")
