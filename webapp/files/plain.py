"""From bytes to text and to JSON."""

import codecs
import re
from typing import Any

import chardet
import msgspec

from engine.core.errors import Malformed
from engine.core.messages import Words, _
from webapp.files.limits import MAX_JSON_BYTES, MAX_NESTING

NOT_TEXT = _("That is not text, a workbook, a map or an export. Save it as CSV in UTF-8, or as xlsx.")

_STRING = re.compile(rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"', re.DOTALL)
# A roster has too few accents to tell old encodings apart: any other one here would garble some Windows-1252 files.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252")
# What comes along with text that is copied from a chat message or a terminal: a code fence, and colours.
_WRAPPING = re.compile(r"\A\s*```\w*|```\s*\Z|\x1b\[[0-9;]*m")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


def as_text(raw: bytes) -> str:
    encoding = chardet.detect(raw, include_encodings=_ENCODINGS, max_bytes=MAX_JSON_BYTES)["encoding"]
    if encoding is None:
        raise Malformed(NOT_TEXT)
    return _WRAPPING.sub("", raw.decode(encoding, errors="replace"))


def decode_json(raw: bytes | str, shape: Any = Any) -> Any:
    # Some Windows tools put a byte order mark first.
    data = raw.encode(errors="replace") if isinstance(raw, str) else raw.removeprefix(codecs.BOM_UTF8)
    try:
        value = msgspec.json.decode(data, type=shape)
    except msgspec.ValidationError:
        raise
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        cause = _("it is nested too deeply") if isinstance(error, RecursionError) else _with_line(str(error), data)
        raise Malformed(_("That is not readable as JSON: {cause}.", cause=cause)) from None
    if _too_deep(data):
        raise Malformed(
            _("That is not readable as JSON: it is nested too deeply. The limit is {limit} levels.", limit=MAX_NESTING)
        )
    return value


def _with_line(problem: str, data: bytes) -> Words:
    if not (place := re.search(r"\(byte (\d+)\)", problem)):
        return problem
    line = data.count(b"\n", 0, int(place[1])) + 1
    cause = problem[: place.start()].removeprefix("JSON is malformed: ").strip()
    return _("{cause} on line {line}, at byte {byte}", cause=cause, line=line, byte=place[1])


def _too_deep(data: bytes) -> bool:
    """Each pass takes out the innermost pairs of brackets."""
    brackets = _STRING.sub(b"", data).translate(bytes.maketrans(b"{}", b"[]"), _NOT_BRACKETS)
    for _level in range(MAX_NESTING):
        brackets = brackets.replace(b"[]", b"")
    return bool(brackets)
