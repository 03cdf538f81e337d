"""Standing orders, and the questions that each one answers."""

from engine.confrontation.model.state import Battle
from engine.core.game.offers import Choice
from engine.core.game.orders import ASK, Order, OrderKind, standing_order
from engine.core.rules.decisions import Decision

DEFAULT, NEVER = "default", "no"


def _kind(kind: str, label: str, **choices: str) -> OrderKind:
    return OrderKind(kind, label, (Choice(ASK, "Ask me"), *(Choice(*choice) for choice in choices.items())))


ORDER_KINDS = (
    _kind("lead", "Who starts, when I win the Tactical roll", default="Always start"),
    _kind("cards", "My turn to play a card", default="Always play the top card"),
    _kind("turn", "When each of my figures has moved", default="End the turn, unless one can still act"),
    _kind("cancel", "Cancelling a Refusal with Authority", default="Always cancel", no="Never cancel"),
    _kind("frays", "Splitting frays and picking the next", default="Take the suggestion"),
    _kind("dice", "Placing combat dice", default="Always place them for me"),
    _kind("blocks", "Targets and blocks", default="Always choose for me"),
    _kind("pursuit", "Pursuit", default="Join a combat if it is safe", no="Never pursue"),
    _kind("six", "A 6 with no number to beat", default="Always keep it", again="Always roll it again"),
    _kind("oppose", "Enemy spells and miracles", default="Oppose when it is worth it", no="Never oppose"),
    _kind("gems", "Gems, upkeep and healers", default="Always choose for me"),
)
# By kind of decision, where the two differ.
_COVERED_BY = {"fray": "frays", "target": "blocks", "block": "blocks", "upkeep": "gems", "heal": "gems"}
_IN_A_FRAY = ("dice", "blocks", "pursuit", "six")


def at_the_start(army_id: str) -> Order:
    return Order(army_id, "six", DEFAULT)


def kind_for(decision: Decision) -> str:
    return _COVERED_BY.get(decision.kind, decision.kind)


def given(battle: Battle, army_id: str, kind: str) -> str:
    order = standing_order(battle.orders, army_id, kind)
    handed_over = kind in _IN_A_FRAY and battle.fray and army_id in battle.fray.handed_over
    return DEFAULT if order == ASK and handed_over else order


def unasked_answer(battle: Battle, question: Decision) -> str | None:
    order = given(battle, question.seat, kind_for(question))
    if order == ASK and len(question.choices) > 1:
        return None
    return order if any(choice.id == order for choice in question.choices) else question.default
