"""One POST, to an address that the guard has passed.

A name is looked up once, and the connection is made to the very address that was judged. `http.client` reads no proxy
from the environment, and follows no redirect.
"""

import http.client
import math
import socket
import ssl
import time
from collections.abc import Collection, Mapping
from contextlib import closing, suppress
from dataclasses import dataclass
from email.utils import parsedate_to_datetime
from functools import cache
from typing import Any, Literal

import certifi
import gevent
import msgspec
from gevent import monkey
from gevent.threadpool import ThreadPool

from engine.core.errors import Refusal
from webapp.alerts import guard
from webapp.alerts.guard import Target

TIMEOUT_SECONDS = 10
_CONNECT_SECONDS = 4
_MAX_REPLY_BYTES = 2000
_MAX_WAIT_SECONDS = 24 * 3600
_LOOKUPS_AT_ONCE = 16

Problem = Literal["", "not public", "unreachable", "certificate", "redirect", "gone", "denied", "busy", "status"]


@dataclass(frozen=True)
class Post:
    headers: Mapping[str, str]
    body: bytes


@dataclass(frozen=True)
class Outcome:
    """It holds nothing of the address or the reply, and so may be stored and shown."""

    problem: Problem = ""
    status: int = 0
    # How long the receiver asks to be left alone.
    wait_seconds: float = 0


class _NotPublic(Exception):
    pass


class _TooSlow(Exception):
    """Not an `OSError`, which would only move on to the next address."""


def send(url: str, post: Post, allowed_hosts: Collection[str]) -> Outcome:
    try:
        with gevent.Timeout(TIMEOUT_SECONDS, _TooSlow):
            return _exchange(guard.target_of(url, allowed_hosts), post)
    except (Refusal, _NotPublic):
        return Outcome("not public")
    except ssl.SSLCertVerificationError:
        return Outcome("certificate")
    except (_TooSlow, OSError, http.client.HTTPException, ValueError):
        return Outcome("unreachable")


def look_up(host: str, port: int) -> list[str]:
    """On threads of its own, so that a slow name server holds up no other work."""
    resolve = monkey.get_original("socket", "getaddrinfo")

    def addresses() -> list[str]:
        try:
            return [found[4][0] for found in resolve(host, port, type=socket.SOCK_STREAM)]
        except (OSError, ValueError):
            return []

    return list(dict.fromkeys(_lookups(gevent.get_hub()).apply(addresses)))


def _exchange(target: Target, post: Post) -> Outcome:
    host = f"[{target.host}]" if ":" in target.host else target.host
    if target.port != (443 if target.secure else 80):
        host = f"{host}:{target.port}"
    headers = {"Host": host, "User-Agent": "Fraytable", **post.headers}
    with closing(http.client.HTTPConnection(target.host, target.port)) as connection:
        # It is never to connect by itself.
        connection.auto_open = 0
        connection.sock = _connected(target)
        connection.sock.settimeout(TIMEOUT_SECONDS)
        if target.secure:
            connection.sock = _tls().wrap_socket(connection.sock, server_hostname=target.host)
        connection.request("POST", target.path, post.body, headers)
        with connection.getresponse() as reply:
            return Outcome(_problem(reply.status), reply.status, _wait_asked_for(reply))


def _connected(target: Target) -> socket.socket:
    found = look_up(target.host, target.port)
    addresses = guard.usable(target, found)
    if found and not addresses:
        raise _NotPublic
    for address in addresses:
        sock = socket.socket(socket.AF_INET6 if ":" in address else socket.AF_INET)
        try:
            sock.settimeout(_CONNECT_SECONDS)
            sock.connect((address, target.port))
        except OSError:
            sock.close()
        except _TooSlow:
            sock.close()
            raise
        else:
            return sock
    raise ConnectionError


def _problem(status: int) -> Problem:
    if 200 <= status < 300:
        return ""
    if 300 <= status < 400:
        return "redirect"
    known: dict[int, Problem] = {401: "denied", 403: "denied", 404: "gone", 410: "gone", 429: "busy"}
    return known.get(status, "status")


def _wait_asked_for(reply: http.client.HTTPResponse) -> float:
    asked = [reply.headers.get("Retry-After", "")]
    # Discord has two more ways of saying it.
    if reply.headers.get("X-RateLimit-Remaining") == "0":
        asked.append(reply.headers.get("X-RateLimit-Reset-After", ""))
    if reply.status == 429 and not any(asked):
        with suppress(msgspec.DecodeError, OSError, http.client.HTTPException):
            asked.append(str(msgspec.json.decode(reply.read(_MAX_REPLY_BYTES), type=dict).get("retry_after")))
    return min(_MAX_WAIT_SECONDS, max(0, *map(_seconds, asked)))


def _seconds(text: str) -> float:
    """From a number, or from a date."""
    with suppress(ValueError):
        return 0 if math.isnan(float(text)) else float(text)
    with suppress(ValueError, OverflowError):
        return parsedate_to_datetime(text).timestamp() - time.time()
    return 0


@cache
def _lookups(hub: Any) -> ThreadPool:
    return ThreadPool(_LOOKUPS_AT_ONCE, hub)


@cache
def _tls() -> ssl.SSLContext:
    context = ssl.create_default_context()
    # Some builds of Python find none of the system's certificates.
    context.load_verify_locations(certifi.where())
    return context
