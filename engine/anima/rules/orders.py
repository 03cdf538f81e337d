"""Standing orders: the questions that a seat can answer once and for all."""

from engine.anima.messages.combined import Combined
from engine.anima.messages.questions import Standing
from engine.anima.model.state import Action, Conflict
from engine.anima.rules import defense, gifts, rolls, sharing, skills, stepping_in
from engine.api import ASK, Choice, Decision, OrderKind, standing_order

_ASK = Choice(ASK, Standing.ask)
_IF_FAILED = "short"

KINDS = (
    OrderKind(
        "gifts", Standing.gifts, (Choice(ASK, Standing.wait_for_gifts), Choice(gifts.ROLL, Standing.roll_at_once))
    ),
    OrderKind(
        "reroll", Standing.reroll, (_ASK, Choice(_IF_FAILED, Standing.ask_if_failed), Choice("never", Standing.never))
    ),
    OrderKind("pick", Standing.pick, (_ASK, Choice("best", Standing.take_best))),
    OrderKind("share", Combined.sharing, (_ASK, sharing.FIVES, sharing.EVENLY, sharing.KEEP)),
    OrderKind("reward", Standing.reward, (_ASK, *skills.REWARD_CHOICES)),
    OrderKind(
        "cover",
        Standing.step_in,
        (_ASK, Choice(stepping_in.STEP_IN, Standing.always), Choice(stepping_in.STAND_BY, Standing.never)),
    ),
    OrderKind("extra", Standing.extra, (_ASK, Choice("never", Standing.end_turn))),
)


def ordered_answer(conflict: Conflict, decision: Decision) -> str | None:
    order = standing_order(conflict.orders, decision.seat, decision.kind)
    if order == ASK:
        return None
    if order == _IF_FAILED and conflict.action and _may_have_failed(conflict, conflict.action):
        return None
    return order if any(choice.id == order for choice in decision.choices) else decision.default


def _may_have_failed(conflict: Conflict, action: Action) -> bool:
    made, roller = rolls.successes(action), conflict.fighter(action.who)
    if action.kind == "maneuver":
        return not made
    if action.kind == "achievement":
        # One that has succeeded is never asked about.
        return True
    # Against a hidden defense, not being asked would tell the player how the roll stands.
    known = [target for target in map(conflict.fighter, action.targets) if not target.hidden]
    return not any(defense.matchup(conflict, roller, target).wounds(made) for target in known)
