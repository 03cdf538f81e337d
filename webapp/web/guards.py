"""Cookies, CSRF, origins, compression and security headers."""

from functools import partial

import brotli
from flask import Flask, Response, request
from flask_compress import Compress
from flask_wtf.csrf import CSRFProtect

from engine.core.errors import NotYours
from engine.core.language import ENGLISH, current_language
from engine.core.long_calls import long_call
from engine.core.messages import _
from webapp.common import addresses
from webapp.services import Services, services
from webapp.tables.access import digest
from webapp.web import api, body_limits, hosts, language, rate_limits
from webapp.web.cookies import Cookies

# Compressing this much takes a few milliseconds.
_LARGE_BYTES = 200_000
_PARTS_OF_PAGES = ("text/javascript", "text/css", "image/svg+xml")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; base-uri 'none'; "
    "form-action 'self'; frame-ancestors 'self'; object-src 'none'",
    "X-Content-Type-Options": "nosniff",
}


def install(app: Flask, parts: Services) -> None:
    secret = parts.store.secret()
    app.session_interface = Cookies()
    app.config.update(
        SECRET_KEY=secret,
        # Browsers share cookies between ports, so two servers on one computer need different names.
        SESSION_COOKIE_NAME=f"fraytable-{digest('cookie', secret)[:8]}",
        # A page stays open all evening, and a tunnel may make its referrer differ from the host.
        WTF_CSRF_TIME_LIMIT=None,
        WTF_CSRF_SSL_STRICT=False,
        COMPRESS_ALGORITHM=["br", "gzip"],
        COMPRESS_BR_LEVEL=5,
        COMPRESS_STREAMS=False,
        COMPRESS_REGISTER=False,
    )
    # These come first, since checking the CSRF token reads the body.
    body_limits.install(app)
    rate_limits.install(app, parts.settings)
    app.before_request(_check_origin)
    app.register_blueprint(hosts.blueprint)
    # The API ignores cookies, so there is nothing in it to forge.
    csrf = CSRFProtect(app)
    csrf.exempt(api.blueprint)
    # Every page has the picker, even one that is shown to a browser with no cookie. Its origin is still checked.
    csrf.exempt(language.blueprint)
    app.after_request(partial(_compressed, Compress(app)))
    app.after_request(_with_headers)


def _check_origin() -> None:
    """Another site's page must not act here, not even where no key is needed."""
    origin, site = request.headers.get("Origin"), request.headers.get("Sec-Fetch-Site")
    if request.method in ("GET", "HEAD") or origin is None or site == "same-origin":
        return
    # A browser sends a key only for a script that was given one.
    if request.blueprint == "api" and "Authorization" in request.headers:
        return
    # Some tunnels rewrite the host, so the addresses that were given for this server count too.
    table_id = (request.view_args or {}).get("table_id")
    pasted = services().registry.load(table_id).table.people.address if table_id else ""
    if not addresses.same_site(origin, request.host, services().settings.public_url, pasted):
        raise NotYours(_("That came from a page on another site. If a proxy is in between, it must pass on the Host."))


def _compressed(compress: Compress, response: Response) -> Response:
    large = (response.content_length or 0) > _LARGE_BYTES
    if not large and _is_translated_table() and request.accept_encodings["br"]:
        response.data, response.content_encoding = long_call(brotli.compress)(response.data), "br"
    return (long_call(compress.after_request) if large else compress.after_request)(response)


def _is_translated_table() -> bool:
    """Brotli's dictionary is mostly English. Its slowest setting makes up for that in a table's first load."""
    return request.endpoint == "table.page" and current_language() is not ENGLISH


def _with_headers(response: Response) -> Response:
    if request.endpoint == "static" and response.mimetype in _PARTS_OF_PAGES:
        # A table loads dozens of these, and some are smaller than the policy. A browser never guesses a module's type.
        if response.mimetype != "text/javascript":
            response.headers["X-Content-Type-Options"] = "nosniff"
        return response
    response.headers.update(_HEADERS)
    response.headers["Referrer-Policy"] = "no-referrer" if request.path.startswith("/join/") else "same-origin"
    response.headers.setdefault("Cache-Control", "no-store")
    return response
