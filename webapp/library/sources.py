"""Things to start from: any part of anything in a library, or in the samples."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import msgspec

from engine.core import plain_json
from engine.core.content.drafts import Draft, Node, Raw
from engine.core.content.forms import Form
from engine.core.content.schema import ROSTER, SCENARIO
from engine.core.contract import Game
from engine.core.data import MAX_NAME_LENGTH
from engine.core.errors import Late
from engine.core.language import Language, current_language
from engine.core.messages import Words, _, joined, written
from engine.core.patches import Path
from engine.core.words import folded
from webapp.library.library import Library

MAX_SHOWN = 60
_STOCK = "stock:"
# After a reference to a roster, this means all of its entries.
_EVERYONE = "*"


@dataclass(frozen=True)
class Source:
    reference: str
    name: Words
    summary: Words
    emblem: str
    # What it is part of.
    within: str
    own: bool


def parsed(dotted: str) -> Path:
    return tuple(int(part) if part.isascii() and part.isdigit() else part for part in dotted[:200].split(".") if part)


def dotted(path: Path) -> str:
    return ".".join(map(str, path))


def sources(library: Library, game: Game, form: Form, search: str = "", *, several: bool = False) -> list[Source]:
    """One more than are shown, if there are that many. With `several`, whole rosters are among them."""
    words = folded(search).split()
    found: list[Source] = []
    seen: set[bytes] = set()

    def matches(text: str) -> bool:
        return all(word in folded(text) for word in words)

    for key, draft, own in _drafts(library, game):
        within = draft.root.name if own or draft.kind == SCENARIO else ""
        if several and own and draft.kind == ROSTER and _alike(_entry_form(game), form):
            name = _("Everyone in {roster}", roster=within)
            if matches(str(name)):
                found.append(Source(f"{key}/{_EVERYONE}", name, draft.root.summary, "", "", own))
        # A ready-made thing is offered only as what it is, and not to the rest of its family.
        if key.startswith(_STOCK) and form.family and draft.kind != form.id:
            continue
        for node in draft.nodes():
            if len(found) > MAX_SHOWN:
                return found
            if not (_alike(node.form, form) and matches(f"{node.name} {within} {node.raw.get('role', '')}")):
                continue
            likeness = plain_json.encoded({**detached(draft, [node], form)[0], "id": ""})
            if likeness not in seen:
                seen.add(likeness)
                found.append(_source(key, node, within, own))
    return found


def _source(key: str, node: Node, within: str, own: bool) -> Source:
    unfinished = own and Draft(node.forms, node.form.id, node.raw).problems()
    summary = joined(" ", (_("Unfinished.") if unfinished else "", node.summary))
    emblem = str(node.raw.get("emblem", ""))
    return Source(
        f"{key}/{dotted(node.path)}",
        node.name and written(node.name),
        summary,
        emblem,
        within if node.path else "",
        own,
    )


def fetch(library: Library, game: Game, form: Form, reference: str) -> list[Raw]:
    """Copies of what a reference names, in this form. With no reference, a blank."""
    forms = game.content.forms
    if not reference:
        return [Draft.of(forms, form.id, form.blank).raw]
    key, _slash, path = reference.partition("/")
    draft = _samples(game).get(key) or library.open(key)[1]
    if path == _EVERYONE and draft.kind == ROSTER:
        nodes = draft.root.children(draft.root.form.slots[game.content.entries])
    else:
        nodes = [node for node in draft.trail(parsed(path))[-1:] if node.path == parsed(path)]
    if nodes and form.wraps and not _alike(nodes[0].form, form):
        inner = forms[form.slots[form.wraps].field.form]
        return [fetch(library, game, form, "")[0] | {form.wraps: raw} for raw in fetch(library, game, inner, reference)]
    if draft.forms is not forms or not nodes or not _alike(nodes[0].form, form):
        raise Late(_("That is no longer there to copy."))
    return detached(draft, nodes, form)


def copy_of(library: Library, game: Game, form: Form, reference: str) -> list[Raw]:
    """Like `fetch`, for a library. A sample becomes the user's own text, in their language."""
    copies = fetch(library, game, form, reference)
    if reference.partition("/")[0] not in _samples(game):
        return copies
    language = current_language().whole
    return [worded(Draft(game.content.forms, form.id, raw), language).raw for raw in copies]


def worded(draft: Draft, language: Language) -> Draft:
    """A copy, with the samples' names and texts in this language."""
    if not language.samples:
        return draft
    copy = Draft.of(draft.forms, draft.kind, draft.raw)

    def translated(value: object, most: int | None) -> object:
        if isinstance(value, list):
            return [translated(each, MAX_NAME_LENGTH) for each in value]
        return language.sample(value)[: most and max(most, len(value))] if isinstance(value, str) else value

    for node in copy.nodes():
        for name, slot in node.form.slots.items():
            field = slot.field
            # An emblem's id may be spelt like a weapon's name.
            if not (field.form or field.words or field.among or field.drawn or field.known or name == "emblem"):
                node.raw[name] = translated(node.raw[name], getattr(slot.kind, "max_length", None))
    return copy


def detached(draft: Draft, nodes: list[Node], form: Form) -> list[Raw]:
    """Copies that leave behind their places in a scenario, and refer to nothing but each other."""
    unlisted = form.defaults.keys() - form.slots.keys()
    kept = ({name: value for name, value in node.raw.items() if name not in unlisted} for node in nodes)
    copies = [Draft.of(draft.forms, form.id, raw) for raw in kept]
    for node in (node for copy in copies if form.id != SCENARIO for node in copy.nodes()):
        for field in node.form.fields:
            if field.placed:
                node.raw[field.name] = msgspec.json.decode(node.form.defaults[field.name])
            elif field.among:
                node.change_references(field, _foreign)
        if "id" in node.raw:
            node.raw["id"] = _foreign(node.raw["id"])
    return [copy.raw for copy in copies]


def _foreign(old: object) -> str:
    """An id that nothing where it is going can have. `Draft.reidentify` then gives it a real one."""
    return f"~{old}"


def _alike(a: Form, b: Form) -> bool:
    return (a.family or a.wraps or a.id) == (b.family or b.wraps or b.id) and a.shape is b.shape


def _entry_form(game: Game) -> Form:
    forms = game.content.forms
    entry = forms[forms[ROSTER].slots[game.content.entries].field.form]
    return forms[entry.slots[entry.wraps].field.form] if entry.wraps else entry


def _drafts(library: Library, game: Game) -> Iterator[tuple[str, Draft, bool]]:
    for item in library.items(game.id):
        yield item.id, library.open(item.id)[1], True
    for key, draft in _worded_samples(game, current_language().whole).items():
        yield key, draft, False


@cache
def _worded_samples(game: Game, language: Language) -> dict[str, Draft]:
    return {key: worded(draft, language) for key, draft in _samples(game).items()}


@cache
def _samples(game: Game) -> dict[str, Draft]:
    stock = {f"{_STOCK}{n}": thing for n, thing in enumerate(game.content.stock())}
    scenarios = {f"sample:{sample.id}": (SCENARIO, sample) for sample in game.rules.samples.values()}
    return {key: Draft.of(game.content.forms, *thing) for key, thing in (stock | scenarios).items()}
