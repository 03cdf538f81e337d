"""Turns untrusted plain data into typed data, or into a sentence about what is wrong with it."""

import json
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from importlib.resources import files
from typing import Any, TypeVar

import msgspec

from engine.core.captions import captions
from engine.core.data import Command
from engine.core.errors import Malformed
from engine.core.messages import Words, _, sentences
from engine.core.mismatches import Mismatch
from engine.core.sample_texts import note_sample_texts

T = TypeVar("T")
# Three digits after the comma could be thousands.
_WITH_A_DECIMAL_COMMA = re.compile(r"-?[0-9]+,[0-9]{1,2}")


def read(raw: object, shape: type[T], what: Words, *, from_text: bool = False) -> T:
    """`from_text` is for forms and query strings, where numbers arrive as text."""
    try:
        return msgspec.convert(raw, shape, strict=not from_text)
    except UnicodeEncodeError:
        # JSON from a socket can hold half of a character.
        raise Malformed(_("That holds a character that cannot be stored.")) from None
    except msgspec.ValidationError as error:
        raise Malformed(_("{what} cannot be used: {why}.", what=what, why=Mismatch.of(error).with_field())) from None


def read_form(values: Any, shape: type[T]) -> T:
    """What a person filled in on a page. A refusal says what to change."""
    try:
        return msgspec.convert(values, shape, strict=False)
    except msgspec.ValidationError as error:
        mismatch = Mismatch.of(error)
        typed = values.get(mismatch.field) if isinstance(values, dict) else None
        if isinstance(typed, str) and _WITH_A_DECIMAL_COMMA.fullmatch(typed):
            with suppress(Malformed):
                return read_form(values | {mismatch.field: typed.replace(",", ".")}, shape)
        raise Malformed(_advice(mismatch, values, shape)) from None


def why_unfit(raw: object, shape: Any) -> Words:
    """A sentence to put beside a field, or nothing if its value will do."""
    try:
        msgspec.convert(raw, shape)
    except msgspec.ValidationError as error:
        return sentences(Mismatch.of(error).problem)
    return ""


def read_command(raw: Any, shapes: Iterable[type[Command]], *, from_text: bool = False) -> Command:
    if not isinstance(raw, dict) or not isinstance(raw.get("type"), str):
        raise Malformed(_("A command must be an object with a “type”."))
    for shape in shapes:
        if shape.__struct_config__.tag == raw["type"]:
            return read_form(raw, shape) if from_text else read(raw, shape, _("That command"))
    raise Malformed(_("There is no command of the type “{typed}” at this table.", typed=raw["type"][:40]))


def bundled(package: str | None, name: str) -> Any:
    """One of the JSON files that a game ships in its `data` folder."""
    # Python's own decoder is used for what people edit by hand, since its errors give the line.
    data = json.loads((files(str(package)) / f"{name}.json").read_bytes())
    note_sample_texts(data)
    return data


def _advice(mismatch: Mismatch, values: Mapping[str, Any], shape: type) -> Words:
    field = mismatch.field
    # A problem deeper within a field is not in anything that was typed.
    was_typed = not field or field in values
    advice = mismatch.advice(str(values.get(field, "")), _title(shape, field))
    if advice and was_typed:
        return advice
    return _("The page sent something that cannot be used: {why}. Reload it, and try again.", why=mismatch.with_field())


def _title(shape: type, name: str) -> Words:
    """The label of a field in a form that is drawn from its type."""
    caption = captions(shape).get(name) if issubclass(shape, msgspec.Struct) else None
    return caption.title if caption and caption.title != name else ""
