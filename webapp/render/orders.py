"""The Orders tab, and what the dock shows of the orders and plans that are given ahead by post."""

from collections.abc import Iterable

from engine.core.game.orders import DEFAULT, Order, OrderKind, kinds_offered, standing_order
from engine.core.game.ui import Region
from engine.core.game.viewer import Seat, Viewer
from webapp.tables.live_table import LiveTable

# It is asked for like a game's own tab, under an id that no game's has.
TAB = ":orders"


def is_by_post(live: LiveTable) -> bool:
    return bool(live.game.rules.is_by_post(live.table.game))


def tab(live: LiveTable, viewer: Viewer) -> Region:
    rules, seen, by_post = live.game.rules, live.seen_by(viewer), is_by_post(live)
    kinds, given, players = (
        kinds_offered(rules.order_kinds, by_post),
        rules.orders(seen.view),
        live.table.people.players,
    )
    own = [seat for seat in seen.seats if viewer.controls(seat.id) and not seat.benched]
    new = _without_orders(live, viewer, own) if by_post else []
    seats = [
        (seat, players.get(seat.id, ""), [_row(kind, given, seat.id, by_post) for kind in kinds], seat in new)
        for seat in sorted(own, key=lambda seat: not seat.gm_only)
    ]
    return Region("table/panels/orders.html", {"by_post": by_post, "seats": seats, "default": DEFAULT})


def _row(kind: OrderKind, given: tuple[Order, ...], seat: str, by_post: bool) -> dict[str, object]:
    choice = kind.given(given, seat, by_post=by_post)
    is_default = not standing_order(given, seat, kind.id, "")
    return {"kind": kind, "choice": choice, "label": kind.label_of(choice), "is_default": is_default}


def ahead(live: LiveTable, viewer: Viewer, may_plan: bool) -> Region:
    """The steps that the viewer has planned. Someone who has given no order yet is pointed to the tab."""
    if not is_by_post(live):
        return Region("table/dock/ahead.html", None)
    seen = live.seen_by(viewer)
    value = {
        "is_new": bool(_without_orders(live, viewer, seen.seats)),
        "steps": [(plan.seat, step.id, step.words) for plan in live.game.rules.plans(seen.view) for step in plan.steps],
        "may_plan": may_plan,
    }
    return Region("table/dock/ahead.html", value)


def _without_orders(live: LiveTable, viewer: Viewer, seats: Iterable[Seat]) -> list[Seat]:
    """Of the seats that are the viewer's own. A GM's are those that no player can take."""
    rules, bots = live.game.rules, live.table.people.bots
    if not rules.order_kinds or viewer.borrowed:
        return []
    ordered = {order.seat for order in rules.orders(live.seen_by(viewer).view)}
    own = (seat for seat in seats if seat.id in viewer.seats or (viewer.gm and seat.gm_only))
    return [seat for seat in own if not (seat.benched or seat.id in ordered or seat.id in bots)]
