"""The difference between two states, as plain data. History is kept as these, not replayed by the rules."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from itertools import takewhile
from operator import is_
from typing import Any

import msgspec
from msgspec.structs import astuple

Path = tuple[str | int, ...]
# Sets the value at a path.
Setting = tuple[Path, Any]
# In the list at a path: from this index, takes out this many items, and puts these in.
Splice = tuple[Path, int, int, Sequence[Any]]
Patch = list[Setting | Splice]

# A list of at most this many bytes is stored whole when its length changes.
_SMALL_LIST_BYTES = 2000
# With more changed places than this, the items of a list have probably shifted.
_FEW_CHANGES = 4


def difference(old: object, new: object) -> Patch:
    """Both are typed data, or both are in their JSON form."""
    return list(_differences(old, new, ()))


def patched(plain: Any, patch: Patch) -> Any:
    """Applies a patch to a state in its JSON form, in place where it can."""
    for change in patch:
        if len(change) == 4:
            path, start, removed, items = change
            _at(plain, path)[start : start + removed] = items
        elif change[0]:
            path, value = change
            _at(plain, path[:-1])[path[-1]] = value
        else:
            plain = change[1]
    return plain


def compacted(plain: Any, patch: Patch) -> Patch:
    """A patch with the same effect on this state, in which no large value is set whole for a small change."""
    compact: Patch = []
    for change in patch:
        if len(change) == 2 and isinstance(change[1], list) and _holds(plain, change[0]):
            compact += _differences(_at(plain, change[0]), change[1], tuple(change[0]))
        else:
            compact.append(change)
    return compact


def _at(plain: Any, path: Path) -> Any:
    for key in path:
        plain = plain[key]
    return plain


def _holds(plain: Any, path: Path) -> bool:
    try:
        _at(plain, path)
    except LookupError:
        return False
    return True


def _differences(old: Any, new: Any, path: Path) -> Iterator[Setting | Splice]:
    if old is new or old == new:
        return
    if _same_struct(old, new):
        yield from _field_differences(old, new, path)
    elif isinstance(new, tuple | list) and type(old) is type(new):
        yield from _list_differences(old, new, path)
    elif isinstance(new, dict) and isinstance(old, dict) and list(new)[: len(old)] == list(old):
        for key, value in new.items():
            yield from _differences(old[key], value, (*path, key)) if key in old else [((*path, key), value)]
    else:
        yield path, new


def _field_differences(old: Any, new: Any, path: Path) -> Iterator[Setting | Splice]:
    fields = zip(new.__struct_encode_fields__, astuple(old), astuple(new), strict=True)
    changed = [(name, was, now) for name, was, now in fields if was is not now]
    if any(now is msgspec.UNSET for _, _, now in changed):
        # A patch cannot take a field away.
        yield path, new
        return
    for name, was, now in changed:
        yield from _differences(was, now, (*path, name))


def _list_differences(old: Sequence[Any], new: Sequence[Any], path: Path) -> Iterator[Setting | Splice]:
    same_length = len(old) == len(new)
    if same_length and sum(a is not b and a != b for a, b in zip(old, new, strict=True)) <= _FEW_CHANGES:
        yield from _item_differences(old, new, path, 0)
    elif len(msgspec.json.encode(new)) > _SMALL_LIST_BYTES:
        yield from _splices(old, new, path)
    elif same_length:
        yield from _item_differences(old, new, path, 0)
    else:
        yield path, new


def _item_differences(old: Sequence[Any], new: Sequence[Any], path: Path, first: int) -> Iterator[Setting | Splice]:
    for index, pair in enumerate(zip(old, new, strict=True), first):
        yield from _differences(*pair, (*path, index))


def _splices(old: Sequence[Any], new: Sequence[Any], path: Path) -> Iterator[Setting | Splice]:
    """From the end backwards, so that each index still means what it did in the old list."""
    # Most long lists grow at their end, and matching is slow.
    kept = sum(1 for _same in takewhile(bool, map(is_, old, new)))
    old, new = old[kept:], new[kept:]
    runs = SequenceMatcher(None, list(map(_identity, old)), list(map(_identity, new))).get_opcodes()
    for _, start, stop, new_start, new_stop in reversed(runs):
        if stop - start == new_stop - new_start:
            yield from _item_differences(old[start:stop], new[new_start:new_stop], path, kept + start)
        else:
            yield path, kept + start, stop - start, new[new_start:new_stop]


def _identity(item: Any) -> bytes:
    """An item with an id is still itself when its other fields change."""
    item_id = item.get("id") if isinstance(item, dict) else getattr(item, "id", None)
    return msgspec.json.encode(item if item_id is None else item_id)


def _same_struct(old: object, new: object) -> bool:
    # A struct that omits its defaults may lack the field that a path would go through.
    return isinstance(new, msgspec.Struct) and type(old) is type(new) and not new.__struct_config__.omit_defaults
