"""The journal's section: a folder's list, beside a page, its editor or its versions.

Each value names the fields that it shows. A whole `Page` also changes with what is hidden, which would cause a push.
"""

import re
from collections import Counter
from collections.abc import Iterable, Mapping
from itertools import islice
from typing import NamedTuple

from engine.core.game.ui import Region
from engine.core.remembering import remembered
from webapp.render import prose
from webapp.tables.access import Participant
from webapp.tables.documents import Documents
from webapp.tables.journal import search, versions
from webapp.tables.journal.readers import SEAT, VisiblePages, holders, name_key, pages_for
from webapp.tables.live_table import LiveTable
from webapp.tables.parts.journal import EVERYONE, Page
from webapp.tables.parts.people import People

ROWS_AT_ONCE = 50
_MAX_FOLDERS_OFFERED = 200
_MAX_BACKLINKS = 50
_NUMBER = re.compile("[0-9]+")


class _Context(NamedTuple):
    """All that the section is drawn from."""

    documents: Documents
    visible: VisiblePages
    people: People
    # The page that is open on its readers' screens. Only the GM is told.
    showing: int
    # It is not a GM who is only looking as a player.
    acts: bool


def content(live: LiveTable, who: Participant, asked: Mapping[str, str]) -> Region:
    table = live.table
    showing = table.journal.showing[0] if table.journal.showing and who.viewer.gm else 0
    context = _Context(live.documents, pages_for(table, who.viewer), table.people, showing, not who.watches)
    return _section(context, tuple(asked.items()))


@remembered
def _section(context: _Context, query: tuple[tuple[str, str], ...]) -> Region:
    asked, visible = dict(query), context.visible
    page = _wanted(visible, asked.get("edit") or asked.get("page", ""))
    if "edit" in asked and context.acts:
        return _editor(context, page, asked)
    folder = page.folder if page else asked.get("folder", "")
    start = _number(asked.get("from", ""))
    listing = _deleted(visible, start or 0) if "deleted" in asked else _listing(context, folder, page, start)
    value = {"list": listing, "page": _opened(context, page, asked) if "page" in asked else None, "acts": context.acts}
    return Region("table/journal/section.html", value)


def _wanted(visible: VisiblePages, wanted: str) -> Page | None:
    if wanted == "latest":
        # The editor asks for this once it has saved a new page, whose id it does not know.
        return next((page for page in reversed(visible.by_id.values()) if page.author == visible.reader.person), None)
    return visible.by_id.get(_number(wanted) or 0) or visible.deleted.get(_number(wanted) or 0)


def _number(typed: str) -> int | None:
    try:
        return int(typed)
    except ValueError:
        return None


def _listing(context: _Context, folder: str, opened: Page | None, start: int | None) -> Region:
    """The folders within this one, then its pages. Without a `start`, it is the stretch that has the opened page."""
    visible, prefix = context.visible, f"{folder}/" if folder else ""
    within = [page for page in visible.by_id.values() if f"{page.folder}/".startswith(prefix)]
    counts = Counter(page.folder.removeprefix(prefix).partition("/")[0] for page in within if page.folder != folder)
    folders = sorted(counts, key=_in_natural_order)
    pages = sorted((page for page in within if page.folder == folder), key=lambda page: _in_natural_order(page.title))
    if start is None:
        place = len(folders) + pages.index(opened) if opened and not opened.deleted else 0
        start = place - place % ROWS_AT_ONCE
    stretch = _stretch(len(folders) + len(pages), start)
    first_page, last_page = (max(0, place - len(folders)) for place in (stretch.start, stretch.stop))
    value = {
        "folder": folder,
        "folders": [(name, counts[name]) for name in folders[stretch.start : stretch.stop]],
        "pages": [(page.id, page.title, _standing(context, page)) for page in pages[first_page:last_page]],
        "opened": opened.id if opened else 0,
        "stretch": stretch,
        "renames": bool(folder) and context.acts and any(map(visible.reader.keeps, within)),
        "deleted": len(visible.deleted) if context.acts else 0,
        "gm": visible.reader.gm,
    }
    return Region("table/journal/folder.html", value)


class _Stretch(NamedTuple):
    start: int
    stop: int
    total: int
    # Where the stretch before it starts.
    earlier: int


def _stretch(total: int, start: int) -> _Stretch:
    start = start if 0 <= start < total else 0
    return _Stretch(start, min(total, start + ROWS_AT_ONCE), total, max(0, start - ROWS_AT_ONCE))


