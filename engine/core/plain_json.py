"""Large JSON, handled a piece at a time, since a server cannot pause a request in the middle of one call."""

from collections.abc import Iterator
from typing import Any

import msgspec

# A few milliseconds' work.
_PIECE_BYTES = 200_000
_ITEMS = msgspec.json.Decoder(list[msgspec.Raw])
_FIELDS = msgspec.json.Decoder(dict[str, msgspec.Raw])


def decoded(text: str | bytes) -> Any:
    return _decoded(msgspec.Raw(text)) if len(text) > _PIECE_BYTES else msgspec.json.decode(text)


def encoded(content: object) -> bytes:
    return b"".join(_pieces(content))


def copied(content: Any) -> Any:
    """As plain data that shares nothing with it."""
    if isinstance(content, dict):
        return {name: copied(value) for name, value in content.items()}
    if _is_rows(content):
        return [decoded(msgspec.json.encode(row)) for row in content]
    return decoded(msgspec.json.encode(content))


def _is_rows(content: object) -> bool:
    return isinstance(content, list) and bool(content) and isinstance(content[0], dict)


def _pieces(content: Any) -> Iterator[bytes]:
    if isinstance(content, dict) and content:
        for n, (name, value) in enumerate(content.items()):
            yield b"%s%s:" % (b"," if n else b"{", msgspec.json.encode(name))
            yield from _pieces(value)
        yield b"}"
    elif _is_rows(content):
        for n, row in enumerate(content):
            yield (b"," if n else b"[") + msgspec.json.encode(row)
        yield b"]"
    else:
        yield msgspec.json.encode(content)


def _decoded(text: msgspec.Raw) -> Any:
    opening = bytes(memoryview(text)[:1]) if len(text) > _PIECE_BYTES else b""
    if opening == b"[":
        return [_decoded(item) for item in _ITEMS.decode(text)]
    if opening == b"{":
        return {name: _decoded(value) for name, value in _FIELDS.decode(text).items()}
    return msgspec.json.decode(text)
