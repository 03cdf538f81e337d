"""Standing orders: how much Swagger to spend at each Break, and the other choices that can be made ahead."""

from engine.api import ASK, Choice, OrderKind, average
from engine.tactics.messages.offers import ORDERS, OrderChoice
from engine.tactics.messages.plans import ByPost
from engine.tactics.model.state import Battle, Clash, Moment, Unit
from engine.tactics.rules import clash_rolls, swagger

_ASK = Choice(ASK, OrderChoice.ask)
_AMOUNTS = (_ASK, Choice("never", OrderChoice.never), Choice("one", OrderChoice.one), Choice("all", OrderChoice.all))
_LIKELY = Choice("likely", ByPost.likely)
_LETHAL, _LETHAL_ALL = Choice("lethal", ByPost.lethal), Choice("lethal_all", ByPost.lethal_all)
_TO_STAND, _TO_FELL = Choice("to_stand", ByPost.to_stand), Choice("to_fell", ByPost.to_fell)
_MOST = {"never": 0, "one": 1, "all": swagger.CAP, _LIKELY.id: 1, _LETHAL.id: 1}
_EVEN_CHANCE = 50


def _spending(kind: str, by_post: str = "never", *conditions: Choice) -> OrderKind:
    hint = ByPost.on_average if conditions else ""
    return OrderKind(kind, ORDERS[kind], _AMOUNTS, by_post, conditions, hint=hint)


RESERVE = OrderKind(
    "reserve",
    ByPost.reserve,
    (Choice(ASK, ByPost.no_reserve), *(Choice(str(kept), ByPost.keep(kept)) for kept in (1, 2, 3, 5))),
    only_by_post=True,
)
LAPSE = OrderKind(
    "lapse", ByPost.lapse, (Choice(ASK, ByPost.drop_all), Choice("next", ByPost.go_on)), "next", only_by_post=True
)
KINDS = (
    _spending("bid"),
    _spending("guard", _LETHAL.id, _LIKELY, _LETHAL, _LETHAL_ALL),
    _spending("brace", _TO_STAND.id, _TO_STAND),
    _spending("riposte", _LETHAL.id, _LETHAL),
    _spending("aim", "never", _LETHAL),
    _spending("force", _TO_FELL.id, _TO_FELL),
    _spending("venom"),
    OrderKind("facing", ORDERS["facing"], (_ASK, Choice("auto", OrderChoice.nearest_enemy)), "auto"),
    RESERVE,
    LAPSE,
)
BY_ID = {kind.id: kind for kind in KINDS}


def holding(battle: Battle, clan: str, kind: str, *, present: bool) -> str:
    """The choice that answers this kind of question. A Tactician who is choosing an Action is `present`."""
    return BY_ID[kind].holding(battle.orders, clan, by_post=battle.by_post, present=present)


def spare(battle: Battle, clan: str, pool: int) -> int:
    """What orders may spend of this much Swagger."""
    kept = RESERVE.given(battle.orders, clan, by_post=battle.by_post)
    return max(0, pool - int(kept)) if kept.isdigit() else pool


def has_condition(order: str) -> bool:
    return order in {choice.id for choice in (_LIKELY, _LETHAL, _LETHAL_ALL, _TO_STAND, _TO_FELL)}


def bid(order: str, pool: int) -> int:
    return min(pool, _MOST[order])


def at_break(battle: Battle, clash: Clash, moment: Moment, clan: str, order: str, pool: int) -> int:
    """What an order spends. For one that has a condition, `battle` and `clash` are as its clan sees them."""
    most = min(pool, _MOST.get(order, swagger.CAP))
    if not has_condition(order):
        return most if order in _MOST else 0
    user = battle.unit(clash.user)
    targets = [unit for unit in clash_rolls.targets(battle, clash) if battle.hostile(user, unit) and not unit.blank]
    targets = [unit for unit in targets if clan in (user.clan, unit.clan)]
    if order == _LIKELY.id:
        return most if any(clash_rolls.hit_percent(battle, clash, unit) > _EVEN_CHANCE for unit in targets) else 0
    if order in (_LETHAL.id, _LETHAL_ALL.id):
        return most if _knock_outs(battle, clash, targets) else 0
    trials = (clash_rolls.with_spend(clash, moment, clan, amount) for amount in range(most + 1))
    fallen = [_knock_outs(battle, trial, targets) for trial in trials]
    return fallen.index(min(fallen) if order == _TO_STAND.id else max(fallen))


def _knock_outs(battle: Battle, clash: Clash, targets: list[Unit]) -> int:
    """If they are hit, and the dice roll their average."""
    if clash.technique.does != "damage":
        return 0
    rolled = average(clash_rolls.amount_roll(battle, clash))
    return sum(clash_rolls.protection(battle, clash, unit).dealt(rolled) >= unit.hp for unit in targets)
