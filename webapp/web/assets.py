"""Static files. Their address holds a hash of them all, so a browser may keep them until the next version.

Scripts are translated as they are served, so theirs also names the language.
"""

import gzip
import mimetypes
from functools import cache
from typing import Any

import brotli
import rcssmin
import rjsmin
from flask import Flask, Response, abort, request

from engine.core.language import ENGLISH, Language, current_language
from engine.core.long_calls import long_call
from webapp.folders import static_files, static_version, table_stylesheets
from webapp.i18n import languages, scripts
from webapp.i18n.catalogues import Catalogue
from webapp.web import browsers

_A_YEAR = 365 * 24 * 3600
# Windows takes its types from the registry, where these are often wrong.
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".webp": "image/webp"}
# After the version, in the addresses for a browser that lacks light-dark(). What a script fetches beside it has it too.
_OLDER = "-older"


def install(app: Flask) -> None:
    app.add_url_rule("/static/@<version>/<path:filename>", "static", _serve)
    app.add_url_rule("/static/<path:filename>", "unversioned", _serve)
    app.jinja_env.globals["TABLE_STYLESHEETS"] = table_stylesheets()
    app.jinja_env.globals.update(OLDEST_BROWSERS=browsers.OLDEST, browser_is_too_old=browsers.is_too_old)
    app.url_defaults(_add_version)


def _add_version(endpoint: str, values: dict[str, Any]) -> None:
    if endpoint == "static":
        is_script = values["filename"].endswith(".js")
        values["version"] = _version(current_language().whole if is_script else ENGLISH)
        if browsers.lacks_light_dark():
            values["version"] += _OLDER


def _version(language: Language) -> str:
    if isinstance(language, Catalogue):
        return f"{static_version()}-{language.code}-{language.fingerprint}"
    return static_version()


def _is_our_script(filename: str) -> bool:
    return filename.endswith(".js") and not filename.startswith("vendor/")


def _contents(filename: str, language: Language) -> bytes:
    if not (isinstance(language, Catalogue) and _is_our_script(filename)):
        return static_files()[filename]
    if filename == scripts.MESSAGES:
        return scripts.with_grammar(static_files()[scripts.TRANSLATED_MESSAGES].decode(), language).encode()
    return scripts.translated(static_files()[filename].decode(), language).encode()


@cache
@long_call
def _packed(filename: str, language: Language, encoding: str, without_light_dark: bool) -> bytes:
    data = _contents(filename, language)
    if _is_our_script(filename):
        data = rjsmin.jsmin(data)
    if filename.endswith(".css"):
        data = rcssmin.cssmin(data)
    if without_light_dark:
        data = browsers.without_light_dark(data)
    if encoding == "br":
        return bytes(brotli.compress(data))
    return gzip.compress(data) if encoding else data


def _serve(filename: str, version: str = "") -> Response:
    if filename not in static_files():
        abort(404)
    suffix = "." + filename.rpartition(".")[2]
    encoding = request.accept_encodings.best_match(("br", "gzip"), "")
    _files, _dash, translation = version.removesuffix(_OLDER).partition("-")
    language = languages.by_code(translation.partition("-")[0])
    is_rewritten = suffix == ".css" and version.endswith(_OLDER)
    is_packed = encoding or is_rewritten
    response = Response(
        _packed(filename, language, encoding, is_rewritten) if is_packed else _contents(filename, language),
        mimetype=_TYPES.get(suffix) or mimetypes.guess_type(filename)[0] or "text/plain",
    )
    if suffix in _TYPES:
        # A table loads dozens of these. They are read as UTF-8 with no charset in the header.
        response.content_type = _TYPES[suffix]
    if encoding:
        response.content_encoding = encoding
    response.vary.add("Accept-Encoding")
    # During an upgrade, another server's page may ask this one for a version that it does not have.
    current = version.removesuffix(_OLDER) == _version(language)
    response.headers["Cache-Control"] = f"max-age={_A_YEAR}, immutable" if current else "no-cache"
    return response
