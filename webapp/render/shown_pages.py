"""The journal outside the campaign panel: the page that the GM is showing, and those on a player's own page."""

from engine.core.game.ui import Region
from engine.core.game.viewer import Viewer
from engine.core.remembering import remembered
from webapp.render import prose
from webapp.tables.documents import Documents
from webapp.tables.journal.readers import VisiblePages, pages_for
from webapp.tables.live_table import LiveTable
from webapp.tables.parts.journal import Page
from webapp.tables.table import Table

PAGES_AT_ONCE = 20


def page_on_screen(table: Table, viewer: Viewer) -> Page | None:
    if table.journal.showing is None or viewer.gm:
        return None
    return pages_for(table, viewer).by_id.get(table.journal.showing[0])


def shown(live: LiveTable, viewer: Viewer) -> Region:
    page, showing = page_on_screen(live.table, viewer), live.table.journal.showing
    if page is None or showing is None:
        return Region("table/journal/shown.html", None)
    return _shown(live.documents, pages_for(live.table, viewer), page, showing[1])


def in_full(live: LiveTable, viewer: Viewer, start: int = 0, page_id: int = 0) -> Region:
    """Some of the viewer's pages, the latest that they were given first. A `page_id` picks the stretch that has it."""
    return _in_full(live.documents, pages_for(live.table, viewer), start, page_id)


@remembered
def _shown(documents: Documents, visible: VisiblePages, page: Page, since: int) -> Region:
    return Region("table/journal/shown.html", {"since": since, **prose.page_content(documents, visible, page)})


@remembered
def _in_full(documents: Documents, visible: VisiblePages, start: int, page_id: int) -> Region:
    pages = sorted(visible.by_id.values(), key=lambda page: -max(page.id, visible.reader.has_since(page)))
    if page_id in visible.by_id:
        start = pages.index(visible.by_id[page_id]) // PAGES_AT_ONCE * PAGES_AT_ONCE
    stop = start + PAGES_AT_ONCE
    value = {
        "pages": [prose.page_content(documents, visible, page) for page in pages[start:stop]],
        "newer": max(0, start - PAGES_AT_ONCE) if start else None,
        "older": stop if stop < len(pages) else None,
    }
    return Region("table/journal/in_full.html", value)
