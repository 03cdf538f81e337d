"""The page for pasting cards: into a library, or straight to a seat at a table."""

from contextlib import suppress
from typing import Literal

import msgspec
from flask import Blueprint, render_template, request, url_for

from engine.core.content.columns import Language
from engine.core.content.drafts import Draft
from engine.core.content.schema import ROSTER
from engine.core.contract import Game
from engine.core.data import MAX_NAME_LENGTH
from engine.core.errors import Late, Malformed, NotYours, Refusal, require
from engine.core.messages import _
from engine.core.reading import read
from engine.core.words import numbered
from webapp import identity
from webapp.library import armies
from webapp.library.armies import builder_of
from webapp.library.own_sides import own_side
from webapp.tables import pipeline
from webapp.tables.commands.fight import Bring
from webapp.tables.seats import sides_are_secret
from webapp.web.library.items import game_named, my_library, view_of_named_table

blueprint = Blueprint("pasting", __name__)

_UNNAMED = _("Pasted army")


class _Pasted(msgspec.Struct):
    do: Literal["preview", "build", "use"] = "preview"
    text: str = ""
    name: str = ""
    language: Language | None = None
    # The command's, for `use`.
    id: str = ""


@blueprint.route("/library/<ruleset>/paste", methods=["GET", "POST"])
def to_library(ruleset: str) -> str:
    """The reply to `build` is the address of the army's editor."""
    game, sent = game_named(ruleset), _sent()
    points = builder_of(game).usual_points
    if request.method == "GET" or sent.do == "preview":
        return _drawn(game, sent, points, back=url_for("library.index", ruleset=game.id))
    draft = _army(game, sent, points, str(_UNNAMED))
    return url_for("editor.page", item_id=my_library().add(game, draft).id)


@blueprint.route("/library/items/<item_id>/paste", methods=["GET", "POST"])
def to_army(item_id: str) -> str:
    """More cards for an army that is being built."""
    library, sent = my_library(), _sent()
    item, army = library.open(item_id)
    game = game_named(item.ruleset)
    require(item.kind == ROSTER, _("Cards can be pasted only into an army."))
    table = {name: request.args[name] for name in ("table", "view", "seat") if request.args.get(name)}
    editor = url_for("editor.page", item_id=item.id, **table)  # type: ignore[arg-type]
    if request.method == "GET" or sent.do == "preview":
        return _drawn(game, sent, 0, back=editor, view=view_of_named_table(game), into=item.label.name)
    army.raw[game.content.entries] += _army(game, sent, 0, str(_UNNAMED)).raw[game.content.entries]
    army.reidentify()
    library.save(item, army, layout=item.label.layout + 1)
    return editor


@blueprint.route("/t/<table_id>/<view:mode>/army", methods=["GET", "POST"])
def to_table(table_id: str, mode: str) -> str:
    """The reply to `use` is the table's address, and the reply to `build` is the editor's."""
    live, caller = identity.by_cookie(table_id, mode)
    game, who, seat, sent = live.own_game, live.participant(caller), request.args.get("seat", ""), _sent()
    seen = live.in_own_game().seen_by(who.viewer)
    if not (who.viewer.controls(seat) and any(each.id == seat for each in seen.seats)):
        raise NotYours(_("That is not your seat."))
    require(
        who.viewer.gm or not sides_are_secret(live.table.without_guest_up(), game),
        _("The GM is still preparing the next game."),
    )
    if not seen.status.preparing:
        raise Late(_("The game has begun, so only the GM can change it now."))
    points, table = builder_of(game).agreed_points(seen.view), url_for("table.page", table_id=table_id, mode=mode)
    if request.method == "GET" or sent.do == "preview":
        return _drawn(game, sent, points, back=table, view=seen.view, at_table=True)
    draft = _army(game, sent, points, str(_("{name}’s army", name=who.name)))
    others = [str(each.name) for each in seen.seats if each.id != seat]
    if draft.raw["name"] in others:
        draft.raw["name"] = numbered(draft.raw["name"][: MAX_NAME_LENGTH - 3], others, " ", first=2)
    if sent.do == "build":
        item = my_library().add(game, draft)
        return url_for("editor.page", item_id=item.id, table=table_id, view=mode, seat=seat)
    require(sent.id, _("The server could not understand that request. Reload the page, and try again."))
    pipeline.submit(live, caller, sent.id, Bring(seat, draft.raw))
    # The army is at the table by now, so a full library is no reason to refuse.
    with suppress(Refusal):
        my_library().add(game, draft, own_side(live, who, seat)[1])
    return table


def _sent() -> _Pasted:
    return read(request.form.to_dict(), _Pasted, _("That form"))


def _drawn(
    game: Game, sent: _Pasted, points: int, back: str, view: object = None, into: str = "", at_table: bool = False
) -> str:
    """The whole page, or for a POST its preview."""
    builder_of(game)
    found = armies.read_pasted(game, sent.text, str(_UNNAMED), sent.language) if sent.text.strip() else None
    return render_template(
        "library/paste.html" if request.method == "GET" else "library/pasted_cards.html",
        game=game,
        preview=found and armies.preview(game, found, points, view),
        language=sent.language,
        points=points,
        back=back,
        into=into,
        at_table=at_table,
    )


def _army(game: Game, sent: _Pasted, points: int, usual_name: str) -> Draft:
    found = armies.read_pasted(game, sent.text, usual_name[:MAX_NAME_LENGTH], sent.language)
    if found.needs_language:
        raise Malformed(_("Say which language the cards are in."))
    if found.problems:
        raise Malformed(found.problems[0])
    found.draft.raw["points"] = points
    if name := "".join(filter(str.isprintable, sent.name)).strip():
        found.draft.raw["name"] = name[:MAX_NAME_LENGTH]
    return found.draft
