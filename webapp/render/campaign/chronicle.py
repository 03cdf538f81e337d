"""The chronicle, newest first, under what is new since the reader's last visit."""

from collections.abc import Mapping

from engine.core.game.ui import Region
from engine.core.remembering import remembered
from webapp.tables import chronicle
from webapp.tables.access import Participant
from webapp.tables.journal import readers
from webapp.tables.live_table import LiveTable
from webapp.tables.parts.chronicle import Played

_ENTRIES_A_PAGE = 50
_PAGES_NAMED = 30


def content(live: LiveTable, who: Participant, asked: Mapping[str, str]) -> Region:
    table, viewer, since = live.table, who.viewer, live.news.unread_since(who)
    # What the GM tried out before anyone else had come is in no player's log, and so not here either.
    private_until = 0 if viewer.gm else live.private_steps().until
    listed = _listed(table.chronicle.played, private_until)
    wanted = asked.get("page", "")
    page = int(wanted[:6]) if wanted.isdecimal() else 0
    shown = listed[page * _ENTRIES_A_PAGE : (page + 1) * _ENTRIES_A_PAGE]
    new = {each.id for each in chronicle.news_since(table, since)} if since else set()
    pages = readers.news_since(table, viewer, since) if since else []
    value = {
        "played": [(each, each.id in new) for each in shown],
        "page": page,
        "has_older": len(listed) > (page + 1) * _ENTRIES_A_PAGE,
        "news": since and {
            "played": sum(each.id in new for each in listed),
            "pages": [(each.page.id, each.page.title, each.is_new) for each in pages[:_PAGES_NAMED]],
            "more_pages": max(0, len(pages) - _PAGES_NAMED),
        },
        "manages": who.manages,
        "view": who.mode if not viewer.borrowed else "",
    }  # fmt: skip
    return Region("table/campaign/chronicle.html", value)


@remembered
def _listed(played: tuple[Played, ...], private_until: int) -> list[Played]:
    return [each for each in reversed(played) if not (each.struck or 0 < each.last <= private_until)]
