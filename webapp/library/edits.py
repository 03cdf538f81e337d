"""One change to a draft. A wrong value is kept as it was typed, and shown with its problem."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, inspect

from engine.core import plain_json
from engine.core.content.drafts import Draft, Node, Raw
from engine.core.content.forms import Form, Slot
from engine.core.content.schema import MAP, SCENARIO, ContentSchema
from engine.core.data import MAX_NAME_LENGTH, Data
from engine.core.errors import Late, Refusal, require
from engine.core.language import sample_text
from engine.core.messages import _
from engine.core.patches import Path
from engine.core.words import folded, numbered
from webapp.library.sources import dotted, parsed

_LEVELS_ABOVE_ROWS = 2
_GONE = _("That is no longer there. It may have been changed on another device.")


class Edit(Data, frozen=True):
    do: Literal["type", "put", "add", "copy", "remove", "raise"]
    # The label's, as the page last knew it.
    layout: int
    at: str = ""
    text: Annotated[str, Meta(max_length=20_000)] = ""
    # For `put`: values by their dotted paths.
    values: dict[str, Any] = {}  # noqa: RUF012 - msgspec copies an empty default
    # For `add`: what to copy, or nothing for a blank.
    source: str = ""
    # For `put`: the map has changed its size.
    resized: bool = False


def apply(old: Draft, edit: Edit, schema: ContentSchema, fetch: Callable[[Form, str], list[Raw]]) -> tuple[Draft, Path]:
    """The new draft, and the path of anything that was added."""
    draft = Draft(old.forms, old.kind, plain_json.copied(old.raw))
    path, added, keeps_shape = parsed(edit.at), Path(), False
    if edit.do == "put":
        for at, value in edit.values.items():
            _put(draft.raw, parsed(at), value)
    elif edit.do == "type":
        slot = locate(draft, path)[1]
        _put(draft.raw, path, _typed(slot, edit.text, whole_list=isinstance(path[-1], str)))
        keeps_shape = slot.single
    elif edit.do == "add":
        added = _add(draft, path, fetch(held_form(draft, path), edit.source))
    else:
        _rearrange(draft, path, edit.do)
    if not keeps_shape:
        draft = Draft.around(draft.forms, draft.kind, draft.raw)
    if draft.kind == SCENARIO and edit.do == "add" and held_form(draft, path).id == MAP:
        schema.keep_to_floor(draft.raw)
    if draft.kind == SCENARIO and (edit.resized or edit.do in ("add", "copy")):
        schema.mend(draft.raw)
    draft.reidentify()
    return draft, added


def locate(draft: Draft, path: Path) -> tuple[Node, Slot]:
    """The field that a path leads to, or to an entry of."""
    field = path[:-1] if path and isinstance(path[-1], int) else path
    holder = draft.trail(field[:-1])[-1]
    if not field or holder.path != field[:-1] or field[-1] not in holder.form.slots:
        raise Late(_GONE)
    return holder, holder.form.slots[str(field[-1])]


def held_form(draft: Draft, path: Path) -> Form:
    if not (form := locate(draft, path)[1].field.form):
        raise Late(_GONE)
    return draft.forms[form]


def undoing(new: Any, old: Any, path: Path = ()) -> Iterator[tuple[str, Any]]:
    """The values to put, to get the old draft back."""
    # The first levels are gone through without asking, since comparing all of a large draft is one long call.
    if len(path) >= _LEVELS_ABOVE_ROWS and _same(new, old):
        return
    if isinstance(new, dict) and isinstance(old, dict) and new.keys() == old.keys():
        for key in new:
            yield from undoing(new[key], old[key], (*path, key))
    elif isinstance(new, list) and isinstance(old, list) and len(new) == len(old):
        for n, pair in enumerate(zip(new, old, strict=True)):
            yield from undoing(*pair, (*path, n))
    elif not _same(new, old):
        yield dotted(path), old


def _same(new: Any, old: Any) -> bool:
    return type(new) is type(old) and new == old


def moves_things(old: Draft, new: Draft, edit: Edit) -> bool:
    if edit.do == "put":
        return [node.path for node in old.nodes()] != [node.path for node in new.nodes()]
    return edit.do != "type"


def _put(raw: Any, path: Path, value: Any) -> None:
    try:
        for key in path[:-1]:
            raw = raw[key]
        raw[path[-1]]
        raw[path[-1]] = value
    except (LookupError, TypeError):
        raise Late(_GONE) from None


def _typed(slot: Slot, text: str, whole_list: bool) -> object:
    if isinstance(slot.kind, inspect.StrType):
        return _as_known(slot, text.strip())
    if slot.many and whole_list:
        return [_as_known(slot, name) for part in re.split("[,;，、\n]", text) if (name := part.strip())]
    written = unicodedata.normalize("NFKC", text).strip().replace("−", "-")
    if not written:
        return None if slot.optional else ""
    # Three digits after the mark could be thousands.
    if re.fullmatch(r"[+-]?[0-9]{1,9}([.,][0-9]{0,2})?", written):
        number = float(written.replace(",", "."))
        return int(number) if number.is_integer() else number
    return text


def _as_known(slot: Slot, typed: str) -> str:
    translations = {folded(sample_text(known)): known for known in slot.field.known if sample_text(known) != known}
    return translations.get(folded(typed), typed)


def _add(draft: Draft, path: Path, things: list[Raw]) -> Path:
    (holder, slot), form = locate(draft, path), held_form(draft, path)
    if slot.many and isinstance(path[-1], str):
        return _insert(holder, slot, form, len(holder.raw[path[-1]]), things)
    require(len(things) == 1, _("Only one can go there."))
    # What is replaced leaves its place, and whatever refers to it, to the newcomer.
    if (old := draft.trail(path)[-1]).path == path:
        things[0] |= {name: old.raw[name] for name in old.raw if name == "id" or _placed(form, name)}
    _put(draft.raw, path, things[0])
    if form.id == MAP:
        _unplace(draft, draft.root)
    return path


def _insert(holder: Node, slot: Slot, form: Form, at: int, things: list[Raw]) -> Path:
    held, most = holder.raw[slot.field.name], slot.lengths[1]
    if most and len(held) + len(things) > most:
        raise Refusal(_("{label}: there can be at most {limit}.", label=slot.field.label, limit=f"{most:,}"))
    names = {str(thing.get("name")) for thing in held}
    for thing in things if form.piece else ():
        if (name := str(thing["name"])) in names:
            thing["name"] = numbered(re.sub(r" \d+$", "", name)[: MAX_NAME_LENGTH - 5], names, " ", first=2)
        names.add(str(thing["name"]))
    held[at:at] = things
    return (*holder.path, slot.field.name, at) if len(things) == 1 else ()


def _rearrange(draft: Draft, path: Path, how: str) -> None:
    (holder, slot), node = locate(draft, path), draft.trail(path)[-1]
    if node.path != path:
        raise Late(_GONE)
    held, n = holder.raw[slot.field.name], path[-1]
    if isinstance(n, str):
        require(
            how == "remove" and slot.optional, _("{label} can only be changed or replaced.", label=slot.field.label)
        )
        holder.raw[n] = None
    elif how == "remove":
        least = slot.lengths[0]
        require(len(held) > least, _("{label}: there must be at least {least}.", label=slot.field.label, least=least))
        del held[n]
    elif how == "raise":
        held.insert(max(0, n - 1), held.pop(n))
    else:
        copy = Draft.of(draft.forms, node.form.id, node.raw)
        _unplace(copy, copy.root)
        _insert(holder, slot, node.form, len(held) if slot.field.keeps_places else n + 1, [copy.raw])


def _placed(form: Form, name: str) -> bool:
    return name in form.slots and form.slots[name].field.placed


def _unplace(draft: Draft, within: Node) -> None:
    for node in draft.nodes(within):
        for field in (field for field in node.form.fields if field.placed and field.drawn):
            node.raw[field.name] = msgspec.json.decode(node.form.defaults[field.name])
