"""The Swagger Pool, and the standing orders for spending it."""

from engine.api import ASK, Choice, OrderKind, standing_order
from engine.tactics.messages.offers import ORDERS, OrderChoice
from engine.tactics.model.state import Battle
from engine.tactics.rules.play import Play

CAP = 10
FOR_RISKY = 1

_ASK = Choice(ASK, OrderChoice.ask)
_AMOUNTS = (_ASK, Choice("never", OrderChoice.never), Choice("one", OrderChoice.one), Choice("all", OrderChoice.all))
_MOST_BY_ORDER = {"never": 0, "one": 1, "all": CAP}
_BREAKS = ("bid", "guard", "brace", "riposte", "aim", "force", "venom")

ORDER_KINDS = (
    *(OrderKind(kind, ORDERS[kind], _AMOUNTS) for kind in _BREAKS),
    OrderKind("facing", ORDERS["facing"], (_ASK, Choice("auto", OrderChoice.nearest_enemy))),
)


def ordered(battle: Battle, clan: str, kind: str) -> int | None:
    """The most that a standing order spends, or None if the Tactician wants to be asked."""
    return _MOST_BY_ORDER.get(standing_order(battle.orders, clan, kind))


def gain(play: Play, clan_id: str, amount: int) -> None:
    """An amount below 0 is paid."""
    pool = play.state.clan(clan_id).swagger + amount
    play.update_clan(clan_id, swagger=max(0, min(CAP, pool)))
