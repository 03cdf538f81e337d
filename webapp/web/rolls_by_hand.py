"""The dialog in which a roll is adjusted, rolled again or cancelled."""

from typing import Annotated

import msgspec
from flask import Blueprint, render_template, request

from engine.core.dice.adjustments import MAX_DICE_BY_HAND
from engine.core.errors import Late, NotYours
from engine.core.messages import _
from engine.core.reading import read
from webapp import identity
from webapp.render import rolls_by_hand
from webapp.tables import adjustments
from webapp.tables.commands.dice import MAX_MODIFIER_BY_HAND
from webapp.tables.handlers.playing import NOT_IN_PLAY

blueprint = Blueprint("rolls_by_hand", __name__, url_prefix="/t/<table_id>/<view:mode>")


class _Line(msgspec.Struct):
    """A line of the log, by its step and its place among that step's lines with dice."""

    seq: Annotated[int, msgspec.Meta(ge=0, le=2**31)] = 0
    line: Annotated[int, msgspec.Meta(ge=0)] = 0


@blueprint.post("/rolls")
def dialog(table_id: str, mode: str) -> str:
    """The body is the form of the move that is being put together, if there is one."""
    live, caller = identity.by_cookie(table_id, mode)
    asked = read(request.args.to_dict(), _Line, _("The query"), from_text=True)
    with live.lock:
        table, who = live.table, live.participant(caller)
        if who.watches or not (who.viewer.gm or who.viewer.seats):
            raise NotYours(_("Only a player or the GM can change a roll."))
        if not table.in_play:
            raise Late(NOT_IN_PLAY)
        answers = "gm" if table.has_gm else "opponent"
        decides = who.viewer.gm or not (table.has_gm or table.people.opponents(who.member))
        if asked.seq:
            past = rolls_by_hand.of_line(live, who, asked.seq, asked.line)
            return render_template("table/rolls/of_line.html", past=past, asks="" if decides else answers)
        form = list(request.form.items(multi=True))
        in_view, names = rolls_by_hand.in_view(live, who, form), adjustments.rollers(table, live.game)
        seats = {seat.id for seat in live.seen_by(who.viewer).seats}
        return render_template(
            "table/rolls/adjust.html",
            asks="" if decides else answers,
            kinds=live.game.rules.roll_kinds,
            names=names,
            seats=seats - live.game.rules.pieces(live.view(who.viewer)).keys(),
            in_view=in_view,
            own=next(iter(who.viewer.seats), ""),
            past=[] if form else rolls_by_hand.latest(live, who, live.seq),
            most_dice=MAX_DICE_BY_HAND,
            most=MAX_MODIFIER_BY_HAND,
        )
