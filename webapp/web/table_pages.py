"""A table's views, and what their pages ask for."""

import secrets
from contextlib import suppress
from itertools import islice
from typing import Any

import msgspec
from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from engine.core.data import Command
from engine.core.errors import Late, Refusal, require
from engine.core.game.offers import Offer, why_not
from engine.core.game.ui import Sighting
from engine.core.messages import Words, _, worded
from engine.core.reading import read
from engine.core.words import folded
from webapp import identity
from webapp.render.regions import layout, regions
from webapp.render.renderer import PageRenderer
from webapp.services import services
from webapp.storage.store import as_json
from webapp.tables import visibility
from webapp.tables.live_table import LOG_PAGE, LiveTable
from webapp.web import commands, forms
from webapp.web.api import LogPage

blueprint = Blueprint("table", __name__, url_prefix="/t/<table_id>/<view:mode>")

_MAX_PLACES = 13
_ENTRIES_A_SEARCH = 300


@blueprint.get("")
def page(table_id: str, mode: str) -> str:
    live, caller = identity.by_cookie(table_id, mode)
    renderer = services().renderer
    with live.lock:
        who = live.participant(caller)
        present = {who, *(live.listener.present() if live.listener else ())}
        entries = live.log(who.viewer)
        return render_template(
            "table/own_page.html" if who.mode == "handouts" else "table/page.html",
            live=live,
            who=who,
            view=mode,
            layout=layout(live, who),
            preparing=live.game.rules.status(live.view(who.viewer)).preparing,
            teaching=live.table.fight.scenario == next(iter(live.game.rules.samples)),
            region=PageRenderer(renderer, regions(live, who, present)).region,
            log=renderer.entries(live.game.id, entries),
            older=len(entries) == LOG_PAGE,
        )


@blueprint.post("/commands")
def command(table_id: str, mode: str) -> ResponseReturnValue:
    """The push redraws the page, so there is nothing to send back."""
    live, caller = identity.by_cookie(table_id, mode)
    command_id = request.form.get("id") or secrets.token_hex()
    commands.submit(live, caller, command_id, live.read(forms.command_from(request.form), from_text=True))
    return "", 204


@blueprint.post("/compose")
def compose(table_id: str, mode: str) -> str:
    """The form for one offer, with the choices made so far and their forecast."""
    live, view = _game_in_view(table_id, mode)
    offer = live.game.rules.offer(view, request.form.get("offer", ""))
    if offer is None:
        raise Late(_("That move is no longer open."))
    command, forecast = _chosen(live, offer), None
    with suppress(Refusal):
        forecast = live.game.rules.forecast(view, command)
    return render_template(
        "table/dock/composer.html",
        offer=offer,
        names=live.game.rules.pieces(view),
        base=forms.unticked(offer),
        chosen=msgspec.to_builtins(command),
        forecast=forecast,
        overlay=live.game.ui.overlay(view, offer.piece, command),
        problem=why_not(live.game.rules.check, view, command),
    )


@blueprint.get("/overlay")
def overlay(table_id: str, mode: str) -> Response:
    live, view = _game_in_view(table_id, mode)
    return _json(live.game.ui.overlay(view, request.args.get("piece", ""), None))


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


@blueprint.get("/shortcuts")
def shortcuts(table_id: str, mode: str) -> str:
    live, caller = identity.by_cookie(table_id, mode)
    return render_template("table/help/shortcuts.html", game=live.game, gm=live.participant(caller).viewer.gm)


@blueprint.get("/sheet")
def sheet(table_id: str, mode: str) -> str:
    live, caller = identity.by_cookie(table_id, mode)
    with live.lock:
        viewer = live.participant(caller).viewer
        table, view = live.table, live.view(viewer)
    in_sight = visibility.pieces_in_sight(table, live.game, viewer)
    pieces = [piece for piece in live.game.rules.pieces(view) if piece in in_sight or not table.hides_game_from(viewer)]
    own = [piece for piece in pieces if in_sight.get(piece) in viewer.seats]
    by_preference = (request.args.get("piece", ""), *viewer.seats, *own, *pieces)
    piece = next((piece for piece in by_preference if piece in pieces), "")
    return render_template(
        "table/panels/sheet.html",
        sheet=services().renderer.draw(live.game.ui.sheet(view, piece)) if piece else "",
        piece=piece if piece in in_sight and viewer.controls(in_sight[piece]) else "",
        pictured=piece in table.journal.portraits,
    )


@blueprint.get("/log")
def log(table_id: str, mode: str) -> str:
    live, caller = identity.by_cookie(table_id, mode)
    before = read(request.args.to_dict(), LogPage, _("The query"), from_text=True).before
    return services().renderer.entries(live.game.id, live.log(live.participant(caller).viewer, before))


@blueprint.get("/search")
def search(table_id: str, mode: str) -> str:
    """A stretch of the log at a time, so that a long one cannot hold the server up. It says where to go on from."""
    live, caller = identity.by_cookie(table_id, mode)
    renderer, words = services().renderer, folded(request.args.get("q", "")).split()
    before = read(request.args.to_dict(), LogPage, _("The query"), from_text=True).before
    stretch = list(islice(live.entries(live.participant(caller).viewer, before), _ENTRIES_A_SEARCH))
    texts = ((entry, folded(f"{entry.author} {renderer.plain_text(live.game.id, entry)}")) for entry in stretch)
    found = [entry for entry, text in texts if all(word in text for word in words)]
    further = stretch[-1].seq if len(stretch) == _ENTRIES_A_SEARCH else 0
    return as_json({"html": str(renderer.entries(live.game.id, found)), "before": further})


def _json(value: object) -> Response:
    return Response(as_json(worded(value)), mimetype="application/json")


def _game_in_view(table_id: str, mode: str) -> tuple[LiveTable, Any]:
    live, caller = identity.by_cookie(table_id, mode)
    # Otherwise a step could come between the check and the view, while this request is paused.
    with live.lock:
        viewer = live.participant(caller).viewer
        if live.table.hides_game_from(viewer):
            raise Late(_("No game is being played just now."))
        return live, live.view(viewer)


def _chosen(live: LiveTable, offer: Offer) -> Command:
    """The ready-made command when the form is first opened, and after that whatever the player has picked."""
    if "command" not in request.form:
        return offer.command
    sent, values = forms.fields(request.form), forms.unticked(offer)
    # A field that the form did not have until now, or should have no longer, keeps its ready-made value.
    for param in offer.params:
        if param.name in sent and param.applies(values):
            picked, taken = sent[param.name], values.get(param.apart_from)
            if isinstance(picked, list):
                values[param.name] = [one for one in picked if one != taken]
            elif picked != taken:
                values[param.name] = picked
    return live.read(values, from_text=True)
