"""Private notes, which people write at a table outside its commands."""

from flask import Blueprint, Response, jsonify, request

from engine.core.errors import NotYours, require
from engine.core.messages import _
from webapp import identity
from webapp.services import services
from webapp.tables import private_notes
from webapp.tables.access import digest

blueprint = Blueprint("writing", __name__, url_prefix="/t/<table_id>")

MAX_NOTES_LENGTH = 20_000


@blueprint.route("/<view:mode>/notes", methods=["GET", "POST"])
def notes(table_id: str, mode: str) -> Response:
    """A save quotes the version that it was made from. If another device has saved since, both texts are kept."""
    live, caller = identity.by_cookie(table_id, mode)
    who, stored = live.participant(caller), services().store.notes
    if who.viewer.borrowed or who.mode == "display":
        raise NotYours(_("Private notes are their writer’s alone."))
    with live.lock:
        owner = private_notes.owner(services().store, live.id, caller.id, who.viewer.person)
        text = stored.read(live.id, owner)
        if request.method == "POST":
            typed = request.form.get("text", "").replace("\r\n", "\n").replace("\0", "")
            require(
                len(typed) <= MAX_NOTES_LENGTH,
                _("Notes hold at most {limit} characters, so these are not saved.", limit=f"{MAX_NOTES_LENGTH:,}"),
            )
            elsewhere = [] if request.form.get("version") == digest(text) else text.splitlines()
            text = "\n".join([typed, *(line for line in elsewhere if line not in typed.splitlines())])
            stored.save(live.id, owner, text)
    return jsonify(text=text, version=digest(text))
