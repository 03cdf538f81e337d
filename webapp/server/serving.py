"""Serves the application on gevent until it is told to stop."""

import gc
import signal
import socket
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import gevent
from gevent.pywsgi import WSGIHandler, WSGIServer
from gevent.threadpool import ThreadPool

from webapp import time_slices
from webapp.alerts.dispatcher import Dispatcher
from webapp.app import create_app
from webapp.common import addresses
from webapp.live.cluster import Cluster
from webapp.live.wire import RAW_SOCKET
from webapp.server import housekeeping
from webapp.services import Services
from webapp.settings import Settings
from webapp.storage.database import Database, sqlite_file
from webapp.storage.server_lock import ServerLock
from webapp.tables.backlog import Backlog
from webapp.tables.schedule import Schedule

MAX_CONNECTIONS = 10_000
# For a connection that neither sends nor takes anything. A live page answers a ping far more often.
_MAX_IDLE_SECONDS = 75


class _Handler(WSGIHandler):
    def get_environ(self) -> Any:
        environ = super().get_environ()
        environ[RAW_SOCKET] = self.socket
        return environ

    def log_error(self, msg: str, *args: object) -> None:
        """These are about malformed requests, and would quote an address that may hold a key."""

    def handle_error(self, t: Any, v: Any, tb: Any) -> None:
        if isinstance(v, OSError):
            # The other end has gone.
            self.close_connection = True
        else:
            super().handle_error(t, v, tb)


class Server(WSGIServer):
    handler_class = _Handler

    def handle(self, sock: Any, address: Any) -> None:
        # Without this, a small push waits some 40 ms for the acknowledgement of the one before.
        sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        sock.settimeout(_MAX_IDLE_SECONDS)
        super().handle(sock, address)


def serve(settings: Settings, port: int, say: Callable[[str], None]) -> None:
    file = sqlite_file(settings.database_url)
    if file is None:
        _serve(settings, port, say, lambda _: None)
        return
    # Before the database is opened, since that may migrate it under the other server.
    lock = ServerLock(file)
    with lock.held():
        _serve(settings, port, say, lambda address: lock.describe(f"at {address}"))


def _serve(settings: Settings, port: int, say: Callable[[str], None], on_listening: Callable[[str], None]) -> None:
    allow_many_sockets()
    # One thread does all the writing, so that the event loop never waits for the disk.
    database = Database(settings.database_url, off_loop=ThreadPool(1).apply)
    app = create_app(settings, database, backlog=Backlog(in_background=True))
    services: Services = app.extensions["fraytable"]
    # There is no access log, since keys travel in addresses.
    server = Server((settings.host, port), app, log=None, backlog=1024, spawn=MAX_CONNECTIONS)
    try:
        server.start()
    except OSError as error:
        raise OSError(f"Cannot listen on {settings.host}, port {port}: {error.strerror}. Try another --port.") from None

    port = server.server_port or port
    host = "127.0.0.1" if settings.host in ("0.0.0.0", "::") else settings.host
    local = f"http://{f'[{host}]' if ':' in host else host}:{port}"
    on_listening(local)
    host_key = services.upkeep.new_host_key(replacing=False)
    lines = [f"Fraytable is at {local}"]
    if others := settings.public_url or addresses.home_network_url(settings.host, port):
        lines.append(f"Players reach it at {others}")
    if host_key:
        lines.append(f"Host key: {host_key}")
        lines.append("Keep it: it is shown only once. It starts tables whenever others can reach this server.")
    say("\n".join([*lines, f"Tables are kept in {database.name}. Ctrl+C stops the server."]))

    if database.shared:
        Cluster(services.store.bus, services.registry).start()
    housekeeping.start(database)
    Schedule(services.store, services.registry).start()
    Dispatcher(services.store.alerts, services.registry, settings.alert_hosts).start()
    for stop in (signal.SIGINT, signal.SIGTERM):
        gevent.signal_handler(stop, server.close)
    tune_collector()
    time_slices.start()
    server.serve_forever(stop_timeout=1)
    database.close()


def tune_collector() -> None:
    # What is loaded by now lives for ever, and going through it again would stall every table for a moment.
    gc.freeze()
    # A step makes thousands of small objects, nearly all freed without the collector.
    # Each collection stops every table, so the young generations stay small and a full one is rare.
    gc.set_threshold(20_000, 2, 300)


def allow_many_sockets() -> None:
    """Many systems start a program with room for only 256 or 1,024."""
    with suppress(ImportError, ValueError, OSError):
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MAX_CONNECTIONS + 200
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted if hard < 0 else min(hard, wanted)), hard))
