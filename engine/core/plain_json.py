"""Decodes large JSON a piece at a time, since a server cannot pause a request in the middle of one call."""

from typing import Any

import msgspec

# A few milliseconds' work.
_PIECE_BYTES = 200_000
_ITEMS = msgspec.json.Decoder(list[msgspec.Raw])
_FIELDS = msgspec.json.Decoder(dict[str, msgspec.Raw])


def decoded(text: str | bytes) -> Any:
    return _decoded(msgspec.Raw(text))


def copied(content: object) -> Any:
    """As plain data that shares nothing with it."""
    return decoded(msgspec.json.encode(content))


def _decoded(text: msgspec.Raw) -> Any:
    opening = bytes(memoryview(text)[:1]) if len(text) > _PIECE_BYTES else b""
    if opening == b"[":
        return [_decoded(item) for item in _ITEMS.decode(text)]
    if opening == b"{":
        return {name: _decoded(value) for name, value in _FIELDS.decode(text).items()}
    return msgspec.json.decode(text)
