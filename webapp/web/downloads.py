"""Files for the browser to save."""

import re
from typing import IO

from flask import Response, send_file

# What some file system forbids, control characters, and the marks that turn text round to disguise an extension.
_UNSAFE = re.compile(r'[<>:"/\\|?*\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]')
# File systems allow 255, and a browser adds to the name while it downloads.
_MAX_STEM_BYTES = 200


def attached(file: IO[bytes], name: str, mimetype: str) -> Response:
    stem, _, extension = name.rpartition(".")
    stem = " ".join(_UNSAFE.sub(" ", stem).split()).strip(" .")
    stem = stem.encode()[:_MAX_STEM_BYTES].decode(errors="ignore") or "Fraytable"
    response = send_file(file, mimetype, as_attachment=True, download_name=f"{stem}.{extension}")
    response.headers["Cache-Control"] = "no-store"
    return response
