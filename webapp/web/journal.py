"""What the journal's scripts ask for. None of it holds the table's lock, or is done again at a push."""

from typing import Annotated

import msgspec
from flask import Blueprint, Response, jsonify, render_template, request

from engine.core.errors import NotYours
from engine.core.messages import _
from engine.core.reading import read
from webapp import identity
from webapp.render import prose
from webapp.tables.access import DISPLAY_ONLY_WATCHES
from webapp.tables.journal import search
from webapp.tables.journal.editing import MAX_MERGED_LENGTH
from webapp.tables.journal.readers import VisiblePages, pages_for
from webapp.tables.live_table import LiveTable

blueprint = Blueprint("journal", __name__, url_prefix="/t/<table_id>/<view:mode>")

_MAX_TITLES = 12


class _Search(msgspec.Struct):
    q: Annotated[str, msgspec.Meta(max_length=200)] = ""
    start: Annotated[int, msgspec.Meta(ge=0)] = 0


@blueprint.post("/preview")
def preview(table_id: str, mode: str) -> str:
    visible = _pages(table_id, mode)[1]
    return prose.preview(request.form.get("text", "")[:MAX_MERGED_LENGTH], visible)


@blueprint.get("/journal/search")
def search_pages(table_id: str, mode: str) -> Response:
    """A stretch of the pages at a time. It says where to go on from."""
    (live, visible), wanted = _pages(table_id, mode), _query()
    hits, further = search.search(live.documents, visible, wanted.q, wanted.start)
    return jsonify(html=render_template("table/journal/hits.html", hits=hits), start=further)


@blueprint.get("/journal/titles")
def titles(table_id: str, mode: str) -> Response:
    """The pages that a link could be to, each with what to write in it."""
    visible = _pages(table_id, mode)[1]
    found = search.by_title(visible, _query().q)[:_MAX_TITLES]
    return jsonify([{"title": page.title, "folder": page.folder, "name": visible.name_for(page)} for page in found])


@blueprint.get("/journal/ids")
def ids(table_id: str, mode: str) -> Response:
    """For the log, which drops the lines of pages that were taken back. A display has a log too."""
    live, caller = identity.by_cookie(table_id, mode)
    return jsonify(list(pages_for(live.table, live.participant(caller).viewer).by_id))


def _query() -> _Search:
    return read(request.args.to_dict(), _Search, _("The query"), from_text=True)


def _pages(table_id: str, mode: str) -> tuple[LiveTable, VisiblePages]:
    live, caller = identity.by_cookie(table_id, mode)
    who = live.participant(caller)
    if who.mode == "display":
        raise NotYours(DISPLAY_ONLY_WATCHES)
    return live, pages_for(live.table, who.viewer)
