"""Links: making them, following one, and taking a seat."""

import secrets
from contextlib import suppress

import segno
from flask import Blueprint, redirect, render_template, request, session, url_for
from flask.typing import ResponseReturnValue

from engine.core.data import MAX_NAME_LENGTH
from engine.core.errors import NotYours, Refusal, require
from engine.core.game.viewer import PUBLIC
from engine.core.messages import Words, _
from webapp import identity
from webapp.common import addresses
from webapp.common.statuses import status_of
from webapp.services import services
from webapp.tables import access, pipeline, private_notes, turns
from webapp.tables.access import Caller, Mode, digest
from webapp.tables.commands.people import AskToReturn, Claim, Join, RecordWithdrawal, WithdrawReturn
from webapp.tables.events import Link
from webapp.tables.handlers.seating import LOCKED
from webapp.tables.live_table import LiveTable
from webapp.tables.parts.people import Member
from webapp.tables.seats import player_seats, seats_on_offer
from webapp.web import hosts, public, replays
from webapp.web.library.sharing import OFFERED_LIBRARY

blueprint = Blueprint("joining", __name__)

_SHARED_LINKS: dict[str, Link] = {"invite": "invite", "display": "display"}


@blueprint.get("/join/<key>")
def follow(key: str) -> ResponseReturnValue:
    """Only adds a role to this browser. Chat programs fetch links, so no seat is taken here."""
    opens = services().store.access.key(digest(key))
    if opens is None and services().libraries.opened_by(digest(key)):
        session[OFFERED_LIBRARY] = digest(key)
        return redirect(url_for("sharing.offer"), 303)
    if opens is None and hosts.accepts(key):
        return redirect(url_for("home.home"), 303)
    if opens is None:
        sentence = _("This link does not open any table. It may have been replaced: ask whoever sent it for a new one.")
        return render_template("site/error.html", sentence=sentence), 404
    table_id, role = opens
    private_notes.pass_on(services().store, table_id, digest(key), identity.person())
    services().store.access.add_role(identity.person(), table_id, role, digest(key))
    if access.subjects([role], "replay"):
        return redirect(replays.shared_address(table_id, role), 303)
    if role == access.INVITE_ROLE or access.subjects([role], "claim"):
        return redirect(url_for(".choose_seat", table_id=table_id), 303)
    return _to_table(table_id, access.mode_of(role))


@blueprint.route("/t/<table_id>/join", methods=["GET", "POST"])
def choose_seat(table_id: str) -> ResponseReturnValue:
    live = services().registry.load(table_id)
    caller = Caller(identity.person(), services().store.access.roles(identity.person(), table_id), "play")
    with suppress(NotYours):
        if live.participant(caller).member:
            return _to_table(table_id, "play")
    table, newcomer = live.table, access.member_id(live.id, caller.id)
    invited, awaited = access.INVITE_ROLE in caller.roles, _awaited(live, caller)
    if not (invited or awaited):
        raise NotYours(access.why_shut_out(set(caller.roles) & {access.REMOVED_ROLE}, table, "play"))
    if "withdraw" in request.form:
        if table.people.has_asked(newcomer):
            pipeline.submit(live, caller, secrets.token_hex(), WithdrawReturn(newcomer))
        return redirect(url_for(".choose_seat", table_id=table_id), 303)
    if invited and (approved := table.people.approved_for(newcomer)):
        _claim(live, caller, approved.member, with_notes=approved.by_member)
        return _to_table(table_id, "play")
    error: Words = ""
    status = 200
    if request.method == "POST":
        try:
            _join(live, caller)
            return redirect(url_for(".choose_seat", table_id=table_id, asked=request.form.get("asking")), 303)
        except Refusal as refusal:
            error, status = refusal.reason, status_of(refusal)
    if asked_for := table.people.member(request.args.get("asked", "")):
        if table.people.has_asked(newcomer):
            others: list[Words] = [member.name for member in table.people.approvers(asked_for.id)]
            approvers = [turns.THE_GM] if table.has_gm else others
            return render_template("site/returning.html", live=live, name=asked_for.name, approvers=approvers), 202
        error = error or _(
            "You were not let in as {name}. Ask the others why, and then try again.", name=asked_for.name
        )
    closed = table.people.locked and newcomer != table.people.host
    return render_template(
        "site/join.html",
        live=live,
        seats=[seat for seat in seats_on_offer(table.without_guest_up(), live.own_game, PUBLIC) if not seat.benched],
        awaited=awaited,
        askable=[member for member in table.people.members if invited and member not in awaited],
        closed=LOCKED if closed else "",
        error=error,
        typed=request.form,
    ), 403 if closed and not awaited else status


