"""The words that a form shows for a field of a struct, such as a table option or a parameter of an odds question."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import msgspec

from engine.core.messages import Words


@dataclass(frozen=True, eq=False)
class Caption:
    """Goes in a field's annotation: `rounds: Annotated[int, Meta(ge=1), Caption(_("Rounds"))] = 3`."""

    title: Words
    description: Words = ""
    # A label for each value of a `Literal`. A value that has none is shown as it is.
    values: Mapping[Any, Words] = field(default_factory=dict)


def captions(shape: type[msgspec.Struct]) -> dict[str, Caption]:
    """By each field's name in JSON. A field that has no caption is titled with that name."""
    return {each.encode_name: _caption(each) for each in msgspec.structs.fields(shape)}


def _caption(described: msgspec.structs.FieldInfo) -> Caption:
    # The outermost annotation comes last.
    for annotation in reversed(getattr(described.type, "__metadata__", ())):
        if isinstance(annotation, Caption):
            return annotation
    return Caption(described.encode_name)
