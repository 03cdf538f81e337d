"""From HTML forms to plain data, and from typed data to form fields."""

from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import inspect
from werkzeug.datastructures import MultiDict

from engine.core.data import Data
from engine.core.game.offers import Offer
from webapp.files.plain import decode_json

_ENVELOPE = ("command", "id", "offer", "csrf_token")


def command_from(form: MultiDict[str, str]) -> Any:
    """The command in the field `command`, with the form's other fields laid over it."""
    base = decode_json(form.get("command", ""))
    return {**base, **fields(form)} if isinstance(base, dict) else base


def fields(form: MultiDict[str, str]) -> dict[str, Any]:
    """A name that ends in [] is a list."""
    return {
        name.removesuffix("[]"): values if name.endswith("[]") else values[-1]
        for name, values in form.lists()
        if name not in _ENVELOPE
    }


def unticked(offer: Offer) -> dict[str, Any]:
    """An offer's command with no box ticked, since a browser says nothing of the boxes that are not."""
    blanks: dict[str, object] = {
        param.name: [] if param.kind == "many" else False for param in offer.params if param.kind in ("many", "flag")
    }
    return {**msgspec.to_builtins(offer.command), **blanks}


@dataclass(frozen=True)
class OptionField:
    name: str
    title: str
    description: str
    default: object
    choices: tuple[object, ...]
    # Whole numbers only.
    bounds: tuple[int | None, int | None] | None


def option_fields(options: type[Data]) -> list[OptionField]:
    shape = inspect.type_info(options)
    assert isinstance(shape, inspect.StructType)
    return [_option_field(field) for field in shape.fields]


def _option_field(field: inspect.Field) -> OptionField:
    kind, words = field.type, dict[str, str]()
    while isinstance(kind, inspect.Metadata):
        words = (kind.extra_json_schema or {}) | words
        kind = kind.type
    choices = kind.values if isinstance(kind, inspect.LiteralType) else ()
    bounds = (kind.ge, kind.le) if isinstance(kind, inspect.IntType) else None
    title = words.get("title", field.name)
    return OptionField(field.encode_name, title, words.get("description", ""), field.default, choices, bounds)
