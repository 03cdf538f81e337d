"""Every failure becomes a status and one sentence: as JSON, as text for a script on a page, or as a page."""

import errno
import re

from flask import Flask, Response, current_app, g, jsonify, make_response, render_template, request
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import DataError, SQLAlchemyError
from werkzeug.exceptions import HTTPException, MethodNotAllowed, TooManyRequests

from engine.core.messages import Msg, Words, _, in_language
from webapp.common.statuses import REFUSALS, SERVER_FAULT, TOO_FAST, status_of
from webapp.files import limits as files
from webapp.identity import Stranger
from webapp.library.library import NoSuchItem
from webapp.pictures import limits
from webapp.storage.database import Unusable
from webapp.tables.backlog import RETRY_SECONDS, Busy
from webapp.tables.registry import NoSuchTable
from webapp.web.body_limits import IMPORT, TABLE_IMPORTS, UPLOADS

_STATUSES: dict[type[Exception], int] = {
    **REFUSALS,
    Stranger: 401,
    NoSuchTable: 404,
    NoSuchItem: 404,
    Unusable: 503,
}
_SENTENCES = {
    400: _("The server could not understand that request. Reload the page, and try again."),
    404: _("There is nothing at this address. Check that the link was copied whole."),
    405: _("This address does not take that method."),
    429: TOO_FAST,
    500: SERVER_FAULT,
}


def install(app: Flask) -> None:
    for kind in _STATUSES:
        app.register_error_handler(kind, lambda error: _reply(status_of(error, _STATUSES), _reason(error)))
    app.register_error_handler(Busy, _busy)
    app.register_error_handler(HTTPException, _http_error)
    app.register_error_handler(CSRFError, _stale_page)
    app.register_error_handler(SQLAlchemyError, _database_error)
    # PostgreSQL refuses text with a NUL in it, which no id or name here can have.
    app.register_error_handler(
        DataError, lambda _error: _reply(400, _("That holds a character that cannot be stored."))
    )
    app.register_error_handler(OSError, _disk_error)


def _reason(error: Exception) -> Words:
    """Still as a message, since the reply chooses the language."""
    return error.args[0] if error.args and isinstance(error.args[0], Msg) else str(error)


def _http_error(error: HTTPException) -> Response:
    status = error.code or 500
    response = _reply(status, _too_large() if status == 413 else _SENTENCES.get(status, str(error.description)))
    if isinstance(error, TooManyRequests):
        response.headers["Retry-After"] = str(g.retry_after)
    if isinstance(error, MethodNotAllowed):
        response.allow.update(error.valid_methods or ())
    return response


def _busy(busy: Busy) -> Response:
    response = _reply(busy.status, busy.reason)
    response.headers["Retry-After"] = str(RETRY_SECONDS)
    return response


def _too_large() -> Words:
    if request.endpoint in UPLOADS:
        return limits.TOO_LARGE
    if request.endpoint in (IMPORT, *TABLE_IMPORTS):
        return files.TOO_LARGE
    return _("That is too large. The limit is {limit} kB.", limit=(request.max_content_length or 0) // 1024)


def _stale_page(_error: Exception) -> Response:
    return _reply(403, _("This page is out of date, or your browser is blocking cookies. Reload it and try again."))


def _database_error(error: SQLAlchemyError) -> Response:
    current_app.logger.error("The database failed: %s", getattr(error, "orig", error))
    if re.search("disk|space", str(getattr(error, "orig", "")), re.IGNORECASE):
        return _reply(503, _("The server cannot write to its disk, which may be full. That was not saved."))
    return _reply(503, _("The server cannot use its database just now, so that was not saved. Try again shortly."))


def _disk_error(error: OSError) -> Response:
    if error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
        raise error
    return _reply(503, _("The server’s disk is full, so that was not saved."))


def _reply(status: int, words: Words) -> Response:
    if request.path.startswith(("/api/", "/healthz")):
        # The API is in English, whoever asks.
        with in_language():
            response = jsonify(error=str(words))
    elif "HX-Request" in request.headers:
        response = Response(str(words), mimetype="text/plain")
    else:
        response = make_response(render_template("site/error.html", sentence=words))
    response.status_code = status
    if status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
