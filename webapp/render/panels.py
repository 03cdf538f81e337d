"""The regions that belong to the table rather than to its game: people, orders, handouts and history."""

from collections.abc import Collection
from typing import Any

from engine.core.game.orders import standing_order
from engine.core.game.ui import Region
from engine.core.game.viewer import Viewer
from webapp.tables import bots, consent, handouts, returning
from webapp.tables.access import GM_NAME, Participant
from webapp.tables.live_table import LiveTable
from webapp.tables.own_content import in_secret, may_export
from webapp.tables.request import seats_on_offer
from webapp.tables.table import Table


def for_everyone(live: LiveTable, who: Participant, view: Any, present: Collection[Participant]) -> dict[str, Region]:
    table, viewer = live.table, who.viewer
    return {
        "presence": Region("table/header/presence.html", _presence(live, view, present)),
        "portraits": Region("table/data.html", ("portraits", handouts.portraits_for(table, live.game, viewer))),
        "handout-ids": Region("table/data.html", ("handout-ids", [h.id for h in table.handouts if h.is_for(viewer)])),
        "spotlight": Region("table/handouts/shown.html", _spotlight(table, viewer)),
    }


def returns(table: Table, who: Participant) -> list[tuple[int, str, bool]]:
    """Each request to come back that this viewer may answer: its id, the member's name, and whether that is theirs."""
    names = {member.id: member.name for member in table.members}
    asking = returning.to_answer(table, who) if who.mode in ("gm", "play") else []
    return [(asked.id, names[asked.member], asked.member == who.member) for asked in asking]


def covers_a_display(table: Table, present: Collection[Participant]) -> bool:
    """Nobody at a TV can close a handout, so the GM has to."""
    return any(who.mode == "display" and _spotlight(table, who.viewer) for who in present)


def _spotlight(table: Table, viewer: Viewer) -> tuple[object, ...] | None:
    shown, at = table.spotlight or (0, 0)
    lit = next((h for h in table.handouts if h.id == shown and h.is_for(viewer) and not viewer.gm), None)
    return (at, lit.title, lit.text, lit.picture) if lit else None


def for_players(live: LiveTable, who: Participant, view: Any) -> dict[str, Region]:
    # Whoever may export the table may also change its dice.
    table, decides = live.table, may_export(live.table, who)
    parts = {
        "seats": Region("table/panels/seats.html", _seats(live, who, view)),
        "orders": Region("table/panels/orders.html", _orders(live, who, view)),
        "undo": Region("table/header/undo.html", _undo(table, who)),
        "own-side": Region("table/panels/own_side.html", own_sides(live, who, view)),
        "fairness": Region("table/panels/fairness.html", (live.seeds[-1].hash, table.physical, decides)),
        "export": Region("table/panels/export.html", decides and _export(table)),
        **handouts_for(table, who),
    }
    if table.host:
        parts["proposal"] = Region("table/dock/proposal.html", _proposal(table, who))
    if who.viewer.amends:
        parts["history"] = Region("table/panels/history.html", {"points": table.restore_points, "timer": table.timer})
    return parts


def own_sides(live: LiveTable, who: Participant, view: Any) -> list[tuple[str, str]]:
    """The seats whose content this player may still edit or replace."""
    game = live.game
    if not (game.has_content and game.rules.status(view).preparing) or in_secret(live.table, game):
        return []
    return [(seat.id, str(seat.name)) for seat in game.rules.seats(view) if seat.id in who.viewer.seats]


def handouts_for(table: Table, who: Participant) -> dict[str, Region]:
    own = [handout for handout in reversed(table.handouts) if handout.is_for(who.viewer)]
    parts = {
        "handouts": Region("table/handouts/list.html", {"ids": [handout.id for handout in own], "gm": who.viewer.gm})
    }
    for handout in own:
        value: dict[str, object] = {name: getattr(handout, name) for name in ("id", "title", "text", "picture")}
        # Who else has it is the GM's secret.
        if who.viewer.gm:
            holders = handouts.holders(table, handout)
            lit = bool(holders and table.spotlight and table.spotlight[0] == handout.id)
            value |= {"shown_to": holders, "people": [(m.id, m.name) for m in table.members], "lit": lit}
        parts[f"handout-{handout.id}"] = Region("table/handouts/handout.html", value)
    return parts


def _presence(live: LiveTable, view: Any, present: Collection[Participant]) -> dict[str, object]:
    seat_names = {seat.id: seat.name for seat in live.game.rules.seats(view)}
    here = {who.member for who in present}
    people = [(m.name, [seat_names.get(seat, "") for seat in m.seats], m.id in here) for m in live.table.members]
    by_key = sorted({who.name for who in present if who.viewer.seats and not who.member})
    gm: list[tuple[str, list[str], bool]] = [(GM_NAME, [], any(who.mode == "gm" for who in present))]
    return {
        "people": [*([] if live.table.host else gm), *people, *((name, [], True) for name in by_key)],
        "display": any(who.mode == "display" for who in present),
    }


def _seats(live: LiveTable, who: Participant, view: Any) -> dict[str, object]:
    table = live.table
    offered = seats_on_offer(table, live.game, who.viewer)
    gm_seats = [seat for seat in live.game.rules.seats(view) if seat.gm_only]
    holders = {seat: member for member in table.members for seat in member.seats}
    return {
        "seats": [(seat, holders.get(seat.id), seat.id in table.away) for seat in offered],
        "gm_seats": gm_seats if who.viewer.gm else [],
        "bots": sorted(bots.seats(table, live.game) & {seat.id for seat in (*offered, *gm_seats)}),
        "solo": table.solo,
        "pace": table.pace,
        "members": table.members,
        "manages": who.manages,
        "hosted": bool(table.host),
        "locked": table.locked,
        "me": who.member,
    }


def _orders(live: LiveTable, who: Participant, view: Any) -> list[object]:
    given, players = live.game.rules.orders(view), live.table.players
    seats = [seat for seat in live.game.rules.seats(view) if who.viewer.controls(seat.id) and not seat.benched]
    return [
        (
            seat,
            players.get(seat.id, ""),
            [(k, standing_order(given, seat.id, k.id)) for k in live.game.rules.order_kinds],
        )
        for seat in sorted(seats, key=lambda seat: not seat.gm_only)
    ]


def _export(table: Table) -> dict[str, object]:
    view = "play" if table.host else "gm"
    return {"ready": bool(table.exported), "asks": consent.export_needs_consent(table), "view": view}


def _undo(table: Table, who: Participant) -> dict[str, object] | None:
    action, viewer = table.action, who.viewer
    if action is None or (table.curtained(viewer) and not viewer.gm):
        return None
    asks = bool(table.host and consent.opponents(table, who.member))
    # With nobody to ask, a player can undo anything, and one button will do.
    own = action.retractable and action.person == viewer.person and (asks or not table.host or not viewer.seats)
    if not (own or viewer.gm or (table.host and viewer.seats)):
        return None
    told = action.note and action.note.seen_by(viewer)
    return {
        "since": action.since,
        "own": own,
        "asks": asks,
        "ruleset": table.ruleset,
        "note": told,
    }


def _proposal(table: Table, who: Participant) -> dict[str, object] | None:
    if table.proposal is None:
        return None
    by = table.proposal.member
    asked = consent.is_asked(table, who.member)
    return {"proposal": table.proposal, "ruleset": table.ruleset, "own": who.member == by, "asked": asked}
