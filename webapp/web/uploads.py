"""What routes that take a file share."""

from flask import request

from webapp.files.reading import UNNAMED_FILE


def filename() -> str:
    """The body is the file itself, so its name comes in the query."""
    return "".join(filter(str.isprintable, request.args.get("name", "")))[:200] or str(UNNAMED_FILE)
