"""The link that carries a library to another device."""

import secrets

import segno
from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from engine.core.errors import Late
from engine.core.messages import _
from webapp import identity
from webapp.common import addresses
from webapp.services import services
from webapp.tables.access import digest
from webapp.web import public
from webapp.web.library.items import my_library

blueprint = Blueprint("sharing", __name__, url_prefix="/library")

# In the cookie: the hash of the library link that this browser has just opened.
OFFERED_LIBRARY = "library"


@blueprint.post("/link")
def link() -> str:
    libraries, key = services().libraries, secrets.token_urlsafe(24)
    if "replace" in request.form:
        libraries.move(identity.person(), secrets.token_hex(32), alone=True)
    libraries.add_key(identity.person(), digest(key))
    url = f"{public.address()}/join/{key}"
    qr = segno.make_qr(url).png_data_uri()
    return render_template("library/link.html", url=url, qr=qr, reach=addresses.reach(url))


@blueprint.route("/linked", methods=["GET", "POST"])
def offer() -> ResponseReturnValue:
    """It takes a POST, since whoever made the link will be able to see all that this browser has made."""
    libraries = services().libraries
    if not (library := libraries.opened_by(session.get(OFFERED_LIBRARY, ""))):
        raise Late(_("That link no longer opens a library. Make a new one on the other device."))
    if request.method == "GET" and library != identity.library():
        return render_template("library/offer.html", own=len(my_library().items()))
    libraries.move(identity.person(), library)
    return redirect(url_for("library.first_game"), 303)
