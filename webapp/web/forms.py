"""From HTML forms to plain data, and from typed data to form fields."""

from dataclasses import dataclass
from typing import Any

import msgspec
from msgspec import inspect
from werkzeug.datastructures import MultiDict

from engine.core.captions import Caption, captions
from engine.core.data import Data
from engine.core.game.offers import Offer
from engine.core.messages import Words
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
    title: Words
    description: Words
    default: object
    # The label of each value.
    choices: dict[object, Words]
    # Whole numbers only.
    bounds: tuple[int | None, int | None] | None


def option_fields(options: type[Data]) -> list[OptionField]:
    shape = inspect.type_info(options)
    assert isinstance(shape, inspect.StructType)
    words = captions(options)
    return [_option_field(field, words[field.encode_name]) for field in shape.fields]


def _option_field(field: inspect.Field, caption: Caption) -> OptionField:
    kind = field.type
    while isinstance(kind, inspect.Metadata):
        kind = kind.type
    values = kind.values if isinstance(kind, inspect.LiteralType) else ()
    choices: dict[object, Words] = {value: caption.values.get(value, str(value)) for value in values}
    bounds = (kind.ge, kind.le) if isinstance(kind, inspect.IntType) else None
    return OptionField(field.encode_name, caption.title, caption.description, field.default, choices, bounds)
