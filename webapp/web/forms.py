"""From typed data to the fields of a form."""

from dataclasses import dataclass, replace

from msgspec import inspect

from engine.core.captions import Caption, captions
from engine.core.data import Data
from engine.core.messages import Words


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


def suggested_option_fields(suggested: Data) -> list[OptionField]:
    """Each starts at the value that it has in these options."""
    return [replace(field, default=getattr(suggested, field.name)) for field in option_fields(type(suggested))]


def _option_field(field: inspect.Field, caption: Caption) -> OptionField:
    kind = field.type
    while isinstance(kind, inspect.Metadata):
        kind = kind.type
    values = kind.values if isinstance(kind, inspect.LiteralType) else ()
    # msgspec gives them in the order of the alphabet, and a caption in the order of their meaning.
    in_order = dict.fromkeys([*(value for value in caption.values if value in values), *values])
    choices: dict[object, Words] = {value: caption.values.get(value, str(value)) for value in in_order}
    bounds = (kind.ge, kind.le) if isinstance(kind, inspect.IntType) else None
    return OptionField(field.encode_name, caption.title, caption.description, field.default, choices, bounds)
