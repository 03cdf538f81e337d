"""What a browser needs to install the site, and to show alerts while no page is open."""

import json
import re

from flask import Blueprint, Response, redirect, render_template, request, url_for
from flask.typing import ResponseReturnValue

from engine.core.messages import _
from webapp.folders import static_files

blueprint = Blueprint("installing", __name__)

_DARK = "#12161f"


@blueprint.get("/manifest.webmanifest")
def manifest() -> Response:
    home = url_for("home.home")
    icons = [
        {"src": url_for("unversioned", filename=f"icons/{size}.png"), "sizes": f"{size}x{size}", "purpose": purpose}
        for size in (192, 512)
        for purpose in ("any", "maskable")
    ]
    described = {
        "name": "Fraytable",
        "short_name": "Fraytable",
        "description": str(_("A virtual tabletop that knows the rules")),
        "id": home,
        "start_url": home,
        "scope": home,
        "display": "standalone",
        "background_color": _DARK,
        "theme_color": _DARK,
        "icons": [icon | {"type": "image/png"} for icon in icons],
    }
    return Response(json.dumps(described), mimetype="application/manifest+json")


@blueprint.post("/open-link")
def open_link() -> ResponseReturnValue:
    pasted = request.form.get("link", "")
    if found := re.search(r"/join/([\w-]{1,100})", pasted, re.ASCII):
        return redirect(url_for("joining.follow", key=found[1]), 303)
    return render_template("site/not_a_link.html", pasted=pasted), 400


@blueprint.get("/service-worker.js")
def service_worker() -> Response:
    """At the root, since a worker's scope is the folder that it is served from."""
    return Response(static_files()["js/service-worker.js"], mimetype="text/javascript")
