"""Files for the browser to save."""

import re
from typing import IO

from flask import Response, send_file


def attached(file: IO[bytes], name: str, mimetype: str) -> Response:
    safe = re.sub(r"[^\w .,()'’-]", " ", name).strip(" .")
    response = send_file(file, mimetype, as_attachment=True, download_name=safe)
    response.headers["Cache-Control"] = "no-store"
    return response
