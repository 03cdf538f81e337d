"""The JSON API, whose text is in English whoever asks. docs/api.md describes it."""

import re
from functools import cache, partial
from typing import Annotated, Any, TypeVar

import msgspec
from flask import Blueprint, Response, abort, request

from engine.core.data import Data
from engine.core.dice.notation import odds as notation_odds
from engine.core.dice.odds import OddsQuestion
from engine.core.errors import Malformed
from engine.core.game.offers import Offer, Param
from engine.core.game.viewer import Viewer
from engine.core.messages import _, in_language, worded
from engine.core.reading import read
from webapp import identity
from webapp.alerts import own_alerts
from webapp.files.plain import decode_json
from webapp.files.reading import exported_scenario
from webapp.services import services
from webapp.storage.store import Entry
from webapp.tables import access, deadlines, scene_list
from webapp.tables.commands.dice import Faces
from webapp.tables.journal import as_json, links
from webapp.tables.journal.readers import pages_for
from webapp.tables.live_table import LiveTable
from webapp.tables.seats import player_seats
from webapp.web import commands

blueprint = Blueprint("api", __name__)
T = TypeVar("T")


class _NewTable(Data, frozen=True):
    ruleset: str
    # A sample's id, or an exported scenario.
    scenario: str | dict[str, Any] | None = None
    options: dict[str, Any] | None = None
    # In place of a scenario: true for an empty campaign, or the id of a sample.
    campaign: bool | str = False


class _Submission(Data, frozen=True):
    id: Annotated[str, msgspec.Meta(pattern=r"\S", max_length=200)] | int
    command: Any


class LogPage(msgspec.Struct):
    before: Annotated[int, msgspec.Meta(ge=0)] | None = None


class _TableQuery(LogPage):
    handouts: bool = True


@blueprint.get("/healthz")
def health() -> Response:
    services().store.ping()
    services().upkeep.check_health()
    return _json({"ok": True})


@blueprint.post("/api/v1/tables")
def create_table() -> Response:
    wanted, registry = _body(_NewTable), services().registry
    game, options = registry.game(wanted.ruleset), wanted.options or {}
    if wanted.campaign:
        if wanted.scenario:
            raise Malformed(_("A table starts with a “scenario” or as a “campaign”, not both."))
        live = registry.found(game, "" if wanted.campaign is True else wanted.campaign, options)
    elif isinstance(wanted.scenario, dict):
        scenario = exported_scenario(wanted.scenario, game)
        live = registry.create(game, scenario, options)
    else:
        live = registry.create(game, wanted.scenario or "", options)
    seats = [seat.id for seat in player_seats(live.table, live.game)]
    roles = (access.GM_ROLE, access.INVITE_ROLE, access.DISPLAY_ROLE, *(f"seat:{seat}" for seat in seats))
    gm, invite, display, *seat_keys = access.mint(services().store, live.id, *roles)
    keys = {"gm": gm, "invite": invite, "display": display, "seats": dict(zip(seats, seat_keys, strict=True))}
    return _json({"id": live.id, "keys": keys}, 201)


@blueprint.get("/api/v1/tables/<table_id>")
def table(table_id: str) -> Response:
    live, caller = identity.by_header(table_id)
    page = read(request.args.to_dict(), _TableQuery, _("The query"), from_text=True)
    # Long pages take a while to read, so that is done before the lock is taken, and again only after a change.
    handouts = cache(partial(as_json.all_pages, live.documents))
    if page.handouts:
        handouts(pages_for(live.table, live.participant(caller).viewer))
    with live.lock:
        viewer = live.participant(caller).viewer
        view = None if live.table.hides_game_from(viewer) else live.view(viewer)
        proposal = live.table.proposals.open if live.table.has_gm else None
        return _json(
            {
                "seq": live.seq,
                "over": view is None or live.game.rules.status(view).over,
                "view": view,
                "log": [_entry(live.own_game.id, entry) for entry in live.log(viewer, page.before)],
                "offers": [_offer(offer) for offer in _open_to(live, viewer, view)] if view else [],
                "adjustments": live.table.dice.waiting_adjustments if view else (),
                "proposal": proposal and {"id": proposal.id, "by": proposal.name, "command": proposal.change},
                "scene": _shown_scene(live, viewer),
                **({"scenes": _scenes(live)} if viewer.gm else {}),
                "by_post": _by_post(live, viewer) if live.table.post.on else None,
                "seeds": live.seeds_shown(viewer),
                "handouts": handouts(pages_for(live.table, viewer)) if page.handouts else [],
            }
        )


