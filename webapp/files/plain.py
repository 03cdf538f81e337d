"""From bytes to text and to JSON."""

import codecs
import re
from typing import Any

import msgspec

from engine.core.errors import Malformed
from webapp.files.limits import MOST_NESTING

_STRING = re.compile(rb'"[^"\\]*+(?:\\.[^"\\]*+)*+"', re.DOTALL)
_LIKELY = re.compile("[àâäçéèêëîïôöùûüñáíóúßœæ’“”«»–—…€°]|(?<![a-z])[ÀÂÄÇÉÈÊÎÔÖÜŒ]")
_NOT_BRACKETS = bytes(set(range(256)) - set(b"[]{}"))


def as_text(raw: bytes) -> str:
    """UTF-8, UTF-16, or else whichever old Western encoding makes French letters of it."""
    if raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return raw.decode("utf-16", errors="replace")
    try:
        return raw.decode("utf-8-sig")
    except UnicodeDecodeError:
        readings = (raw.decode(encoding, errors="replace") for encoding in ("cp1252", "mac_roman", "cp850"))
        return max(readings, key=lambda text: len(_LIKELY.findall(text)))


def decode_json(raw: bytes | str, shape: Any = Any) -> Any:
    # Some Windows tools put a byte order mark first.
    data = raw.encode(errors="replace") if isinstance(raw, str) else raw.removeprefix(codecs.BOM_UTF8)
    try:
        value = msgspec.json.decode(data, type=shape)
    except msgspec.ValidationError:
        raise
    except (msgspec.DecodeError, UnicodeError, RecursionError) as error:
        cause = "it is nested too deeply" if isinstance(error, RecursionError) else error
        raise Malformed(f"That is not readable as JSON: {cause}.") from None
    if _too_deep(data):
        raise Malformed(f"That is not readable as JSON: it is nested too deeply. The limit is {MOST_NESTING} levels.")
    return value


def _too_deep(data: bytes) -> bool:
    """Each pass takes out the innermost pairs of brackets."""
    brackets = _STRING.sub(b"", data).translate(bytes.maketrans(b"{}", b"[]"), _NOT_BRACKETS)
    for _ in range(MOST_NESTING):
        brackets = brackets.replace(b"[]", b"")
    return bool(brackets)
