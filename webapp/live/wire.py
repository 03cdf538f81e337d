"""The connections under Socket.IO: what it does not bound by itself."""

import socket
import zlib
from collections.abc import Iterable
from contextlib import suppress
from typing import Any
from urllib.parse import parse_qs

import engineio.json
import msgspec
import simple_websocket.ws
from flask_socketio import SocketIO
from wsproto.extensions import PerMessageDeflate

MAX_MESSAGE_BYTES = 10_000
# A page that is this many messages behind has stopped reading. It gets everything again when it comes back.
MAX_UNSENT = 200
# Where the server leaves each request's own socket.
RAW_SOCKET = "fraytable.socket"


class _LeanDeflate(PerMessageDeflate):
    """zlib's defaults take 256 kB a socket and much time, to make a small push only a little smaller."""

    def frame_outbound(self, *frame: Any, **named: Any) -> Any:
        if self._compressor is None:
            self._compressor = zlib.compressobj(1, zlib.DEFLATED, -min(13, self.server_max_window_bits), 5)
        return super().frame_outbound(*frame, **named)


class FastJson:
    """For Socket.IO, in place of Python's own encoder, which takes ten times as long over a push."""

    loads = staticmethod(engineio.json.loads)

    @staticmethod
    def dumps(value: object, **_layout: object) -> str:
        return msgspec.json.encode(value).decode()


class Wire:
    def __init__(self, io: SocketIO) -> None:
        self._server: Any = io.server  # type: ignore[attr-defined]
        # By Engine.IO's id, for a connection that began by polling and has since been upgraded.
        self._upgraded: dict[str, socket.socket] = {}
        # It offers no way to choose the extension.
        simple_websocket.ws.PerMessageDeflate = _LeanDeflate
        plain = self._server.eio._async["websocket"]

        def bounded(handler: Any, server: Any) -> Any:
            websocket = plain(handler, server)
            # Engine.IO checks a message's size only once all of it is in memory.
            websocket.server_args["max_message_size"] = MAX_MESSAGE_BYTES
            return lambda environ, start: self._serve(websocket, environ, start)

        self._server.eio._async = {**self._server.eio._async, "websocket": bounded}

    def send(self, sids: Iterable[str], event: str, message: dict[str, Any]) -> None:
        """The message is encoded once, for all of them."""
        if readers := [sid for sid in sids if self._keeps_up(sid)]:
            self._server.emit(event, message, to=readers, ignore_queue=True)

    def _keeps_up(self, sid: str) -> bool:
        """A connection that does not is cut."""
        eio_sid = self._server.manager.eio_sid_from_sid(sid, "/")
        connection = self._server.eio.sockets.get(eio_sid)
        if connection is None or connection.queue.qsize() < MAX_UNSENT:
            return True
        if connection.upgraded and (
            raw := self._upgraded.get(eio_sid) or self._server.environ[eio_sid].get(RAW_SOCKET)
        ):
            # Closing it politely would wait for the queue to be read.
            with suppress(OSError):
                raw.shutdown(socket.SHUT_RDWR)
        else:
            self._server.start_background_task(connection.close, wait=False, abort=True)
        return False

    def _serve(self, websocket: Any, environ: dict[str, Any], start_response: Any) -> Any:
        eio_sid = parse_qs(environ.get("QUERY_STRING", "")).get("sid", [""])[0]
        if eio_sid and RAW_SOCKET in environ:
            self._upgraded[eio_sid] = environ[RAW_SOCKET]
        try:
            return websocket(environ, start_response)
        finally:
            self._upgraded.pop(eio_sid, None)
