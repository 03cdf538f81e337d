"""What a page asks for to roll dice notation: its odds, a person's saved rolls, and a roll from a page or a scene."""

import secrets

from flask import Blueprint, Response, render_template, request

from engine.core.data import MAX_TEXT_LENGTH
from engine.core.dice.notation.forecast import dice_forecast
from engine.core.dice.notation.reading import read_dice
from engine.core.errors import Malformed, NotYours, Refusal
from engine.core.messages import _
from webapp import identity, posted
from webapp.render import panes
from webapp.services import services
from webapp.tables.access import DISPLAY_ONLY_WATCHES, Caller
from webapp.tables.commands.chat import Say
from webapp.tables.events import ChatRoll
from webapp.tables.handlers import chat
from webapp.tables.live_table import LiveTable
from webapp.tables.parts.dice import SavedRoll
from webapp.web import commands

blueprint = Blueprint("dice_tray", __name__, url_prefix="/t/<table_id>/<view:mode>/tray")


@blueprint.post("/odds")
def odds(table_id: str, mode: str) -> str:
    """Of the last roll in a line of chat. It is a POST so that no whisper is in an address."""
    _at_the_table(table_id, mode)
    typed = chat.rolls_in(request.form.get("line", "")[:MAX_TEXT_LENGTH])
    if not typed:
        return ""
    try:
        return render_template("table/rolls/odds.html", odds=dice_forecast(read_dice(typed[-1])), problem="")
    except Malformed as refusal:
        return render_template("table/rolls/odds.html", problem=refusal.reason)


@blueprint.post("/forecast")
def forecast(table_id: str, mode: str) -> str:
    """The same chart for a game's command that rolls dice notation."""
    live, caller = _at_the_table(table_id, mode)
    with live.lock:
        view = panes.game_in_view(live, live.participant(caller).viewer)
    try:
        _id, command = posted.command_from(live, caller, list(request.form.items(multi=True)))
        odds = live.game.rules.forecast(view, command)
    except Refusal as refusal:
        return render_template("table/rolls/odds.html", problem=refusal.reason)
    return render_template("table/rolls/odds.html", odds=odds, problem="") if odds else ""


@blueprint.get("/saved")
def saved(table_id: str, mode: str) -> str:
    return render_template("table/rolls/saved.html", rolls=_own_rolls(table_id, mode))


@blueprint.get("/editor")
def editor(table_id: str, mode: str) -> str:
    return render_template("table/rolls/saved_editor.html", rolls=_own_rolls(table_id, mode))


@blueprint.post("/roll")
def roll(table_id: str, mode: str) -> Response:
    """A roll in chat. The reply has its result, for a reader who cannot see the log just now.

    The GM's is secret unless its text is being `shown` to everyone, since its label may tell of the plot.
    """
    live, caller = _at_the_table(table_id, mode)
    typed = request.form.get("dice", "")
    read_dice(typed)
    is_secret = live.participant(caller).viewer.gm and not request.form.get("shown")
    line = f"/gmroll {typed}" if is_secret else f"/roll {typed}"
    say = live.read({"type": Say.__struct_config__.tag, "text": line}, from_text=True)
    seq = commands.submit(live, caller, secrets.token_hex(), say)
    entry = next(iter(services().store.entries_before(live.id, seq + 1)))
    rolled = next(filter(None, (event.read(ChatRoll) for event in entry.events)))
    outcome = _("success") if rolled.total else _("failure")
    return Response(str(outcome if rolled.is_test else rolled.total), mimetype="text/plain")


def _own_rolls(table_id: str, mode: str) -> list[SavedRoll]:
    live, caller = _at_the_table(table_id, mode)
    viewer = live.participant(caller).viewer
    if viewer.borrowed:
        raise NotYours(_("Saved rolls are their keeper’s alone."))
    return live.table.dice.saved_by(viewer.person)


def _at_the_table(table_id: str, mode: str) -> tuple[LiveTable, Caller]:
    live, caller = identity.by_cookie(table_id, mode)
    if live.participant(caller).mode == "display":
        raise NotYours(DISPLAY_ONLY_WATCHES)
    return live, caller
