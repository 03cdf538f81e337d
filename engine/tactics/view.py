"""What a viewer may know. Everything is copied in by name, so a new field is secret until it is listed."""

from collections.abc import Iterator

from engine.core.contract import BaseView
from engine.core.decisions import Decision, Order
from engine.core.viewer import Viewer
from engine.tactics.content import Sheet, Technique
from engine.tactics.state import Battle, Bid, Clash, Shot, Unit
from engine.tactics.swagger import ORDER_KINDS


class View(BaseView, frozen=True):
    """The battle has the same shape as the real one, so that the rules can check a command against it."""

    battle: Battle


def view_of(battle: Battle, viewer: Viewer) -> View:
    # A GM may be playing against any other clan, and so shares only the secrets of the GM's own.
    own = [
        clan.id for clan in battle.clans if (clan.id in viewer.seats and not viewer.borrowed) or (clan.gm and viewer.gm)
    ]
    secret = {unit.id for unit in battle.units if unit.veiled and not viewer.controls(unit.clan)}
    known = Battle(
        title=battle.title,
        blurb=battle.blurb,
        options=battle.options,
        grid=battle.grid,
        clans=battle.clans,
        units=tuple(_blank(unit) if unit.id in secret else unit for unit in battle.units) if secret else battle.units,
        lurkers=battle.lurkers if viewer.gm else (),
        round_limit=battle.round_limit,
        hold=battle.hold,
        open_doors=battle.open_doors,
        phase=battle.phase,
        round=battle.round,
        bids=tuple(bid if bid.clan in own else Bid(bid.clan, None) for bid in battle.bids),
        order=battle.order,
        turn=battle.turn,
        clash=_clash(battle.clash, own, secret),
        last_clash=_clash(battle.last_clash, own, secret),
        decisions=tuple(
            d if viewer.controls(d.seat) else Decision(d.kind, d.seat, "", "", (), "", id=d.id)
            for d in battle.decisions
        ),
        orders=tuple(_orders(battle, viewer, own)),
        outcome=battle.outcome,
        taken_back=battle.taken_back,
        stamp=battle.stamp,
    )
    return View(viewer, known)


def _orders(battle: Battle, viewer: Viewer, own: list[str]) -> Iterator[Order]:
    for clan in (clan.id for clan in battle.clans if viewer.controls(clan.id)):
        if clan in own or clan not in battle.private_orders:
            yield from (order for order in battle.orders if order.seat == clan)
        else:
            yield from (Order(clan, kind.id, "private") for kind in ORDER_KINDS)


def _blank(unit: Unit) -> Unit:
    """Sure to hit and easy to hit, so that nothing is refused that the true numbers would allow."""
    real = unit.sheet
    weapon = Technique("weapon", real.weapon.name, most=0)
    sheet = Sheet(
        real.id, real.name, real.role, 1, 0, 0, 100, weapon, real.start, real.emblem, real.blurb, leader=real.leader
    )
    return Unit(
        unit.id, sheet, unit.clan, unit.tile, unit.facing, min(1, unit.hp),
        conditions=unit.conditions, channel=unit.channel, acted=unit.acted, path=unit.path, veiled=True, blank=True,
    )  # fmt: skip


def _clash(clash: Clash | None, own: list[str], secret: set[str]) -> Clash | None:
    """Breaks that were set ahead are the attacker's secret until each is paid."""
    if clash is None:
        return None
    shots = tuple(
        Shot(s.target, None, s.roll and -1, s.hit, 0 if s.target in secret else s.amount)
        if {s.target, clash.user} & secret
        else s
        for s in clash.shots
    )
    return Clash(
        clash.id, clash.user, clash.technique, shots, clash.stage, clash.area,
        risky=clash.risky, charged=clash.charged, reaction=clash.reaction, spent=clash.spent, faces=clash.faces,
        planned=tuple(spend for spend in clash.planned if spend.clan in own),
    )  # fmt: skip
