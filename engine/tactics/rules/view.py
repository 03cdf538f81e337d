"""What a viewer may know. Everything is copied in by name, so a new field is secret until it is listed."""

from collections.abc import Iterator

from engine.api import (
    OMITTED,
    PRIVATE,
    BaseView,
    Decision,
    Order,
    Viewer,
    kinds_offered,
    own_decision,
    own_order,
    plans_known_to,
    showing,
)
from engine.tactics.model.content import Sheet, Technique
from engine.tactics.model.party import Stakes
from engine.tactics.model.state import (
    HIDDEN_ROLL,
    Battle,
    Bid,
    Channel,
    Clan,
    Clash,
    Outcome,
    PastMove,
    Shot,
    Spend,
    TimedCondition,
    Turn,
    Unit,
)
from engine.tactics.rules import fog_map, fog_view, last_clash, orders
from engine.tactics.rules.party import privacy

_sheet = showing(
    Sheet,
    "id name role hp move jump accuracy weapon start emblem blurb evade shield mitigation abilities items reaction "
    "leader veiled hidden group light dark_sight",
)
_channel = showing(Channel, "ability target turns risky fresh")
_unit = showing(
    Unit,
    "id clan tile facing hp abilities items used acted reacted path veiled member",
    sheet=_sheet,
    conditions=showing(TimedCondition, "condition turns fresh"),
    channel=_channel,
)
_clan = showing(Clan, "id name team tier zone emblem blurb gm swagger deployed benched places")
_turn = showing(
    Turn, "unit moved acted committed walked", strides=showing(PastMove, "tile facing rush", channel=_channel)
)
_shot = showing(Shot, "target chance roll hit amount")
_spend = showing(Spend, "moment clan amount")
_outcome = showing(Outcome, "team reason")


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
        house_rules=battle.house_rules,
        grid=battle.grid,
        clans=tuple(map(_clan, battle.clans)),
        units=tuple(_blank(unit) if unit.id in secret else unit for unit in map(_unit, battle.units)),
        lurkers=tuple(_unit(unit) for unit in battle.lurkers if viewer.gm or _is_own_ambusher(unit, viewer)),
        round_limit=battle.round_limit,
        hold=battle.hold,
        open_doors=battle.open_doors,
        phase=battle.phase,
        round=battle.round,
        bids=tuple(_bid(bid, viewer, own) for bid in battle.bids),
        order=battle.order,
        turn=battle.turn and _turn(battle.turn),
        clash=_clash(battle.clash, own, secret),
        last_clash=_clash(last_clash.known_to(battle, viewer), own, secret),
        decisions=tuple(_decision(decision, viewer) for decision in battle.decisions),
        by_post=battle.by_post,
        orders=tuple(_orders(battle, viewer, own)),
        plans=plans_known_to(battle.plans, viewer),
        outcome=battle.outcome and _outcome(battle.outcome),
        taken_back=battle.taken_back,
        stamp=battle.stamp,
        party=battle.party and privacy.as_seen(battle.party, viewer),
        stakes=battle.stakes and Stakes(),
    )
    return View(viewer, fog_view.through_fog(known, battle, viewer) if fog_map.uses_fog(battle) else known)


def _bid(bid: Bid, viewer: Viewer, own: list[str]) -> Bid:
    is_known = bid.clan in own or (bid.by_gm and viewer.gm)
    return Bid(bid.clan, bid.amount if is_known else None)


def _is_own_ambusher(unit: Unit, viewer: Viewer) -> bool:
    """A seat knows of its units that start hidden, but not of those that the GM hides."""
    return unit.sheet.hidden and unit.clan in viewer.seats


def _decision(decision: Decision, viewer: Viewer) -> Decision:
    """The others learn only who is being asked, and at which Break."""
    if viewer.controls(decision.seat):
        return own_decision(decision)
    return Decision(decision.kind, decision.seat, piece="", question="", choices=(), default="", id=decision.id)


def _orders(battle: Battle, viewer: Viewer, own: list[str]) -> Iterator[Order]:
    for clan in (clan.id for clan in battle.clans if viewer.controls(clan.id)):
        if clan in own or clan not in battle.private_orders:
            yield from (own_order(order) for order in battle.orders if order.seat == clan)
        else:
            yield from (Order(clan, kind.id, PRIVATE) for kind in kinds_offered(orders.KINDS, battle.by_post))


def _blank(unit: Unit) -> Unit:
    """Sure to hit and easy to hit, so that nothing is refused that the true numbers would allow."""
    real = unit.sheet
    weapon = Technique("weapon", real.weapon.name, most=0)
    sheet = Sheet(
        real.id, real.name, real.role, hp=1, move=0, jump=0, accuracy=100, weapon=weapon,
        start=real.start, emblem=real.emblem, blurb=real.blurb, leader=real.leader,
    )  # fmt: skip
    return Unit(
        unit.id, sheet, unit.clan, unit.tile, unit.facing, min(1, unit.hp),
        conditions=unit.conditions, channel=unit.channel, acted=unit.acted, path=unit.path, veiled=True, blank=True,
    )  # fmt: skip


def _shot_as_seen(shot: Shot, user: str, secret: set[str]) -> Shot:
    if user not in secret and shot.target not in secret:
        return _shot(shot)
    roll = HIDDEN_ROLL if shot.roll else shot.roll
    return Shot(shot.target, chance=None, roll=roll, hit=shot.hit, amount=0 if shot.target in secret else shot.amount)


def _clash(clash: Clash | None, own: list[str], secret: set[str]) -> Clash | None:
    """Breaks that were set ahead are the attacker's secret until each is paid."""
    if clash is None:
        return None
    shots = tuple(_shot_as_seen(shot, clash.user, secret) for shot in clash.shots)
    return Clash(
        clash.id, clash.user, clash.technique, shots, clash.stage, clash.area,
        risky=clash.risky, charged=clash.charged, reaction=clash.reaction, faces=clash.faces,
        spent=tuple(map(_spend, clash.spent)),
        planned=tuple(_spend(spend) for spend in clash.planned if spend.clan in own),
        provoked_by=_clash(clash.provoked_by or None, own, secret) or OMITTED,
    )  # fmt: skip
