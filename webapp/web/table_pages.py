"""A table's views, and what their pages ask for."""

from itertools import islice
from typing import Annotated, Any

import msgspec
from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from engine.core.content.emblems import emblems_suiting
from engine.core.data import MAX_NAME_LENGTH
from engine.core.errors import require
from engine.core.game.ui import Region, Sighting
from engine.core.messages import Words, _, worded
from engine.core.reading import read
from engine.core.words import folded
from webapp import identity, posted
from webapp.i18n import languages
from webapp.render import gm_screen, panes, shown_pages
from webapp.render.drawn_pages import DrawnPage
from webapp.render.panes import PaneName
from webapp.render.regions import layout, regions
from webapp.render.renderer import PageRenderer
from webapp.services import services
from webapp.storage.store import as_json
from webapp.tables import whispers
from webapp.tables.access import Participant
from webapp.tables.live_table import LOG_PAGE, LiveTable
from webapp.web import commands
from webapp.web.api import LogPage

blueprint = Blueprint("table", __name__, url_prefix="/t/<table_id>/<view:mode>")

_MAX_PLACES = 13
_ENTRIES_A_SEARCH = 300


class _OlderPages(msgspec.Struct):
    start: Annotated[int, msgspec.Meta(ge=0)] = 0
    page: int = 0


class _Since(msgspec.Struct):
    after: int = 0


@blueprint.get("")
def page(table_id: str, mode: str) -> str:
    live, caller = identity.by_cookie(table_id, mode)
    renderer = services().renderer
    with live.lock:
        who = live.participant(caller)
        present = {who, *(live.listener.present() if live.listener else ())}
        entries, parts = live.page_log(who.viewer), regions(live, who, present)
        live = live.as_shown_to(who)
        parts = {name: part for name, part in parts.items() if name not in gm_screen.SENT_WHEN_OPENED}
        return render_template(
            "table/own_page.html" if who.mode == "handouts" else "table/page.html",
            live=live,
            who=who,
            view=mode,
            layout=layout(live, who),
            preparing=live.game.rules.status(live.view(who.viewer)).preparing,
            game_tabs=() if live.table.hides_game_from(who.viewer) else live.game.ui.tabs(live.view(who.viewer)),
            teaching=live.table.fight.scenario == next(iter(live.game.rules.samples)),
            region=PageRenderer(renderer, parts).region,
            drawn=services().drawn_pages.keep(DrawnPage(live.id, who, live.seq, languages.current_code(), parts)),
            older_pages=_older_pages(live, who),
            log=renderer.entries(live.own_game.id, entries),
            older=len(entries) == LOG_PAGE,
        )


@blueprint.post("/commands")
def command(table_id: str, mode: str) -> ResponseReturnValue:
    """For what a page cannot send by its socket. The push redraws the page, so there is nothing to send back."""
    live, caller = identity.by_cookie(table_id, mode)
    commands.submit(live, caller, *posted.command_from(live, caller, list(request.form.items(multi=True))))
    return "", 204


@blueprint.post("/compose")
def compose(table_id: str, mode: str) -> Response:
    return _pane("compose", table_id, mode)


@blueprint.route("/overlay", methods=["GET", "POST"])
def overlay(table_id: str, mode: str) -> Response:
    return _pane("overlay", table_id, mode)


@blueprint.route("/sheet", methods=["GET", "POST"])
def sheet(table_id: str, mode: str) -> Response:
    return _pane("sheet", table_id, mode)


@blueprint.route("/campaign", methods=["GET", "POST"])
def campaign(table_id: str, mode: str) -> Response:
    return _pane("campaign", table_id, mode)


@blueprint.route("/tab", methods=["GET", "POST"])
def tab(table_id: str, mode: str) -> Response:
    return _pane("tab", table_id, mode)


@blueprint.route("/menu", methods=["GET", "POST"])
def menu(table_id: str, mode: str) -> Response:
    return _pane("menu", table_id, mode)


@blueprint.post("/news/read")
def mark_news_read(table_id: str, mode: str) -> ResponseReturnValue:
    live, caller = identity.by_cookie(table_id, mode)
    with live.lock:
        live.news.mark_read(live.participant(caller), live.seq)
        if live.listener:
            live.listener.redraw()
    return "", 204


