"""Standing orders: the questions that a seat can answer once and for all."""

from engine.anima.model.state import Action, Conflict
from engine.anima.rules import conditions, rolls, skills, strike
from engine.core.game.offers import Choice
from engine.core.game.orders import ASK, OrderKind, standing_order
from engine.core.rules.decisions import Decision

_ASK = Choice(ASK, "Ask me")

KINDS = (
    OrderKind("gifts", "Rolling a maneuver", (Choice(ASK, "Let allies give dice"), Choice("roll", "Roll at once"))),
    OrderKind(
        "reroll",
        "Rerolling with a trait",
        (_ASK, Choice("short", "Ask only if the roll fails"), Choice("never", "Never")),
    ),
    OrderKind("pick", "Keeping five dice of a maneuver", (_ASK, Choice("best", "Take the best"))),
    OrderKind("reward", "The reward for three skill marks", (_ASK, *skills.REWARD_CHOICES)),
    OrderKind(
        "cover", "Stepping in for an ally", (_ASK, Choice(strike.STEP_IN, "Always"), Choice(strike.STAND_BY, "Never"))
    ),
    OrderKind("extra", "Spending tokens after my action", (_ASK, Choice("never", "Just end my turn"))),
)


def ordered_answer(conflict: Conflict, decision: Decision) -> str | None:
    order = standing_order(conflict.orders, decision.seat, decision.kind)
    if order == ASK:
        return None
    if order == "short" and conflict.action and _may_have_failed(conflict, conflict.action):
        return None
    return order if order in (choice.id for choice in decision.choices) else decision.default


def _may_have_failed(conflict: Conflict, action: Action) -> bool:
    made, roller = rolls.successes(action.faces), conflict.fighter(action.who)
    if action.kind != "strike":
        # An achievement that has succeeded is never asked about.
        return action.kind == "achievement" or not made
    # Against a hidden defense, not being asked would tell the player how the roll stands.
    targets = map(conflict.fighter, action.targets)
    return not any(not t.hidden and strike.wounds_from(made, conditions.defense(t, roller)) for t in targets)
