"""Socket.IO: who may listen to a table."""

from contextlib import suppress
from functools import partial
from typing import Any
from urllib.parse import parse_qs

from flask import Flask, request
from flask_socketio import SocketIO
from flask_wtf.csrf import validate_csrf
from socketio.exceptions import ConnectionRefusedError as Refused
from sqlalchemy.exc import SQLAlchemyError
from wtforms import ValidationError

from engine.core.data import Data
from engine.core.errors import Refusal
from engine.core.messages import _, in_language
from engine.core.reading import read
from webapp import identity
from webapp.common import addresses
from webapp.i18n import languages
from webapp.live.socket_events import SocketEvents
from webapp.live.wire import MAX_MESSAGE_BYTES, FastJson, Wire
from webapp.services import Services
from webapp.storage.database import Unusable
from webapp.tables.access import Caller
from webapp.tables.live_table import LiveTable
from webapp.tables.registry import NoSuchTable

_NO_DATABASE = _("The server cannot use its database just now.")
_STALE = _("This page is out of date, or your browser is blocking cookies.")


class _Hello(Data, frozen=True):
    """A page sends its view and CSRF token along with its cookie. A script sends a key."""

    table: str
    view: str = "play"
    csrf: str = ""
    key: str = ""
    # That of the page, which another tab's choice does not change.
    language: str = "en"


def install(app: Flask, services: Services) -> None:
    io = SocketIO(
        app,
        async_mode="gevent",
        async_handlers=False,
        manage_session=False,
        cors_allowed_origins=partial(_origin_is_ours, services),  # type: ignore[arg-type]
        max_http_buffer_size=MAX_MESSAGE_BYTES,
        ping_interval=10,
        ping_timeout=15,
        json=FastJson,
    )
    handlers = SocketEvents(services, Wire(io))

    @io.on("connect")
    def connect(auth: object = None) -> None:
        try:
            hello = read(auth, _Hello, _("The greeting"))
        except Refusal as error:
            raise Refused(str(error)) from None
        language = languages.by_code(hello.language.replace("-", "_"))
        with in_language(language):
            try:
                handlers.admit(_sid(), *_authenticate(hello), language)
            except (Refusal, Unusable, NoSuchTable, identity.Stranger) as error:
                raise Refused(str(error)) from None
            except ValidationError:
                raise Refused(str(_STALE)) from None
            except SQLAlchemyError:
                raise Refused(str(_NO_DATABASE), {"again": True}) from None

    # These go to Socket.IO itself. Flask-SocketIO would build a request, and check the cookie, for every message.
    for name in ("sync", "hidden", "screen", "pane", "command", "gesture", "disconnect"):
        io.server.on(name, getattr(handlers, name))  # type: ignore[attr-defined]


def _origin_is_ours(services: Services, origin: str | None, environ: dict[str, Any]) -> bool:
    known = (environ.get("HTTP_HOST", ""), environ.get("HTTP_X_FORWARDED_HOST", ""), services.settings.public_url)
    if addresses.same_site(origin or "", *known):
        return True
    # Some tunnels rewrite the host, so the address that was given for this page's table counts too.
    with suppress(KeyError, NoSuchTable, Unusable, SQLAlchemyError):
        table = services.registry.load(parse_qs(environ["QUERY_STRING"])["table"][0]).table
        return addresses.same_site(origin or "", table.people.address)
    return False


def _authenticate(hello: _Hello) -> tuple[LiveTable, Caller]:
    if hello.key:
        return identity.by_key(hello.table, hello.key)
    validate_csrf(hello.csrf)
    return identity.by_cookie(hello.table, hello.view)


def _sid() -> str:
    return str(request.sid)  # type: ignore[attr-defined]
