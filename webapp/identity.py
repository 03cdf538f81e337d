"""Finds out who is asking, from a browser's cookie or a script's key."""

import secrets

from flask import request, session
from werkzeug.routing import BaseConverter

from engine.core.errors import NotYours
from engine.core.messages import _
from webapp.services import services
from webapp.tables.access import VIEW_PATTERN, Caller, digest, mode_of
from webapp.tables.live_table import LiveTable


class ViewConverter(BaseConverter):
    regex = VIEW_PATTERN


class Stranger(Exception):
    """No key or cookie that this server knows."""


def person() -> str:
    """The database holds only the hash of a cookie's token, so a copy of it lets nobody in."""
    if "token" not in session:
        session["token"] = secrets.token_urlsafe(24)
        session.permanent = True
    return digest(session["token"])


def library() -> str:
    return services().libraries.used_by(person())


def by_cookie(table_id: str, mode: str) -> tuple[LiveTable, Caller]:
    live = services().registry.load(table_id)
    caller = Caller(person(), services().store.access.roles(person(), table_id), mode)
    live.admit(caller)
    return live, caller


def by_key(table_id: str, key: str) -> tuple[LiveTable, Caller]:
    opens = services().store.access.key(digest(key))
    if opens is None:
        raise Stranger(_("That key is not known to this server."))
    live = services().registry.load(table_id)
    if opens[0] != table_id:
        raise NotYours(_("That key is for another table."))
    caller = Caller(digest(key), (opens[1],), mode_of(opens[1]))
    live.admit(caller)
    return live, caller


def by_header(table_id: str) -> tuple[LiveTable, Caller]:
    scheme, _space, key = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not key.strip():
        raise Stranger(_("Send a key, as the header “Authorization: Bearer KEY”."))
    return by_key(table_id, key.strip())
