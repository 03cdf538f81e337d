"""Between a library and a table: bringing things to it, and exporting it."""

import secrets
from functools import partial

from flask import Blueprint, Response, render_template, request, url_for

from engine.core.data import Command
from engine.core.drafts import Draft
from engine.core.errors import Late, Malformed, NotYours
from engine.core.forms import Form
from engine.core.workshop import SCENARIO
from webapp.files import histories
from webapp.library import sources
from webapp.storage.store import as_json
from webapp.tables import consent
from webapp.tables.access import Caller, Standpoint, digest
from webapp.tables.commands import Bring, Export, NextGame, Recruit, RevealSeed
from webapp.tables.own_content import may_export
from webapp.tables.room import Room
from webapp.web import identity
from webapp.web.services import services
from webapp.web.shelves import my_shelf, packaged

blueprint = Blueprint("at_table", __name__, url_prefix="/t/<table_id>/<view:mode>")


@blueprint.get("/library")
def choices(table_id: str, mode: str) -> str:
    room, caller = identity.by_cookie(table_id, mode)
    who, purpose = room.standpoint(caller), request.args.get("purpose", "")
    form, view = _form(room, purpose), room.view(who.viewer)
    found = sources.sources(my_shelf(), room.rules, form, request.args.get("q", ""))
    status = room.rules.status(view)
    return render_template(
        "library/at_table.html",
        purpose=purpose,
        solo=room.table.solo,
        rules=room.rules,
        noun=form.noun,
        found=[source for source in found if source.own or purpose == "bring"],
        most=sources.MOST_SHOWN,
        blank=False,
        sides=room.rules.ledger(view).sides if who.viewer.gm else (),
        gm=who.viewer.gm,
        running=who.manages and not (status.over or status.preparing),
    )


@blueprint.post("/library")
def use(table_id: str, mode: str) -> str:
    """The reply is the table's address."""
    room, caller = identity.by_cookie(table_id, mode)
    shelf, sent, who = my_shelf(), request.form, room.standpoint(caller)
    form, source = _form(room, sent.get("purpose", "")), sent.get("source", "")
    draft = Draft.of(room.rules.workshop.forms, form.id, sources.fetch(shelf, room.rules, form, source)[0])
    draft.reidentify()
    draft.finished()
    command: Command
    if sent["purpose"] == "bring":
        command = Bring(sent.get("seat", ""), draft.raw)
    elif sent["purpose"] == "recruit":
        command = Recruit(sent.get("side", ""), draft.raw, "hidden" in sent)
    else:
        command = NextGame(own=draft.raw, end=True, same_cast="same_cast" in sent, prepare="prepare" in sent)
        # Before the step, whose push has every page ask for it.
        for picture in shelf.pictures_in(draft) if who.manages else ():
            services().store.belongings.give_picture(room.id, picture)
    room.submit(caller, sent.get("id") or secrets.token_hex(), command)
    if isinstance(command, Bring) and (item_id := source.removesuffix("/")).isalnum():
        shelf.save(*shelf.open(item_id), origin=_own(room, who, command.seat)[1])
    return url_for("table.page", table_id=table_id, mode=mode)


@blueprint.post("/own")
def edit_own(table_id: str, mode: str) -> str:
    """A copy of what a seat plays goes to its player's library, once. The reply is the address of its editor."""
    room, caller = identity.by_cookie(table_id, mode)
    shelf, seat = my_shelf(), request.form.get("seat", "")
    draft, origin = _own(room, room.standpoint(caller), seat)
    known = next((item for item in shelf.items(room.rules.id) if item.label.origin == origin), None)
    item = known or shelf.add(room.rules, draft, origin)
    return url_for("editor.page", item_id=item.id, table=table_id, view=mode, seat=seat)


@blueprint.get("/export")
def export(table_id: str, mode: str) -> Response:
    room, caller = identity.by_cookie(table_id, mode)
    who, store = room.standpoint(caller), services().store
    if not may_export(room.table, who):
        raise NotYours("Only the GM can export a table or, where there is none, a player.")
    with room.lock:
        _bring_export_up_to_date(room, caller)
        write = partial(histories.write, room=room, store=store, exporter=who.viewer, last=room.seq)
    return packaged(room.table.title, write, store.belongings.pictures_of(room.id))


def _bring_export_up_to_date(room: Room, caller: Caller) -> None:
    """So that the file is the table as it stands, and every open roll in it can be checked."""
    table = room.table
    if not table.exported:
        raise Late("The table has not been exported as it stands. Go back to it, and click “Export it”.")
    if table.exported == room.seq:
        return
    if not consent.export_needs_consent(table):
        room.submit(caller, secrets.token_hex(), Export())
    elif room.table_at(table.exported).game != table.game:
        raise Late("The game has moved on since your opponent agreed. Go back to it, and export it again.")
    elif table.dice_used:
        room.submit(caller, secrets.token_hex(), RevealSeed())


def _form(room: Room, purpose: str) -> Form:
    workshop = room.rules.workshop
    kinds = {"bring": workshop.side, "recruit": workshop.piece, "next": SCENARIO}
    if purpose not in kinds:
        raise Malformed("That is not something that a library is used for.")
    return workshop.forms[kinds[purpose]]


def _own(room: Room, who: Standpoint, seat: str) -> tuple[Draft, str]:
    """What a seat plays, and a hash that stays the same until that changes."""
    workshop, view = room.rules.workshop, room.view(who.viewer)
    playable = [each.id for each in room.rules.seats(view) if not each.gm_only]
    if seat not in playable or not who.viewer.controls(seat):
        raise NotYours("That is not your seat.")
    draft = Draft.of(workshop.forms, workshop.side, workshop.own(view, seat))
    draft = Draft.of(draft.forms, draft.kind, sources.detached(draft, [draft.root], draft.root.form)[0])
    return draft, digest(room.id, seat, as_json(draft.raw))
