"""The Swagger Pool, and the standing orders for spending it."""

from engine.core.game.offers import Choice
from engine.core.game.orders import ASK, OrderKind, standing_order
from engine.tactics.model.state import Battle, Play

CAP = 10

_AMOUNTS = (Choice(ASK, "Ask me"), Choice("never", "Never"), Choice("one", "Always 1"), Choice("all", "All I can"))
_ORDERED = {"never": 0, "one": 1, "all": CAP}

ORDER_KINDS = (
    OrderKind("bid", "Swagger on Initiative", _AMOUNTS),
    OrderKind("guard", "Swagger against an enemy’s To Hit", _AMOUNTS),
    OrderKind("brace", "Swagger on Mitigation", _AMOUNTS),
    OrderKind("riposte", "Swagger on a reaction’s To Hit", _AMOUNTS),
    OrderKind("aim", "Swagger on my To Hit", _AMOUNTS),
    OrderKind("force", "Swagger on my damage", _AMOUNTS),
    OrderKind("venom", "Swagger on my Affliction Rate", _AMOUNTS),
    OrderKind("facing", "Facing, after a Move and an Action", (Choice(ASK, "Ask me"), Choice("auto", "Nearest enemy"))),
)


def ordered(battle: Battle, clan: str, kind: str) -> int | None:
    """The most that a standing order spends, or None if the Tactician wants to be asked."""
    return _ORDERED.get(standing_order(battle.orders, clan, kind))


def gain(play: Play, clan_id: str, amount: int) -> None:
    play.update_clan(clan_id, swagger=min(CAP, play.state.clan(clan_id).swagger + amount))
