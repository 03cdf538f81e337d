"""From the fields of an HTML form to plain data."""

from collections.abc import Iterable
from typing import Any
from urllib.parse import parse_qsl

# A form's names and values, in order. A name may come more than once.
Pairs = Iterable[tuple[str, str]]
_ENVELOPE = ("command", "id", "offer", "csrf_token")


def decoded(body: str) -> list[tuple[str, str]]:
    """For a form that came by socket, encoded as it would be in a request."""
    return parse_qsl(body.encode(errors="replace").decode(), keep_blank_values=True)


def first(pairs: Pairs, name: str) -> str:
    return next((value for each, value in pairs if each == name), "")


def fields(pairs: Pairs) -> dict[str, Any]:
    """A name that ends in [] is a list. Of any other, the last value counts."""
    found: dict[str, Any] = {}
    lists: dict[str, list[str]] = {}
    for name, value in pairs:
        if name.endswith("[]"):
            lists.setdefault(name.removesuffix("[]"), []).append(value)
        elif name not in _ENVELOPE:
            found[name] = value
    return found | lists
