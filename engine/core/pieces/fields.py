"""What the annotations of a piece's or a state's fields declare: captions, bounds and secrets."""

from dataclasses import dataclass
from functools import cache
from typing import Any, get_args

import msgspec

from engine.core.captions import Caption

# For a whole number whose annotation gives no bound.
_MAX_NUMBER = 999


class _Secret:
    pass


SECRET = _Secret()
"""Goes in the annotation of a field that has a default. Until the game is over, only the GM sees a state's secret
field, and only the GM and the piece's own seat see a piece's. In everyone else's view it holds its default."""


@dataclass(frozen=True)
class DeclaredField:
    name: str
    default: object
    caption: Caption | None
    secret: bool
    # The lowest and the highest value of a whole number.
    bounds: tuple[int, int] | None


def declared_fields(holder: msgspec.Struct) -> tuple[DeclaredField, ...]:
    shape: type = type(holder)
    return _of_shape(shape)


@cache
def _of_shape(shape: type[msgspec.Struct]) -> tuple[DeclaredField, ...]:
    return tuple(map(_declared, msgspec.structs.fields(shape)))


def _declared(field: msgspec.structs.FieldInfo) -> DeclaredField:
    kind, *annotations = get_args(field.type) if hasattr(field.type, "__metadata__") else (field.type,)
    secret = SECRET in annotations
    if secret and field.required:
        raise TypeError(f"The secret field {field.name} needs a default.")
    return DeclaredField(
        field.name,
        default=field.default if field.default_factory is msgspec.NODEFAULT else field.default_factory(),
        caption=next((each for each in reversed(annotations) if isinstance(each, Caption)), None),
        secret=secret,
        bounds=_bounds(annotations) if kind is int else None,
    )


def _bounds(annotations: list[Any]) -> tuple[int, int]:
    low, high = -_MAX_NUMBER, _MAX_NUMBER
    for meta in (each for each in annotations if isinstance(each, msgspec.Meta)):
        if meta.ge is not None:
            low = int(meta.ge)
        if meta.gt is not None:
            low = int(meta.gt) + 1
        if meta.le is not None:
            high = int(meta.le)
        if meta.lt is not None:
            high = int(meta.lt) - 1
    return low, high