@blueprint.get("/point")
def point(table_id: str, mode: str) -> Response:
    (live, view), places = _game_in_view(table_id, mode), request.args.getlist("at")
    require(len(places) <= _MAX_PLACES, _("A path has at most {limit} waypoints.", limit=_MAX_PLACES - 1))
    return _json(live.game.ui.point(view, request.args.get("piece", ""), places))


@blueprint.get("/board-text")
def board_text(table_id: str, mode: str) -> str:
    live, view = _game_in_view(table_id, mode)
    groups: dict[Words, list[Sighting]] = {}
    for seen in live.game.ui.board_text(view):
        groups.setdefault(seen.group, []).append(seen)
    return render_template("table/help/board_text.html", groups=groups)


@blueprint.get("/emblem")
def emblem(table_id: str, mode: str) -> Response:
    """The emblem that suits a name best, or "" if none does."""
    identity.by_cookie(table_id, mode)
    suited = emblems_suiting(request.args.get("name", "")[:MAX_NAME_LENGTH])
    return _json(suited[0] if suited else "")


@blueprint.get("/shortcuts")
def shortcuts(table_id: str, mode: str) -> str:
    live, caller = identity.by_cookie(table_id, mode)
    who = live.participant(caller)
    return render_template("table/help/shortcuts.html", game=live.as_shown_to(who).game, gm=who.viewer.gm)


@blueprint.get("/log")
def log(table_id: str, mode: str) -> str:
    live, caller = identity.by_cookie(table_id, mode)
    before = read(request.args.to_dict(), LogPage, _("The query"), from_text=True).before
    return services().renderer.entries(live.own_game.id, live.page_log(live.participant(caller).viewer, before))


@blueprint.get("/whispers")
def whispers_received(table_id: str, mode: str) -> str:
    """The steps since `after` in which someone whispered to this person."""
    live, caller = identity.by_cookie(table_id, mode)
    after = read(request.args.to_dict(), _Since, _("The query"), from_text=True).after
    return as_json(whispers.received_since(live, live.participant(caller).viewer, after))


@blueprint.get("/search")
def search(table_id: str, mode: str) -> str:
    """A stretch of the log at a time, so that a long one cannot hold the server up. It says where to go on from."""
    live, caller = identity.by_cookie(table_id, mode)
    renderer, words = services().renderer, folded(request.args.get("q", "")).split()
    before = read(request.args.to_dict(), LogPage, _("The query"), from_text=True).before
    stretch = list(islice(live.entries(live.participant(caller).viewer, before), _ENTRIES_A_SEARCH))
    texts = ((entry, folded(f"{entry.author} {renderer.plain_text(live.own_game.id, entry)}")) for entry in stretch)
    found = [entry for entry, text in texts if all(word in text for word in words)]
    further = stretch[-1].seq if len(stretch) == _ENTRIES_A_SEARCH else 0
    return as_json({"html": str(renderer.entries(live.own_game.id, found)), "before": further})


def _older_pages(live: LiveTable, who: Participant) -> Region | None:
    """A player's own page keeps their latest pages up to date. Its address can ask for others."""
    if who.mode != "handouts" or not request.args:
        return None
    wanted = read(request.args.to_dict(), _OlderPages, _("The query"), from_text=True)
    return shown_pages.in_full(live, who.viewer, wanted.start, wanted.page)


def _pane(name: PaneName, table_id: str, mode: str) -> Response:
    """For a page whose socket is not connected."""
    live, caller = identity.by_cookie(table_id, mode)
    form = list((request.form or request.args).items(multi=True))
    with live.lock:
        content = panes.content(name, live, live.participant(caller), form)
    mimetype = "application/json" if isinstance(content, str) else "text/html"
    return Response(panes.drawn(services().renderer, content), mimetype=mimetype)


def _json(value: object) -> Response:
    return Response(as_json(worded(value)), mimetype="application/json")


def _game_in_view(table_id: str, mode: str) -> tuple[LiveTable, Any]:
    live, caller = identity.by_cookie(table_id, mode)
    # Otherwise a step could come between the check and the view, while this request is paused.
    with live.lock:
        return live, panes.game_in_view(live, live.participant(caller).viewer)
