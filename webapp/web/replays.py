"""The pages for looking back: the replay and its shared link, and the battle report."""

import io
import re

import msgspec
from flask import Blueprint, Response, abort, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from engine.core.errors import Late, NotYours
from engine.core.language import sample_text
from engine.core.messages import _
from engine.core.reading import read
from webapp import identity
from webapp.render.renderer import PageRenderer
from webapp.replay import report
from webapp.replay.replay import Replay
from webapp.services import services
from webapp.storage.store import as_json
from webapp.tables import access
from webapp.web import downloads, public

blueprint = Blueprint("replays", __name__, url_prefix="/t/<table_id>")

# In the cookie: the frame that this browser last saw, whose pictures it may fetch.
_WATCHING = "replay"


class _Opening(msgspec.Struct):
    # The id of an entry in the chronicle.
    played: int | None = None
    # The step to open at.
    at: int = 0
    # The watcher has missed what came after this step.
    since: int = 0


class _Frame(msgspec.Struct):
    seq: int
    # The step that the page is showing.
    since: int = 0


@blueprint.get("/replay-<view>")
def page(table_id: str, view: str) -> str:
    replay, renderer = replay_for(table_id, view), services().renderer
    wanted = read(request.args.to_dict(), _Opening, _("The query"), from_text=True)
    if wanted.played is not None:
        replay = replay.of_one_fight(wanted.played)
    catching_up = bool(wanted.since and replay.caller)
    if catching_up:
        replay = replay.since(wanted.since)
    stops, live = replay.steps_seen(), replay.live
    if catching_up:
        stops = sorted({replay.first, *stops})
    opening = replay.first_frame([wanted.at] if wanted.at in stops else [])
    opening = opening or (replay.first_frame(stops) if catching_up else replay.opening(stops))
    if not opening:
        raise Late(_("Nothing has been played here yet. Come back once a game has begun."))
    seq, frame = opening
    session[_WATCHING] = (table_id, view, seq)
    return render_template(
        "replay/page.html",
        live=live,
        game=replay.game_at(seq),
        view=view,
        shared=replay.caller is None,
        manages=bool(replay.caller and live.participant(replay.caller).manages),
        last=replay.last if catching_up else 0,
        over=live.status.over,
        has_fog="fog" in frame,
        stops=stops,
        seq=seq,
        region=PageRenderer(renderer, frame).region,
        log=renderer.entries(live.own_game.id, replay.lines(seq)),
    )


@blueprint.get("/replay-<view>/frame")
def frame(table_id: str, view: str) -> Response:
    replay, renderer = replay_for(table_id, view), services().renderer
    wanted = read(request.args.to_dict(), _Frame, _("The query"), from_text=True)
    regions, had = replay.frame(wanted.seq), replay.frame(wanted.since) if wanted.since else None
    if regions:
        session[_WATCHING] = (table_id, view, wanted.seq)
    reply = {
        "seq": wanted.seq if regions else wanted.since,
        "regions": PageRenderer(renderer, regions).changes(had or {}) if regions else {},
        "ruleset": replay.game_at(wanted.seq).id if regions else "",
        "log": str(renderer.entries(replay.live.own_game.id, replay.lines(wanted.seq))),
    }
    return Response(as_json(reply), mimetype="application/json")


@blueprint.post("/replay-<view:view>/watched")
def mark_watched(table_id: str, view: str) -> ResponseReturnValue:
    live, caller = identity.by_cookie(table_id, view)
    watched = read(request.form.to_dict(), _Frame, _("The request"), from_text=True)
    with live.lock:
        live.missed.mark_watched(live.participant(caller), min(watched.seq, live.seq))
        if live.listener:
            live.listener.redraw()
    return "", 204


@blueprint.route("/replay-<view:view>/share", methods=["POST"])
def share(table_id: str, view: str) -> str:
    """The reply is the link, or nothing when all such links are withdrawn."""
    live, caller = identity.by_cookie(table_id, view)
    if not live.participant(caller).manages:
        raise NotYours(_("Only the GM or the host can share a replay."))
    if "withdraw" in request.form:
        services().store.access.withdraw_kind(table_id, "replay")
        return ""
    with live.lock:
        if not live.status.over or live.table.scene.stage == "prepare" or live.table.fight.unseen:
            raise Late(_("A game can be shared once it is over, and until the next is set up."))
        [key] = access.mint(services().store, table_id, f"replay:{live.table.fight.began}-{live.seq}")
    return f"{public.address(live.table.people.address)}/join/{key}"


@blueprint.get("/<view:mode>/report.txt")
def battle_report(table_id: str, mode: str) -> Response:
    live, caller = identity.by_cookie(table_id, mode)
    text = report.written(live, services().store, live.participant(caller).viewer, services().renderer)
    return downloads.attached(
        io.BytesIO(text.encode("utf-8-sig")), f"{sample_text(live.table.title)}.txt", "text/plain"
    )


def shared_address(table_id: str, role: str) -> str:
    return url_for("replays.page", table_id=table_id, view=role.removeprefix("replay:"))


def shows_picture(table_id: str, name: str) -> bool:
    table, view, seq = session.get(_WATCHING, ("", "", 0))
    try:
        return table == table_id and replay_for(table_id, view).shows_picture(seq, name)
    except NotYours:
        return False


def replay_for(table_id: str, view: str) -> Replay:
    store = services().store
    if steps := re.fullmatch(r"([0-9]{1,9})-([0-9]{1,9})", view):
        live = services().registry.load(table_id)
        if f"replay:{view}" not in store.access.roles(identity.person(), table_id):
            raise NotYours(_("This replay has not been shared with this browser. Open the link that you were given."))
        return Replay(live, store, int(steps[1]), int(steps[2]), None)
    if not re.fullmatch(access.VIEW_PATTERN, view):
        abort(404)
    live, caller = identity.by_cookie(table_id, view)
    return Replay(live, store, 1, live.seq, caller)