@blueprint.get("/api/v1/tables/<table_id>/pages/<int(signed=True):page_id>")
def journal_page(table_id: str, page_id: int) -> Response:
    live, caller = identity.by_header(table_id)
    visible = pages_for(live.table, live.participant(caller).viewer)
    if page_id not in visible.by_id:
        abort(404)
    return _json(as_json.one_page(live.documents, visible, visible.by_id[page_id]))


@blueprint.post("/api/v1/tables/<table_id>/commands")
def command(table_id: str) -> Response:
    live, caller = identity.by_header(table_id)
    sent = _body(_Submission)
    wanted = own_alerts.read_command(sent.command) or live.read(sent.command, caller)
    return _json({"seq": commands.submit(live, caller, str(sent.id), wanted)})


@blueprint.get("/api/v1/tables/<table_id>/alerts")
def alerts(table_id: str) -> Response:
    own = own_alerts.OwnAlerts(*identity.by_header(table_id), services().settings)
    hook = next((channel for channel in own.channels() if channel.id == own.webhook_id), None)
    shown = hook and {"host": own_alerts.host_of(hook), "paused": hook.paused, "problem": hook.problem}
    return _json({"webhook": shown, "kinds": own.kinds()})


@blueprint.get("/api/v1/odds/<ruleset>/<name>")
def odds(ruleset: str, name: str) -> Response:
    game = services().registry.games.get(ruleset)
    if game is None or name not in game.rules.odds:
        abort(404)
    return _odds(game.rules.odds[name])


@blueprint.get("/api/v1/odds/dice")
def dice_odds() -> Response:
    # In an address a + arrives as a space, and people seldom escape it.
    typed = re.sub(r"(?<=[\w%!)}]) +(?=[\d({]|d[\d%f])", "+", request.args.get("expr", ""), flags=re.IGNORECASE)
    return _odds(notation_odds.QUESTION, **({"expr": typed} if typed else {}))


@in_language()
def _odds(question: OddsQuestion, **instead: str) -> Response:
    if repeated := [key for key, values in request.args.lists() if len(values) > 1]:
        raise Malformed(_("“{name}” is given more than once.", name=repeated[0][:40]))
    spread = question.answer(
        read(request.args.to_dict() | instead, question.parameters, _("The query"), from_text=True)
    )
    return _json({"outcomes": {str(outcome): str(chance) for outcome, chance in spread.items()}})


@in_language()
def _entry(ruleset: str, entry: Entry) -> dict[str, object]:
    text = services().renderer.plain_text(ruleset, entry)
    return {"seq": entry.seq, "at": entry.at, "by": entry.author, "text": text, "notes": entry.events}


def _by_post(live: LiveTable, viewer: Viewer) -> dict[str, object]:
    table = live.table
    shown = [
        {"name": deadlines.name_of(table, live.game, each.person), "due": each.due, "state": each.state}
        for each in deadlines.shown_to(table, viewer)
    ]
    return {"hours": table.post.hours, "deadlines": shown}


def _shown_scene(live: LiveTable, viewer: Viewer) -> dict[str, object] | None:
    shown, kind = live.table.scene, "map" if live.table.scene.is_map else "picture"
    if live.table.in_play:
        played = scene_list.played_kind(live.game)
        return {"id": live.table.fight.scene_id, "kind": played, "title": live.status.title, "text": "", "picture": ""}
    if not shown.id:
        return None
    text = links.withholding_titles(shown.text, pages_for(live.table, viewer), by_gm=True)
    return {"id": shown.id, "kind": kind, "title": shown.title, "text": text, "picture": shown.picture}


def _scenes(live: LiveTable) -> list[dict[str, object]]:
    table, names = live.table, ("id", "kind", "title", "folder", "picture")
    return [
        {name: getattr(scene, name) for name in names} | {"state": scene_list.state_of(scene, table, live.status)}
        for scene in scene_list.all_scenes(table, live.game)
    ]


def _open_to(live: LiveTable, viewer: Viewer, view: Any) -> list[Offer]:
    pending = live.table.dice.pending
    if pending is None:
        return live.game.rules.offers(view)
    if not viewer.controls(pending.seat):
        return []
    question = _("Roll {dice}: {purpose}", dice=f"{pending.count}d{pending.roll.sides}", purpose=pending.roll.purpose)
    faces = Param("faces", _("What your dice show"), "text")
    return [Offer("faces", _("Roll for me"), Faces(pending.id), pending.seat, params=(faces,), question=question)]


def _offer(offer: Offer) -> dict[str, object]:
    return {name: getattr(offer, name) for name in ("label", "command", "seat", "piece", "question", "params")}


def _body(shape: type[T]) -> T:
    return read(decode_json(request.get_data()), shape, _("The request"))


@in_language()
def _json(value: object, status: int = 200) -> Response:
    return Response(msgspec.json.encode(worded(value)), status, mimetype="application/json")
