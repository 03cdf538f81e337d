"""Pages as the API gives them."""

from itertools import islice

import msgspec
from cachetools import LRUCache

from webapp.tables.documents import Documents
from webapp.tables.journal import versions
from webapp.tables.journal.readers import VisiblePages
from webapp.tables.journal.versions import Version
from webapp.tables.parts.journal import Page

_PAGES_AT_ONCE = 100
_BYTES_KEPT = 30_000_000
# A program asks for its table again and again, and the pages seldom change in between.
_recent: LRUCache[VisiblePages, bytes] = LRUCache(_BYTES_KEPT, getsizeof=lambda json: max(len(json), _BYTES_KEPT // 64))


def all_pages(documents: Documents, visible: VisiblePages) -> msgspec.Raw:
    if not visible.by_id:
        return msgspec.Raw(b"[]")
    json = _recent.get(visible)
    if json is None:
        rest, items = iter(visible.by_id.values()), []
        while pages := list(islice(rest, _PAGES_AT_ONCE)):
            current = versions.all_current(documents, pages, visible.reader)
            items += [msgspec.json.encode(_handout(page, current[page.id], visible)) for page in pages]
        json = b"[" + b",".join(items) + b"]"
        if len(json) <= _BYTES_KEPT:
            _recent[visible] = json
    return msgspec.Raw(json)


def one_page(documents: Documents, visible: VisiblePages, page: Page) -> dict[str, object]:
    now = versions.current(documents, page, visible.reader)
    more = {"folder": page.folder, "version": now.number, "editable": visible.reader.edits(page)}
    return {**_handout(page, now, visible), "text": versions.source(now, page, visible), **more}


def _handout(page: Page, now: Version, visible: VisiblePages) -> dict[str, object]:
    text = versions.source(now, page, visible) if now.number else page.text
    return {"id": page.id, "title": page.title, "text": text, "picture": page.picture}
