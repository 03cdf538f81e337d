"""Between a library and a table: bringing things to it, and exporting it."""

import secrets
from functools import partial

from flask import Blueprint, Response, render_template, request, url_for

from engine.core.content.drafts import Draft
from engine.core.content.forms import Form
from engine.core.content.schema import SCENARIO
from engine.core.data import Command
from engine.core.errors import Late, Malformed, NotYours
from engine.core.messages import _
from webapp import identity
from webapp.files import histories
from webapp.library import sources
from webapp.library.own_sides import own_side
from webapp.services import services
from webapp.tables import fog, pipeline, private_notes
from webapp.tables.access import Caller, may_export
from webapp.tables.commands.dice import RevealSeed
from webapp.tables.commands.fight import Bring, Recruit
from webapp.tables.commands.history import Export
from webapp.tables.commands.scenes import NextGame
from webapp.tables.live_table import LiveTable
from webapp.web.library.items import my_library, packaged

blueprint = Blueprint("at_table", __name__, url_prefix="/t/<table_id>/<view:mode>")

_NO_SUCH_PURPOSE = _("That is not something that a library is used for.")


@blueprint.get("/library")
def choices(table_id: str, mode: str) -> str:
    live, caller = identity.by_cookie(table_id, mode)
    live = live.in_own_game()
    who, purpose = live.participant(caller), request.args.get("purpose", "")
    form, view = _form(live, purpose), live.view(who.viewer)
    found = sources.sources(my_library(), live.game, form, request.args.get("q", ""))
    status, fight = live.game.rules.status(view), live.table.fight
    is_kept = not fight.exists or live.table.scenes.find(fight.scene_id)
    return render_template(
        "library/at_table.html",
        purpose=purpose,
        solo=live.table.people.solo,
        game=live.game,
        noun=form.noun,
        found=[source for source in found if source.own or purpose == "bring"],
        most=sources.MAX_SHOWN,
        blank=False,
        sides=live.game.gm.screen(view).sides if who.viewer.gm else (),
        gm=who.viewer.gm,
        running=who.manages and not (status.over or status.preparing or is_kept),
    )


@blueprint.post("/library")
def use(table_id: str, mode: str) -> str:
    """The reply is the table's address."""
    live, caller = identity.by_cookie(table_id, mode)
    library, sent, who = my_library(), request.form, live.participant(caller)
    form, source = _form(live, sent.get("purpose", "")), sent.get("source", "")
    draft = Draft.of(live.own_game.content.forms, form.id, sources.fetch(library, live.own_game, form, source)[0])
    draft.reidentify()
    draft.finished()
    command: Command
    if sent["purpose"] == "bring":
        command = Bring(sent.get("seat", ""), draft.raw)
    elif sent["purpose"] == "recruit":
        command = Recruit(sent.get("side", ""), draft.raw, "hidden" in sent)
    elif sent["purpose"] != "next":
        raise Malformed(_NO_SUCH_PURPOSE)
    else:
        command = NextGame(own=draft.raw, end=True, same_cast="same_cast" in sent, prepare="prepare" in sent)
        # Before the step, whose push has every page ask for it.
        for picture in library.pictures_in(draft) if who.manages else ():
            services().store.pictures.give(live.id, picture)
    pipeline.submit(live, caller, sent.get("id") or secrets.token_hex(), command)
    if isinstance(command, Bring) and (item_id := source.removesuffix("/")).isalnum():
        library.save(*library.open(item_id), origin=own_side(live, who, command.seat)[1])
    return url_for("table.page", table_id=table_id, mode=mode)


@blueprint.post("/own")
def edit_own(table_id: str, mode: str) -> str:
    """A copy of what a seat plays goes to its player's library, once. The reply is the address of its editor."""
    live, caller = identity.by_cookie(table_id, mode)
    library, seat = my_library(), request.form.get("seat", "")
    draft, origin = own_side(live, live.participant(caller), seat)
    known = next((item for item in library.items(live.own_game.id) if item.label.origin == origin), None)
    item = known or library.add(live.own_game, draft, origin)
    return url_for("editor.page", item_id=item.id, table=table_id, view=mode, seat=seat)


@blueprint.get("/export")
def export(table_id: str, mode: str) -> Response:
    live, caller = identity.by_cookie(table_id, mode)
    who, store = live.participant(caller), services().store
    if not may_export(live.table, who):
        raise NotYours(_("Only the GM can export a table or, where there is none, a player."))
    with live.lock:
        fog.check_export(live.table, live.game, live.documents)
        _bring_export_up_to_date(live, caller)
        notes = store.notes.read(live.id, private_notes.owner(store, live.id, caller.id, who.viewer.person))
        write = partial(histories.write, live=live, store=store, exporter=who.viewer, own_notes=notes, last=live.seq)
    return packaged(live.table.title, write, store.pictures.names_at(live.id))


def _bring_export_up_to_date(live: LiveTable, caller: Caller) -> None:
    """So that the file is the table as it stands, and every open roll in it can be checked."""
    table = live.table
    if not table.history.exported:
        raise Late(_("The table has not been exported as it stands. Go back to it, and click “Export it”."))
    if table.history.exported == live.seq:
        return
    if not table.export_needs_consent:
        pipeline.submit(live, caller, secrets.token_hex(), Export())
    elif live.table_at(table.history.exported).game != table.game:
        raise Late(_("The game has moved on since your opponent agreed. Go back to it, and export it again."))
    elif table.dice.used:
        pipeline.submit(live, caller, secrets.token_hex(), RevealSeed())


def _form(live: LiveTable, purpose: str) -> Form:
    schema = live.own_game.content
    kinds = {"bring": schema.side, "recruit": schema.piece, "next": SCENARIO, "scene": SCENARIO}
    if purpose not in kinds:
        raise Malformed(_NO_SUCH_PURPOSE)
    return schema.forms[kinds[purpose]]
