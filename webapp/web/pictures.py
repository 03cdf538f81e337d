"""Uploading a picture to a table, and serving it to those who may see it."""

from contextlib import suppress

from flask import Blueprint, Response, abort, request

from engine.core.errors import NotYours, require
from engine.core.messages import _
from webapp import identity
from webapp.pictures import limits
from webapp.services import services
from webapp.tables import fog, visibility
from webapp.tables.access import MODES, Caller, Participant
from webapp.tables.live_table import LiveTable
from webapp.web import replays

blueprint = Blueprint("pictures", __name__, url_prefix="/t/<table_id>")

MAX_PICTURES, MAX_PICTURE_MB = 1000, 350


@blueprint.post("/<view:mode>/pictures")
def upload(table_id: str, mode: str) -> str:
    """The body is the file itself. The reply is the name by which a command can use it."""
    live, caller = identity.by_cookie(table_id, mode)
    who, stored = live.participant(caller), services().store.pictures
    purpose = request.args.get("for", "")
    if who.watches or not (who.manages or who.viewer.seats or purpose == "handout"):
        raise NotYours(_("Only the GM and those with a seat can upload a picture."))
    check_room(live)
    if not who.manages:
        purpose = "players_page" if purpose == "handout" else "portrait"
    side = limits.SIDES.get(purpose, limits.SIDES["handout"])
    converted = services().upload_worker.convert_picture(request.stream, side, owner=live.id)
    return stored.give(live.id, stored.add(converted))


def check_room(live: LiveTable) -> None:
    count, size = services().store.pictures.usage(live.id)
    require(count < MAX_PICTURES, _("A table holds at most {limit} pictures.", limit=MAX_PICTURES))
    require(size < MAX_PICTURE_MB * 10**6, _("A table holds at most {limit} MB of pictures.", limit=MAX_PICTURE_MB))


@blueprint.get("/pictures/<name>")
def picture(table_id: str, name: str) -> Response:
    """To anyone who may not see it, it does not exist."""
    live, stored = services().registry.load(table_id), services().store.pictures
    participants = _participants(live)
    # Under fog it is refused even as a portrait, a scene's picture or a frame of an earlier fight.
    clear = [who for who in participants if not fog.withholds(live.table, live.game, who.viewer, name)]
    if participants and not clear:
        abort(404)
    in_sight = any(_may_see(live, who, name) for who in clear)
    if not ((in_sight or replays.shows_picture(table_id, name)) and stored.is_at(live.id, name)):
        abort(404)
    cached = name in request.if_none_match
    response = Response(b"" if cached else stored.read(name), 304 if cached else 200, mimetype="image/webp")
    # The browser may keep it, but must ask each time, since a handout can be taken back.
    response.headers.update({"ETag": f'"{name}"', "Cache-Control": "private, no-cache"})
    return response


def _may_see(live: LiveTable, who: Participant, name: str) -> bool:
    """A host sees the pictures of the scenes that they prepare."""
    if visibility.may_see_picture(live.table, live.own_game, who.viewer, name):
        return True
    return who.manages and any(scene.picture == name for scene in live.table.scenes.listed)


def _participants(live: LiveTable) -> list[Participant]:
    if "Authorization" in request.headers:
        return [live.participant(identity.by_header(live.id)[1])]
    found, roles = [], services().store.access.roles(identity.person(), live.id)
    for mode in MODES:
        with suppress(NotYours):
            found.append(live.participant(Caller(identity.person(), roles, mode)))
    return found
