"""Static files. Their address holds a hash of them all, so a browser may keep them until the next version."""

import gzip
import mimetypes
from functools import cache

import brotli
import rcssmin
import rjsmin
from flask import Flask, Response, abort, request

from engine.core.long_calls import long_call
from webapp.folders import static_files, static_version, table_stylesheets

_A_YEAR = 365 * 24 * 3600
# Windows takes its types from the registry, where these are often wrong.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def install(app: Flask) -> None:
    app.add_url_rule("/static/@<version>/<path:filename>", "static", _serve)
    app.add_url_rule("/static/<path:filename>", "unversioned", _serve)
    app.jinja_env.globals["TABLE_STYLESHEETS"] = table_stylesheets()
    app.url_defaults(
        lambda endpoint, values: values.update({"version": static_version()} if endpoint == "static" else {})
    )


@cache
@long_call
def _packed(filename: str, encoding: str) -> bytes:
    data = static_files()[filename]
    if filename.endswith(".js") and not filename.startswith("vendor/"):
        data = rjsmin.jsmin(data)
    if filename.endswith(".css"):
        data = rcssmin.cssmin(data)
    return bytes(brotli.compress(data)) if encoding == "br" else gzip.compress(data)


def _serve(filename: str, **asked: str) -> Response:
    if filename not in static_files():
        abort(404)
    suffix = "." + filename.rpartition(".")[2]
    encoding = request.accept_encodings.best_match(("br", "gzip"), "")
    response = Response(
        _packed(filename, encoding) if encoding else static_files()[filename],
        mimetype=_TYPES.get(suffix) or mimetypes.guess_type(filename)[0] or "text/plain",
    )
    if suffix in _TYPES:
        # A table loads dozens of these. They are read as UTF-8 with no charset in the header.
        response.content_type = _TYPES[suffix]
    if encoding:
        response.content_encoding = encoding
    response.vary.add("Accept-Encoding")
    # During an upgrade, another server's page may ask this one for a version that it does not have.
    current = asked.get("version") == static_version()
    response.headers["Cache-Control"] = f"max-age={_A_YEAR}, immutable" if current else "no-cache"
    return response
