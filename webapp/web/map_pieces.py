"""Serves the map's picture to those under fog, in pieces that are cut to what they have seen."""

from flask import Blueprint, Response, abort, jsonify, request

from engine.core.game.viewer import Viewer
from engine.core.vision.masks import Array
from webapp import identity
from webapp.pictures import cutter
from webapp.pictures.pieces import pieces_of
from webapp.services import services
from webapp.tables import fog
from webapp.tables.live_table import LiveTable
from webapp.tables.table import Table
from webapp.web import replays

blueprint = Blueprint("map_pieces", __name__)


@blueprint.get("/t/<table_id>/<view:mode>/map/<name>")
def at_table(table_id: str, mode: str, name: str) -> Response:
    live, caller = identity.by_cookie(table_id, mode)
    return _piece(live, live.table, live.participant(caller).viewer, name)


@blueprint.get("/t/<table_id>/replay-<view>/map/<name>")
def in_replay(table_id: str, view: str, name: str) -> Response:
    replay = replays.replay_for(table_id, view)
    table, viewer = replay.moment(request.args.get("seq", replay.last, type=int))
    if viewer is None:
        abort(404)
    return _piece(replay.live, table, viewer, name)


@blueprint.get("/t/<table_id>/map")
def listed(table_id: str) -> Response:
    """For a key: the name of each piece, and where it lies."""
    live, caller = identity.by_header(table_id)
    table = live.table
    cut = fog.picture_cut(table, live.game, live.participant(caller).viewer)
    return jsonify({name: piece.box for name, piece in pieces_of(cut, table.fight.began).items()} if cut else {})


@blueprint.get("/t/<table_id>/map/<name>")
def by_key(table_id: str, name: str) -> Response:
    live, caller = identity.by_header(table_id)
    return _piece(live, live.table, live.participant(caller).viewer, name)


def _piece(live: LiveTable, table: Table, viewer: Viewer, name: str) -> Response:
    """Only the pieces of what this viewer knows now exist."""
    cut, stored = fog.picture_cut(table, live.game, viewer), services().store.pictures
    piece = cut and pieces_of(cut, table.fight.began).get(name)
    if not (cut and piece):
        abort(404)
    picture = fog.whole_picture(table, live.game)
    if not stored.is_at(live.id, picture):
        abort(404)

    def unpack() -> Array:
        return cutter.unpacked(stored.read_most_exact(picture), services().upload_worker, live.id)

    response = Response(services().cutter.piece(picture, name, piece, cut, unpack), mimetype="image/webp")
    # The browser may keep it, but must ask each time, since ground can be covered again.
    response.headers["Cache-Control"] = "private, no-cache"
    response.add_etag()
    response.make_conditional(request)
    return response
