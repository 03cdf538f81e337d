"""Standing orders, and the questions that each one answers."""

from engine.api import ASK, Choice, Decision, Msg, Order, OrderKind, standing_order
from engine.confrontation.messages.questions import ORDER_LABELS, Always
from engine.confrontation.model.state import Battle

DEFAULT, NEVER = "default", "no"


def _kind(kind: str, **choices: Msg) -> OrderKind:
    answers = (Choice(choice, label) for choice, label in choices.items())
    return OrderKind(kind, ORDER_LABELS[kind], (Choice(ASK, Always.ask), *answers))


ORDER_KINDS = (
    _kind("lead", default=Always.start),
    _kind("cards", default=Always.play_top),
    _kind("turn", default=Always.end_turn),
    _kind("cancel", default=Always.cancel, no=Always.never_cancel),
    _kind("frays", default=Always.suggestion),
    _kind("dice", default=Always.place),
    _kind("blocks", default=Always.choose),
    _kind("pursuit", default=Always.pursue, no=Always.never_pursue),
    _kind("abilities", default=Always.use_abilities, no=Always.never_use),
    _kind("six", default=Always.keep_six, again=Always.roll_again),
    _kind("oppose", default=Always.oppose, no=Always.never_oppose),
    _kind("gems", default=Always.choose),
)
# By kind of decision, where the two differ.
_COVERED_BY = {"fray": "frays", "target": "blocks", "block": "blocks", "upkeep": "gems", "heal": "gems"}
_COVERED_BY |= dict.fromkeys(("declare", "free-die", "feint", "trade", "cry", "pick"), "abilities")
_IN_A_FRAY = ("dice", "blocks", "pursuit", "six", "abilities")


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
