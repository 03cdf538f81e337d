"""Serves the application on gevent until it is told to stop."""

import signal
import socket
from collections.abc import Callable
from typing import Any

import gevent
from gevent.pywsgi import WSGIServer
from gevent.threadpool import ThreadPool

from webapp import addresses
from webapp.app import create_app
from webapp.settings import Settings
from webapp.storage.database import Database


class _Server(WSGIServer):
    def handle(self, sock: Any, address: Any) -> None:
        # Without this, a small push waits some 40 ms for the acknowledgement of the one before.
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        super().handle(sock, address)


def serve(settings: Settings, port: int, say: Callable[[str], None]) -> None:
    # One thread does all the writing, so that the event loop never waits for the disk.
    database = Database(settings.database_url, off_loop=ThreadPool(1).apply)
    # There is no access log, since keys travel in addresses.
    server = _Server((settings.host, port), create_app(settings, database), log=None)
    try:
        server.start()
    except OSError as error:
        raise OSError(f"Cannot listen on {settings.host}, port {port}: {error.strerror}. Try another --port.") from None

    port = server.server_port or port
    host = "127.0.0.1" if settings.host in ("0.0.0.0", "::") else settings.host
    say(f"Fraytable is at http://{f'[{host}]' if ':' in host else host}:{port}")
    if others := settings.public_url or addresses.home_network_url(settings.host, port):
        say(f"Players reach it at {others}")
    say(f"Tables are kept in {database.name}. Ctrl+C stops the server.")

    for stop in (signal.SIGINT, signal.SIGTERM):
        gevent.signal_handler(stop, server.close)
    server.serve_forever(stop_timeout=1)
    database.close()
