"""The difference between two states, as plain data. History is kept as these, not replayed by the rules."""

from collections.abc import Iterator
from typing import Any

import msgspec

Path = tuple[str | int, ...]
Patch = list[tuple[Path, Any]]


def difference(old: object, new: object) -> Patch:
    return list(_differences(old, new, ()))


def patched(plain: Any, patch: Patch) -> Any:
    """Applies a patch to a state in its JSON form, in place where it can."""
    for path, value in patch:
        if not path:
            plain = value
            continue
        holder = plain
        for key in path[:-1]:
            holder = holder[key]
        holder[path[-1]] = value
    return plain


def _differences(old: Any, new: Any, path: Path) -> Iterator[tuple[Path, Any]]:
    if old is new:
        return
    if _same_struct(old, new):
        for field in new.__struct_fields__:
            yield from _differences(getattr(old, field), getattr(new, field), (*path, field))
    elif isinstance(new, tuple) and isinstance(old, tuple) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from _differences(*pair, (*path, index))
    elif old != new:
        yield path, new


def _same_struct(old: object, new: object) -> bool:
    # A struct that omits its defaults may lack the field that a path would go through.
    return isinstance(new, msgspec.Struct) and type(old) is type(new) and not new.__struct_config__.omit_defaults