def _in_natural_order(name: str) -> str:
    """So that “Session 2” comes before “Session 10”."""
    return _NUMBER.sub(lambda number: number[0].zfill(9), name_key(name))


def _standing(context: _Context, page: Page) -> str:
    """Who else has a page is known only to whoever keeps it."""
    if not context.visible.reader.keeps(page):
        return ""
    readers = _readers(context.people, page)
    if readers:
        return EVERYONE if EVERYONE in readers else "some"
    return "unshared" if context.people.member(page.author) else "nobody"


def _readers(people: People, page: Page) -> list[str]:
    return [to for to in holders(people, page) if to != page.author]


def _deleted(visible: VisiblePages, start: int) -> Region:
    pages = [(page.id, page.title) for page in reversed(visible.deleted.values())]
    stretch = _stretch(len(pages), start)
    return Region("table/journal/deleted.html", {"pages": pages[stretch.start : stretch.stop], "stretch": stretch})


def _opened(context: _Context, page: Page | None, asked: Mapping[str, str]) -> Region:
    documents, visible, reader = context.documents, context.visible, context.visible.reader
    if page is None:
        return Region("table/journal/missing.html", None)
    edits = context.acts and reader.edits(page)
    if "version" in asked and edits:
        return _versions(context, page, _number(asked["version"]))
    author = context.people.member(page.author)
    linking = list(islice(search.linking_to(documents, visible, page), _MAX_BACKLINKS + 1))
    value = {
        **prose.page_content(documents, visible, page),
        "folder": page.folder,
        "deleted": page.deleted,
        "author": author.name if author and page.author != reader.person else "",
        "left": bool(page.author) and author is None and not page.author.startswith(SEAT),
        "edits": edits,
        "other_titles": page.other_titles if edits else (),
        "other_pictures": page.other_pictures if edits else (),
        "linked_from": [(other.id, other.title) for other in linking[:_MAX_BACKLINKS]],
        "more_links": len(linking) > _MAX_BACKLINKS,
        "controls": _controls(context, page) if context.acts and reader.keeps(page) else None,
    }
    return Region("table/journal/page.html", value)


def _controls(context: _Context, page: Page) -> dict[str, object]:
    people, readers = context.people, _readers(context.people, page)
    return {
        "people": [(member.id, member.name) for member in people.members if member.id != page.author],
        "readers": readers,
        "editors": page.editors,
        "gm": context.visible.reader.gm,
        "has_gm": not people.host,
        "showing": context.showing == page.id and bool(readers),
        "folders": _folders(context.visible.by_id.values()),
    }


def _folders(pages: Iterable[Page]) -> list[str]:
    return sorted({page.folder for page in pages if page.folder})[:_MAX_FOLDERS_OFFERED]


def _versions(context: _Context, page: Page, number: int | None) -> Region:
    visible = context.visible
    found = list(versions.history(context.documents, page, visible.reader))
    shown = next((version for version in found if version.number == number), found[min(1, len(found) - 1)])
    value = {
        "id": page.id,
        "versions": [(version.number, version.saved_by) for version in found],
        "number": shown.number,
        "title": shown.title,
        "picture": shown.picture if visible.reader.gm or shown.picture in visible.pictures else "",
        "html": prose.formatted(shown.text, visible, not page.edited_by_players),
        "from_gm": not visible.reader.gm and not found[-1].player,
    }
    return Region("table/journal/versions.html", value)


def _editor(context: _Context, page: Page | None, asked: Mapping[str, str]) -> Region:
    """It has no source if the page is gone, or no longer theirs to edit. Their script still has what they typed."""
    visible = context.visible
    source: dict[str, object] | None = None
    if asked["edit"] == "new":
        source = {"page": 0, "version": 0, "title": "", "text": "", "picture": "", "folder": asked.get("folder", "")}
    elif page and visible.reader.edits(page):
        now = versions.current(context.documents, page, visible.reader)
        text = versions.source(now, page, visible)
        source = {"page": page.id, "version": now.number, "title": now.title, "text": text, "picture": now.picture}
    value = {
        "key": asked["edit"],
        "source": source,
        "folders": _folders(visible.by_id.values()),
        "gm": visible.reader.gm,
        "has_gm": not context.people.host,
    }
    return Region("table/journal/editor.html", value)