@blueprint.post("/t/<table_id>/<any(gm, play):mode>/links")
def links(table_id: str, mode: Mode) -> str:
    live, caller = identity.by_cookie(table_id, mode)
    who = live.participant(caller)
    roles = {"invite": access.INVITE_ROLE, "display": access.DISPLAY_ROLE} if who.manages else {}
    if mode == "gm":
        roles["own"] = access.GM_ROLE
    else:
        roles["own"] = f"member:{who.member}" if who.member else f"seat:{who.viewer.seats[0]}"
    awaited = {f"claim:{member.id}": member.name for member in _unclaimed(live) if who.manages}
    roles |= {role: role for role in awaited}
    if leaked := request.form.get("replace"):
        _withdraw(live, caller, leaked, roles)
    base = public.address(live.table.people.address)
    keys = dict(zip(roles, access.mint(services().store, table_id, *roles.values()), strict=True))
    private_notes.pass_on(services().store, table_id, caller.id, digest(keys["own"]))
    urls = {name: f"{base}/join/{key}" for name, key in keys.items()}
    return render_template(
        "table/panels/links.html",
        links={name: (url, segno.make_qr(url).png_data_uri()) for name, url in urls.items()},
        reach=addresses.reach(base),
        address=live.table.people.address,
        port=public.port(),
        awaited=awaited,
        hosted=not live.table.has_gm,
    )


def _withdraw(live: LiveTable, caller: Caller, leaked: str, own: dict[str, str]) -> None:
    """A GM can also withdraw a player's personal links, and a seat's keys."""
    others = [f"member:{member.id}" for member in live.table.people.members]
    others += [f"seat:{seat.id}" for seat in player_seats(live.table, live.game)]
    role = own.get(leaked) or (leaked if leaked in others and live.participant(caller).viewer.gm else "")
    if not role:
        raise NotYours(_("That link is not yours to replace."))
    # The link that brings a member back to an imported table is one of their personal links.
    for each in (role, *(f"claim:{member}" for member in access.subjects([role], "member"))):
        services().store.access.withdraw_keys(live.id, each, sparing=caller.id)
    pipeline.submit(live, caller, secrets.token_hex(), RecordWithdrawal(_SHARED_LINKS.get(leaked, "personal")))


def _awaited(live: LiveTable, caller: Caller) -> list[Member]:
    """Whom this person may come back as, at an imported table: by a link of their own, or as whoever imported it."""
    importer = live.table.people.host == access.member_id(live.id, caller.id)
    theirs = access.subjects(caller.roles, "claim")
    return [member for member in _unclaimed(live) if importer or member.id in theirs]


def _unclaimed(live: LiveTable) -> list[Member]:
    people = live.table.people
    return [member for member in people.members if member.id in people.unclaimed]


def _join(live: LiveTable, caller: Caller) -> None:
    name = request.form.get("name", "").strip()
    require(len(name) <= MAX_NAME_LENGTH, _("A name is at most {limit} characters long.", limit=MAX_NAME_LENGTH))
    member = access.member_id(live.id, caller.id)
    if claimed := request.form.get("returning", ""):
        if claimed not in (each.id for each in _awaited(live, caller)):
            raise NotYours(_("That takes their own link, and they may have come back already."))
        _claim(live, caller, claimed, with_notes=True)
        return
    if access.INVITE_ROLE not in caller.roles:
        raise NotYours(_("You need an invite to join as someone new."))
    if asked_for := request.form.get("asking", ""):
        pipeline.submit(live, caller, secrets.token_hex(), AskToReturn(asked_for, member))
        return
    try:
        pipeline.submit(live, caller, secrets.token_hex(), Join(member, name, request.form.get("seat", "")))
    except Refusal:
        if not live.table.people.member(member):
            raise
    services().store.access.add_role(caller.id, live.id, f"member:{member}")


def _claim(live: LiveTable, caller: Caller, member: str, *, with_notes: bool) -> None:
    seq = pipeline.submit(live, caller, secrets.token_hex(), Claim(member, access.member_id(live.id, caller.id)))
    if not with_notes:
        with live.lock:
            private_notes.set_aside(services().store, live.id, member, seq)
    # The role comes after the claim, so that nobody holds it who was refused. A link's role ends with the link.
    by_link = f"claim:{member}" if f"claim:{member}" in caller.roles else None
    services().store.access.add_role(caller.id, live.id, f"member:{member}", by_link)


def _to_table(table_id: str, mode: Mode) -> ResponseReturnValue:
    return redirect(url_for("table.page", table_id=table_id, mode=mode), 303)
