"""What a viewer may know. Everything is copied in by name, so a new field is secret until it is listed."""

from engine.core.data import Data
from engine.core.decisions import Decision
from engine.core.viewer import Viewer
from engine.tactics.state import Battle, Bid, Clash


class View(Data, frozen=True):
    """The battle has the same shape as the real one, so that the rules can check a command against it."""

    viewer: Viewer
    battle: Battle


def view_of(battle: Battle, viewer: Viewer) -> View:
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
        # A GM may be playing against any clan, and so sees no sealed bid at all.
        bids=tuple(bid if bid.clan in viewer.seats else Bid(bid.clan, None) for bid in battle.bids),
        order=battle.order,
        turn=battle.turn,
        clash=_clash(battle.clash, viewer),
        last_clash=_clash(battle.last_clash, viewer),
        decisions=tuple(
            d if viewer.controls(d.seat) else Decision(d.kind, d.seat, "", "", (), "", id=d.id)
            for d in battle.decisions
        ),
        orders=tuple(order for order in battle.orders if viewer.controls(order.seat)),
        outcome=battle.outcome,
        stamp=battle.stamp,
    )
    return View(viewer, known)


def _clash(clash: Clash | None, viewer: Viewer) -> Clash | None:
    """Breaks that were set ahead are the attacker's secret until each is paid."""
    if clash is None:
        return None
    return Clash(
        clash.id, clash.user, clash.technique, clash.shots, clash.stage, clash.area,
        risky=clash.risky, charged=clash.charged, reaction=clash.reaction, spent=clash.spent, faces=clash.faces,
        planned=tuple(spend for spend in clash.planned if spend.clan in viewer.seats),
    )  # fmt: skip
