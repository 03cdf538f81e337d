"""The host key. Where strangers can reach the server, it takes that to make a table, add to a library or simulate."""

import hmac

from flask import Blueprint, Response, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from engine.core.errors import NotYours
from engine.core.messages import _
from webapp import exposure, identity
from webapp.services import services
from webapp.tables.access import digest

blueprint = Blueprint("hosts", __name__)

# In the cookie: the hash of the host key that this browser has given.
_GIVEN = "host"
_HOSTS_ONLY = (
    "api.create_table", "home.create_table", "library.play", "library.create", "imports.upload", "imports.preview",
    "editor.keep", "editor.upload", "balance.run", "duel.start", "pasting.to_library",
)  # fmt: skip
_NEEDED = _("On this server, that takes the host key. Ask whoever runs it, and enter the key on the home page.")
_NEEDED_HERE = _(
    "Other people can reach this server, so that takes the host key, even on this computer. "
    "Enter it on the home page, which also says how to get a new one."
)


@blueprint.before_app_request
def _guard() -> ResponseReturnValue | None:
    # A link to an empty library is of no use, and would let anyone add rows.
    idle_link = request.endpoint == "sharing.link" and not services().libraries.listed(identity.library())
    if not (request.endpoint in _HOSTS_ONLY or idle_link) or may_host():
        return None
    if request.blueprint == "api":
        refusal = NotYours if services().store.access.key(digest(_bearer())) else identity.Stranger
        raise refusal(
            _(
                "On this server, making a table takes the host key, as “Authorization: Bearer KEY”. Whoever runs "
                "it can print a new one with `fraytable host-key`."
            )
        )
    if "HX-Request" in request.headers:
        raise NotYours(_NEEDED_HERE if exposure.looks_local(request.environ) else _NEEDED)
    return render_template("site/host_key.html", typed=None), 403


@blueprint.after_app_request
def _note_table_address(response: Response) -> Response:
    """It may have been pasted just now, or before the server last started."""
    table_id = (request.view_args or {}).get("table_id", "")
    if live := services().registry.loaded().get(table_id):
        services().exposure.note_address(live.table.people.address)
    return response


@blueprint.app_template_global()
def may_host() -> bool:
    if not services().exposure.exposed:
        return True
    # The API ignores cookies, so that no other site can use them on it.
    return _is_the_key(digest(_bearer()) if request.blueprint == "api" else session.get(_GIVEN, ""))


def accepts(key: str) -> bool:
    """If it is the host key, this browser has it from now on."""
    if not _is_the_key(digest(key)):
        return False
    identity.person()
    session[_GIVEN] = digest(key)
    return True


@blueprint.post("/host")
def enter() -> ResponseReturnValue:
    typed = request.form.get("key", "").strip()
    if accepts(typed.rpartition("/")[2]):
        return redirect(url_for("home.home"), 303)
    return render_template("site/host_key.html", typed=typed), 403


def _bearer() -> str:
    return request.headers.get("Authorization", "").partition(" ")[2].strip()


def _is_the_key(key_hash: str) -> bool:
    return bool(key_hash) and hmac.compare_digest(digest(key_hash), services().upkeep.host_key_hash())
