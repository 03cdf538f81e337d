"""Cookies, CSRF, limits and security headers."""

from datetime import timedelta
from typing import Any

from flask import Flask, Response, request, session
from flask_limiter import Limiter
from flask_limiter.util import get_remote_address
from flask_wtf.csrf import CSRFProtect

from webapp.files import limits as files
from webapp.library.shelf import MOST_ITEM_BYTES
from webapp.pictures import limits
from webapp.tables.access import digest
from webapp.web import api
from webapp.web.services import Services

MOST_REQUEST_BYTES = 64 * 1024
UPLOADS = ("belongings.upload", "editor.upload")
IMPORT = "imports.upload"
# A form takes up to twelve bytes for a character.
_LONG_TEXT_BYTES = 256 * 1024
_ROOMIER = {
    **dict.fromkeys(UPLOADS, limits.MOST_BYTES),
    **dict.fromkeys(("table.command", "belongings.preview", "belongings.notes"), _LONG_TEXT_BYTES),
    IMPORT: files.MOST_BYTES,
    "editor.edit": MOST_ITEM_BYTES,
}

_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'self'; object-src 'none'",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


def install(app: Flask, services: Services) -> None:
    secret = services.store.secret()
    app.config.update(
        SECRET_KEY=secret,
        # Browsers share cookies between ports, so two servers on one computer need different names.
        SESSION_COOKIE_NAME=f"fraytable-{digest('cookie', secret)[:8]}",
        SESSION_COOKIE_SAMESITE="Lax",
        PERMANENT_SESSION_LIFETIME=timedelta(days=400),
        MAX_CONTENT_LENGTH=MOST_REQUEST_BYTES,
        # A page stays open all evening, and a tunnel may make its referrer differ from the host.
        WTF_CSRF_TIME_LIMIT=None,
        WTF_CSRF_SSL_STRICT=False,
    )
    # This comes first, since checking the CSRF token reads the body.
    app.before_request(_make_room)
    # The API ignores cookies, so there is nothing in it to forge.
    CSRFProtect(app).exempt(api.blueprint)

    limiter = Limiter(get_remote_address, app=app, storage_uri="memory://", headers_enabled=False)
    new_tables = limiter.shared_limit(services.settings.table_rate, "tables")
    commands = limiter.shared_limit(services.settings.command_rate, "commands", key_func=_sender)
    limited = {
        "api.create_table": new_tables,
        "home.create_table": new_tables,
        "api.command": commands,
        "table.command": commands,
        "joining.links": commands,
        "belongings.notes": commands,
        **dict.fromkeys((*UPLOADS, "editor.edit", "editor.keep", "at_table.use", "at_table.edit_own"), commands),
        **dict.fromkeys(
            (IMPORT, "shelves.create", "shelves.play", "sharing.link", "replays.share", "balance.run"), new_tables
        ),
    }
    for endpoint, limit in limited.items():
        view: Any = app.view_functions[endpoint]
        app.view_functions[endpoint] = limit(view)
    # The limits hold their limiter only weakly.
    app.extensions["fraytable.limiter"] = limiter
    app.after_request(_with_headers)


def _make_room() -> None:
    request.max_content_length = _ROOMIER.get(request.endpoint or "", MOST_REQUEST_BYTES)


def _sender() -> str:
    return digest(request.headers.get("Authorization") or session.get("token") or get_remote_address())


def _with_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
