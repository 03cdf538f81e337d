"""The host key. Where strangers can reach the server, it takes that to make a table, add to a library or simulate."""

import hmac

from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from engine.core.errors import NotYours
from webapp import addresses
from webapp.tables.access import digest
from webapp.web import identity, proxies
from webapp.web.services import services

blueprint = Blueprint("hosts", __name__)

# In the cookie: the hash of the host key that this browser has given.
_GIVEN = "host"
_HOSTS_ONLY = (
    "api.create_table", "home.create_table", "shelves.play", "shelves.create", "imports.upload", "imports.preview",
    "editor.keep", "editor.upload", "balance.run",
)  # fmt: skip
NEEDED = "On this server, that takes the host key. Ask whoever runs it, and enter the key on the home page."


@blueprint.before_app_request
def _guard() -> None:
    # A link to an empty library is of no use, and would let anyone add rows.
    idle_link = request.endpoint == "sharing.link" and not services().libraries.listed(identity.library())
    if not (request.endpoint in _HOSTS_ONLY or idle_link) or may_host():
        return
    if request.blueprint != "api":
        raise NotYours(NEEDED)
    refusal = NotYours if services().store.keyring.key(digest(_bearer())) else identity.Stranger
    raise refusal("On this server, making a table takes the host key, as “Authorization: Bearer KEY”.")


@blueprint.app_template_global()
def may_host() -> bool:
    settings = services().settings
    bound = f"[{settings.host}]" if ":" in settings.host else settings.host
    exposed = settings.host in ("", "0.0.0.0", "::") or addresses.reach(f"//{bound}") != "computer"
    # A tunnel that adds no header still asks for its own name, and so does a site that points its name here.
    indirect = request.environ.get(proxies.PROXIED) or addresses.reach(request.host_url) != "computer"
    if not (exposed or indirect or settings.public_url):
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
    return render_template("host_key.html", typed=typed), 403


def _bearer() -> str:
    return request.headers.get("Authorization", "").partition(" ")[2].strip()


def _is_the_key(key_hash: str) -> bool:
    return bool(key_hash) and hmac.compare_digest(digest(key_hash), services().upkeep.host_key_hash())
