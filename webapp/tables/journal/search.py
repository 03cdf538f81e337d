"""Finding pages: by their words, and by what they link to. It reads only the reader's own pages, as they see them."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple
from weakref import WeakKeyDictionary

from engine.core.language import in_language, sample_text
from engine.core.words import folded
from webapp.tables.documents import Documents
from webapp.tables.journal import gm_parts, links, versions
from webapp.tables.journal.readers import VisiblePages, name_key
from webapp.tables.parts.journal import Page

# One request reads this many, and says where the next goes on.
PAGES_AT_ONCE = 100
_MAX_WORDS = 8
_MAX_CHARACTERS_KEPT = 20_000
_SNIPPET_BEFORE, _SNIPPET_AFTER = 40, 110
_NOT_ASCII = re.compile(r"[^\x00-\x7f]+")
_MARKUP = re.compile(rf"^(?:{gm_parts.OPENING}|{gm_parts.CLOSING}|#+ |[>=<]+|- )|\*\*|`", re.MULTILINE)


class Snippet(NamedTuple):
    before: str = ""
    match: str = ""
    after: str = ""


class Hit(NamedTuple):
    page: Page
    snippet: Snippet


class _Links(NamedTuple):
    version: int
    # The names in a page's links, by the key of their last part.
    names: dict[str, set[str]]


class _FoldedCharacters(dict[int, str]):
    """A table for `str.translate`, which is filled as it is used."""

    def __missing__(self, code: int) -> str:
        letters = folded(chr(code))
        if len(self) < _MAX_CHARACTERS_KEPT:
            self[code] = letters
        return letters


_FOLDED_CHARACTERS = _FoldedCharacters()
# For each table, by a page's id and whether it is as the GM reads it.
_known_links: WeakKeyDictionary[Documents, dict[tuple[int, bool], _Links]] = WeakKeyDictionary()


def by_title(visible: VisiblePages, query: str) -> list[Page]:
    """Newest first."""
    words = name_key(query).split()[:_MAX_WORDS]
    titles = ((page, name_key(sample_text(page.title))) for page in reversed(visible.by_id.values()))
    return [page for page, title in titles if all(word in title for word in words)]


def search(documents: Documents, visible: VisiblePages, query: str, start: int) -> tuple[list[Hit], int]:
    """The hits among some pages from `start`, and where to go on, or 0. Those whose title matches come first."""
    words = folded(query).split()[:_MAX_WORDS]
    titled = {page.id: page for page in by_title(visible, query)}
    in_order = [*titled.values(), *(page for page in reversed(visible.by_id.values()) if page.id not in titled)]
    pages, hits = in_order[start : start + PAGES_AT_ONCE], []
    current = versions.all_current(documents, pages, visible.reader)
    for page in pages:
        text = _MARKUP.sub("", links.as_read(current[page.id].text, visible, by_gm=not page.edited_by_players))
        folded_text, title = _folded(text), folded(sample_text(page.title))
        if all(word in folded_text or word in title for word in words):
            hits.append(Hit(page, _snippet(text, [word for word in words if word in folded_text])))
    return hits, start + PAGES_AT_ONCE if start + PAGES_AT_ONCE < len(in_order) else 0


def linking_to(documents: Documents, visible: VisiblePages, target: Page) -> Iterator[Page]:
    known = _links_of_all(documents, visible)
    keys = {_last_part(title) for title in (target.title, *(former for former, _until in target.former_titles))}
    for page in visible.by_id.values():
        names = known[page.id, visible.reader.gm].names
        likely = (name for key in keys for name in names.get(key, ()))
        if page is not target and any(
            visible.named(name, by_gm=not page.edited_by_players) is target for name in likely
        ):
            yield page


@in_language()
def _links_of_all(documents: Documents, visible: VisiblePages) -> dict[tuple[int, bool], _Links]:
    """Only the pages that have changed since the last time are read. A sample's links are kept in English."""
    known, reader = _known_links.setdefault(documents, {}), visible.reader

    def is_unread(page: Page) -> bool:
        links_then = known.get((page.id, reader.gm))
        return links_then is None or links_then.version != reader.version(page)

    unread = filter(is_unread, visible.by_id.values())
    while pages := list(islice(unread, PAGES_AT_ONCE)):
        current = versions.all_current(documents, pages, reader)
        for page in pages:
            names: dict[str, set[str]] = {}
            for name in links.names_in(current[page.id].text):
                names.setdefault(_last_part(name), set()).add(name)
            known[page.id, reader.gm] = _Links(reader.version(page), names)
    return known


def _last_part(name: str) -> str:
    return name_key(name).rpartition("/")[2].strip()


def _folded(text: str) -> str:
    """`folded`, but quick where most of the text is ASCII."""
    return _NOT_ASCII.sub(lambda run: run[0].translate(_FOLDED_CHARACTERS), text).lower()


def _snippet(text: str, words: Sequence[str]) -> Snippet:
    """Around the first of the words, or else the start of the text."""
    if not words:
        return Snippet(after=_cut(text.lstrip(), _SNIPPET_BEFORE + _SNIPPET_AFTER))
    found = _folded(text).index(words[0])
    start, stop = _unfolded_place(text, found), _unfolded_place(text, found + len(words[0]))
    before = _cut(text[:start][::-1], _SNIPPET_BEFORE)[::-1]
    return Snippet(before, text[start:stop], _cut(text[stop:], _SNIPPET_AFTER))


def _unfolded_place(text: str, folded_place: int) -> int:
    """Folding drops accents, and makes two letters of some."""
    shift = 0
    for run in _NOT_ASCII.finditer(text):
        for place, character in enumerate(run[0], run.start()):
            length = len(_FOLDED_CHARACTERS[ord(character)])
            if place + shift + length > folded_place:
                return min(place, folded_place - shift)
            shift += length - 1
    return folded_place - shift


def _cut(text: str, length: int) -> str:
    """At the end of a word, if there is one near."""
    if len(text) <= length:
        return text
    space = text.rfind(" ", length // 2, length)
    return text[: length if space < 0 else space] + "…"
