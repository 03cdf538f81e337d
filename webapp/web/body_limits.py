"""Limits on the size of a request's body. docs/hosting.md lists them."""

import io
from typing import IO, Any, cast

from flask import Flask, Request, request
from werkzeug.exceptions import RequestEntityTooLarge
from werkzeug.utils import cached_property
from werkzeug.wsgi import get_input_stream

from webapp.files import limits as files
from webapp.library.library import MAX_ITEM_BYTES
from webapp.pictures import limits as pictures

MAX_BODY_BYTES = 64 * 1024
UPLOADS = ("pictures.upload", "editor.upload", "table_files.map_picture")
PASTES = ("pasting.to_library", "pasting.to_army", "pasting.to_table")
IMPORT = "imports.upload"
TABLE_IMPORTS = ("scenes.upload", "table_files.file")
# A form takes up to twelve bytes for a character.
_LONG_TEXT_BYTES = 256 * 1024
_MAX_BYTES_BY_ENDPOINT = {
    **dict.fromkeys(UPLOADS, pictures.MAX_BYTES),
    **dict.fromkeys(("table.command", "journal.preview", "writing.notes", *PASTES), _LONG_TEXT_BYTES),
    IMPORT: files.MAX_BYTES,
    **dict.fromkeys(TABLE_IMPORTS, files.MAX_JSON_BYTES),
    "editor.edit": MAX_ITEM_BYTES,
    # It may hold a whole scenario.
    "api.create_table": MAX_ITEM_BYTES,
}


def install(app: Flask) -> None:
    app.request_class = _WholeOrRefused
    app.before_request(_set_limit)


def _set_limit() -> None:
    # No page sends a form in parts, and one would be read whole before anyone's rights were checked.
    larger = {} if request.mimetype.startswith("multipart/") else _MAX_BYTES_BY_ENDPOINT
    request.max_content_length = larger.get(request.endpoint or "", MAX_BODY_BYTES)


class _WholeOrRefused(Request):
    """Werkzeug cuts a chunked body short at the limit, and a route would take that part for the whole."""

    @cached_property
    def stream(self) -> IO[bytes]:
        limit = self.max_content_length or MAX_BODY_BYTES
        body = get_input_stream(self.environ, max_content_length=limit + 1)
        return cast(IO[bytes], _CountedBody(body, limit))


class _CountedBody(io.RawIOBase):
    def __init__(self, body: IO[bytes], limit: int) -> None:
        self._body = body
        self._bytes_left = limit

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._body.read(len(buffer))
        self._bytes_left -= len(data)
        if self._bytes_left < 0:
            raise RequestEntityTooLarge
        buffer[: len(data)] = data
        return len(data)
