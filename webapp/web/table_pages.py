"""A table's views, and what their pages ask for."""

import secrets
from contextlib import suppress
from itertools import islice
from typing import Any

import msgspec
from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue

from engine.core.contract import Sighting
from engine.core.data import Command
from engine.core.errors import Late, Refusal, require
from engine.core.offers import Offer, why_not
from engine.core.reading import read
from engine.core.words import folded
from webapp.live.drawing import Canvas
from webapp.live.regions import layout, regions
from webapp.storage.store import as_json
from webapp.tables import handouts
from webapp.tables.room import LOG_PAGE, Room
from webapp.web import forms, identity
from webapp.web.api import LogPage
from webapp.web.services import services

blueprint = Blueprint("table", __name__, url_prefix="/t/<table_id>/<view:mode>")

_MOST_PLACES = 13
_ENTRIES_A_SEARCH = 300


@blueprint.get("")
def page(table_id: str, mode: str) -> str:
    room, caller = identity.by_cookie(table_id, mode)
    gallery, artist = services().galleries.get(table_id), services().artist
    with room.lock:
        who = room.standpoint(caller)
        present = {who, *(gallery.present() if gallery else ())}
        entries = room.log(who.viewer)
        return render_template(
            "handout_view.html" if who.mode == "handouts" else "table.html",
            room=room,
            who=who,
            view=mode,
            layout=layout(room, who),
            preparing=room.rules.status(room.view(who.viewer)).preparing,
            teaching=room.table.scenario == next(iter(room.rules.samples)),
            region=Canvas(artist, regions(room, who, present)).region,
            log=artist.entries(room.rules.id, entries),
            older=len(entries) == LOG_PAGE,
        )


@blueprint.post("/commands")
def command(table_id: str, mode: str) -> ResponseReturnValue:
    """The push redraws the page, so there is nothing to send back."""
    room, caller = identity.by_cookie(table_id, mode)
    command_id = request.form.get("id") or secrets.token_hex()
    room.submit(caller, command_id, room.read(forms.command_from(request.form), from_text=True))
    return "", 204


@blueprint.post("/compose")
def compose(table_id: str, mode: str) -> str:
    """The form for one offer, with the choices made so far and their forecast."""
    room, view = _game_in_view(table_id, mode)
    offer = room.rules.offer(view, request.form.get("offer", ""))
    if offer is None:
        raise Late("That move is no longer open.")
    command, forecast = _chosen(room, offer), None
    with suppress(Refusal):
        forecast = room.rules.forecast(view, command)
    return render_template(
        "parts/composer.html",
        offer=offer,
        names=room.rules.pieces(view),
        base=forms.unticked(offer),
        chosen=msgspec.to_builtins(command),
        forecast=forecast,
        overlay=room.rules.overlay(view, offer.piece, command),
        problem=why_not(room.rules.check, view, command),
    )


@blueprint.get("/overlay")
def overlay(table_id: str, mode: str) -> Response:
    room, view = _game_in_view(table_id, mode)
    return Response(as_json(room.rules.overlay(view, request.args.get("piece", ""), None)), mimetype="application/json")


@blueprint.get("/point")
def point(table_id: str, mode: str) -> Response:
    (room, view), places = _game_in_view(table_id, mode), request.args.getlist("at")
    require(len(places) <= _MOST_PLACES, f"A path has at most {_MOST_PLACES - 1} waypoints.")
    return Response(as_json(room.rules.point(view, request.args.get("piece", ""), places)), mimetype="application/json")


@blueprint.get("/whereabouts")
def whereabouts(table_id: str, mode: str) -> str:
    room, view = _game_in_view(table_id, mode)
    groups: dict[str, list[Sighting]] = {}
    for seen in room.rules.whereabouts(view):
        groups.setdefault(seen.group, []).append(seen)
    return render_template("parts/whereabouts.html", groups=groups)


@blueprint.get("/shortcuts")
def shortcuts(table_id: str, mode: str) -> str:
    room, caller = identity.by_cookie(table_id, mode)
    return render_template("parts/shortcuts.html", rules=room.rules, gm=room.standpoint(caller).viewer.gm)


@blueprint.get("/sheet")
def sheet(table_id: str, mode: str) -> str:
    room, caller = identity.by_cookie(table_id, mode)
    with room.lock:
        viewer = room.standpoint(caller).viewer
        table, view = room.table, room.view(viewer)
    in_sight = handouts.pieces_in_sight(table, room.rules, viewer)
    pieces = [piece for piece in room.rules.pieces(view) if piece in in_sight or not table.curtained(viewer)]
    own = [piece for piece in pieces if in_sight.get(piece) in viewer.seats]
    piece = next(
        (piece for piece in (request.args.get("piece", ""), *viewer.seats, *own, *pieces) if piece in pieces), ""
    )
    return render_template(
        "parts/sheet_panel.html",
        sheet=services().artist.draw(room.rules.sheet(view, piece)) if piece else "",
        piece=piece if piece in in_sight and viewer.controls(in_sight[piece]) else "",
        pictured=piece in table.portraits,
    )


@blueprint.get("/log")
def log(table_id: str, mode: str) -> str:
    room, caller = identity.by_cookie(table_id, mode)
    before = read(request.args.to_dict(), LogPage, "The query", from_text=True).before
    return services().artist.entries(room.rules.id, room.log(room.standpoint(caller).viewer, before))


@blueprint.get("/search")
def search(table_id: str, mode: str) -> str:
    """A stretch of the log at a time, so that a long one cannot hold the server up. It says where to go on from."""
    room, caller = identity.by_cookie(table_id, mode)
    artist, words = services().artist, folded(request.args.get("q", "")).split()
    before = read(request.args.to_dict(), LogPage, "The query", from_text=True).before
    stretch = list(islice(room.entries(room.standpoint(caller).viewer, before), _ENTRIES_A_SEARCH))
    texts = ((entry, folded(f"{entry.author} {artist.plain_text(room.rules.id, entry)}")) for entry in stretch)
    found = [entry for entry, text in texts if all(word in text for word in words)]
    further = stretch[-1].seq if len(stretch) == _ENTRIES_A_SEARCH else 0
    return as_json({"html": str(artist.entries(room.rules.id, found)), "before": further})


def _game_in_view(table_id: str, mode: str) -> tuple[Room, Any]:
    room, caller = identity.by_cookie(table_id, mode)
    # Otherwise a step could come between the check and the view, while this request is paused.
    with room.lock:
        viewer = room.standpoint(caller).viewer
        if room.table.curtained(viewer):
            raise Late("No game is being played just now.")
        return room, room.view(viewer)


def _chosen(room: Room, offer: Offer) -> Command:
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
    return room.read(values, from_text=True)
