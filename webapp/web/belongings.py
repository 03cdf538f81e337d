"""Pictures, private notes, and a handout's preview."""

from contextlib import suppress

from flask import Blueprint, Response, abort, jsonify, request

from engine.core.errors import NotYours, require
from webapp import identity
from webapp.pictures import limits
from webapp.render import markdown
from webapp.services import services
from webapp.tables import handouts
from webapp.tables.access import GM_ROLE, MODES, Caller, Participant, digest
from webapp.tables.commands import HANDOUT_LIMIT
from webapp.tables.live_table import LiveTable
from webapp.web import replays

blueprint = Blueprint("belongings", __name__, url_prefix="/t/<table_id>")

MAX_PICTURES, MAX_PICTURE_MB = 1000, 350
NOTES_LIMIT = 20_000


@blueprint.post("/<view:mode>/pictures")
def upload(table_id: str, mode: str) -> str:
    """The body is the file itself. The reply is the name by which a command can use it."""
    live, caller = identity.by_cookie(table_id, mode)
    viewer, stored = live.participant(caller).viewer, services().store.pictures
    if viewer.borrowed or not (viewer.gm or viewer.seats):
        raise NotYours("Only the GM and those with a seat can upload a picture.")
    count, size = stored.usage(live.id)
    require(count < MAX_PICTURES, f"A table holds at most {MAX_PICTURES} pictures.")
    require(size < MAX_PICTURE_MB * 10**6, f"A table holds at most {MAX_PICTURE_MB} MB of pictures.")
    side = limits.SIDES["handout" if viewer.gm and request.args.get("for") != "portrait" else "portrait"]
    converted = services().upload_worker.develop(request.stream, side, owner=live.id)
    return stored.give(live.id, stored.add(converted))


@blueprint.get("/pictures/<name>")
def picture(table_id: str, name: str) -> Response:
    """To anyone who may not see it, it does not exist."""
    live, stored = services().registry.load(table_id), services().store.pictures
    viewers = [who.viewer for who in _standpoints(live)]
    in_sight = any(handouts.may_see(live.table, live.game, viewer, name) for viewer in viewers)
    if not ((in_sight or replays.shows_picture(table_id, name)) and stored.is_at(live.id, name)):
        abort(404)
    cached = name in request.if_none_match
    response = Response(b"" if cached else stored.read(name), 304 if cached else 200, mimetype="image/webp")
    # The browser may keep it, but must ask each time, since a handout can be taken back.
    response.headers.update({"ETag": f'"{name}"', "Cache-Control": "private, no-cache"})
    return response


@blueprint.post("/<view:mode>/preview")
def preview(table_id: str, mode: str) -> str:
    live, caller = identity.by_cookie(table_id, mode)
    if not live.participant(caller).viewer.gm:
        raise NotYours("Only the GM writes handouts.")
    return markdown.preview(request.form.get("text", "")[:HANDOUT_LIMIT])


@blueprint.route("/<view:mode>/notes", methods=["GET", "POST"])
def notes(table_id: str, mode: str) -> Response:
    """A save quotes the version that it was made from. If another device has saved since, both texts are kept."""
    live, caller = identity.by_cookie(table_id, mode)
    who, stored = live.participant(caller), services().store.notes
    if who.viewer.borrowed or who.mode == "display":
        raise NotYours("Private notes are their writer’s alone.")
    owner = who.viewer.person or GM_ROLE
    with live.lock:
        text = stored.read(live.id, owner)
        if request.method == "POST":
            typed = request.form.get("text", "").replace("\r\n", "\n").replace("\0", "")
            require(
                len(typed) <= NOTES_LIMIT, f"Notes hold at most {NOTES_LIMIT:,} characters, so these are not saved."
            )
            elsewhere = [] if request.form.get("version") == digest(text) else text.splitlines()
            text = "\n".join([typed, *(line for line in elsewhere if line not in typed.splitlines())])
            stored.save(live.id, owner, text)
    return jsonify(text=text, version=digest(text))


def _standpoints(live: LiveTable) -> list[Participant]:
    if "Authorization" in request.headers:
        return [live.participant(identity.by_header(live.id)[1])]
    found, roles = [], services().store.access.roles(identity.person(), live.id)
    for mode in MODES:
        with suppress(NotYours):
            found.append(live.participant(Caller(identity.person(), roles, mode)))
    return found
