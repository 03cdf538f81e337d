"""What a viewer may know. Everything is copied in by name, so a new field is secret until it is listed."""

from collections.abc import Iterator

from engine.core.data import Data
from engine.core.decisions import Decision, Order
from engine.core.viewer import Viewer
from engine.tactics.state import Battle, Bid, Clash
from engine.tactics.swagger import ORDER_KINDS


class View(Data, frozen=True):
    """The battle has the same shape as the real one, so that the rules can check a command against it."""

    viewer: Viewer
    battle: Battle


def view_of(battle: Battle, viewer: Viewer) -> View:
    # A GM may be playing against any other clan, and so shares only the secrets of the GM's own.
    own = [clan.id for clan in battle.clans if clan.id in viewer.seats or (clan.gm and viewer.gm)]
    known = Battle(
        title=battle.title,
        blurb=battle.blurb,
        options=battle.options,
        grid=battle.grid,
        clans=battle.clans,
        units=battle.units,
        round_limit=battle.round_limit,
        hold=battle.hold,
        open_doors=battle.open_doors,
        phase=battle.phase,
        round=battle.round,
        bids=tuple(bid if bid.clan in own else Bid(bid.clan, None) for bid in battle.bids),
        order=battle.order,
        turn=battle.turn,
        clash=_clash(battle.clash, own),
        last_clash=_clash(battle.last_clash, own),
        decisions=tuple(
            d if viewer.controls(d.seat) else Decision(d.kind, d.seat, "", "", (), "", id=d.id)
            for d in battle.decisions
        ),
        orders=tuple(_orders(battle, viewer, own)),
        outcome=battle.outcome,
        stamp=battle.stamp,
    )
    return View(viewer, known)


def _orders(battle: Battle, viewer: Viewer, own: list[str]) -> Iterator[Order]:
    for clan in (clan.id for clan in battle.clans if viewer.controls(clan.id)):
        if clan in own or clan not in battle.private_orders:
            yield from (order for order in battle.orders if order.seat == clan)
        else:
            yield from (Order(clan, kind.id, "private") for kind in ORDER_KINDS)


def _clash(clash: Clash | None, own: list[str]) -> Clash | None:
    """Breaks that were set ahead are the attacker's secret until each is paid."""
    if clash is None:
        return None
    return Clash(
        clash.id, clash.user, clash.technique, clash.shots, clash.stage, clash.area,
        risky=clash.risky, charged=clash.charged, reaction=clash.reaction, spent=clash.spent, faces=clash.faces,
        planned=tuple(spend for spend in clash.planned if spend.clan in own),
    )  # fmt: skip
