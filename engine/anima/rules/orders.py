"""Standing orders: the questions that a seat can answer once and for all."""

from engine.anima.messages.combined import Combined
from engine.anima.messages.plans import ByPost
from engine.anima.messages.questions import Standing
from engine.anima.model.state import Action, Conflict
from engine.anima.rules import alarm, defense, gifts, rerolls, rolls, sharing, skills, stepping_in, wounds
from engine.anima.rules.play import Play
from engine.api import ASK, Choice, Decision, OrderKind

_ASK, _NEVER = Choice(ASK, Standing.ask), Choice("never", Standing.never)
_IF_FAILED = "short"
_REROLL_FAILURE, _REROLL_THREE, _REROLL_SPARE = "failure", "three", "spare"
_FAILED_DICE_WORTH_A_TRAIT = 3
_TO_SAVE, _IF_I_SURVIVE = "save", "survive"

KINDS = (
    OrderKind(
        "gifts", Standing.gifts, (Choice(ASK, Standing.wait_for_gifts), Choice(gifts.ROLL, Standing.roll_at_once))
    ),
    OrderKind(
        "reroll",
        Standing.reroll,
        (_ASK, Choice(_IF_FAILED, Standing.ask_if_failed), _NEVER),
        by_post=_REROLL_SPARE,
        post_choices=(
            Choice(_REROLL_FAILURE, ByPost.reroll_failure),
            Choice(_REROLL_THREE, ByPost.reroll_three),
            Choice(_REROLL_SPARE, ByPost.reroll_spare),
        ),
    ),
    OrderKind("pick", Standing.pick, (_ASK, Choice("best", Standing.take_best)), by_post="best"),
    OrderKind("share", Combined.sharing, (_ASK, sharing.FIVES, sharing.EVENLY, sharing.KEEP), by_post=sharing.FIVES.id),
    OrderKind(
        "reward",
        Standing.reward,
        (_ASK, *skills.REWARD_CHOICES),
        by_post="fitting",
        post_choices=(Choice("fitting", ByPost.what_fits),),
    ),
    OrderKind(
        "cover",
        Standing.step_in,
        (_ASK, Choice(stepping_in.STEP_IN, Standing.always), Choice(stepping_in.STAND_BY, Standing.never)),
        by_post=_TO_SAVE,
        post_choices=(Choice(_TO_SAVE, ByPost.save), Choice(_IF_I_SURVIVE, ByPost.survive)),
    ),
    OrderKind("extra", Standing.extra, (_ASK, Choice("never", Standing.end_turn)), by_post="never"),
    gifts.ORDER,
    alarm.ORDER,
)
_BY_ID = {kind.id: kind for kind in KINDS}


def holding(conflict: Conflict, seat: str, kind: str) -> str:
    """The choice that answers this kind of question for this seat now."""
    if kind not in _BY_ID:
        return ASK
    return _BY_ID[kind].holding(conflict.orders, seat, by_post=conflict.by_post, present=seat == conflict.present)


def ordered_answer(conflict: Conflict, decision: Decision) -> str | None:
    order, action = holding(conflict, decision.seat, decision.kind), conflict.action
    if order == ASK or (order == _IF_FAILED and action and _may_have_failed(conflict, action)):
        return None
    if action and decision.kind == "reroll":
        return _reroll(conflict, action, decision, order)
    if action and order in (_TO_SAVE, _IF_I_SURVIVE):
        return stepping_in.STEP_IN if _steps_in(conflict, action, decision, order) else stepping_in.STAND_BY
    return order if any(choice.id == order for choice in decision.choices) else decision.default


def report(play: Play, decision: Decision, answer: str) -> None:
    """By post, tells a player which order answered for them."""
    conflict, kind = play.state, _BY_ID.get(decision.kind)
    order = holding(conflict, decision.seat, decision.kind)
    if not (conflict.by_post and kind) or order == ASK or len(decision.choices) == 1:
        return
    label = next(choice.label for choice in decision.choices if choice.id == answer)
    play.log_order(decision.piece, kind, order, "" if answer == order else label)


def _reroll(conflict: Conflict, action: Action, decision: Decision, order: str) -> str:
    traits = [choice.id for choice in decision.choices if choice.id != rerolls.KEEP]
    many_failed = len(rolls.failed_dice(action)) >= _FAILED_DICE_WORTH_A_TRAIT
    # Against a hidden defense, nobody can tell that a roll has failed.
    is_judged = not any(conflict.fighter(target).hidden for target in action.targets)
    wanted = {
        _REROLL_FAILURE: is_judged and _may_have_failed(conflict, action),
        _REROLL_THREE: many_failed,
        _REROLL_SPARE: many_failed and len(traits) > 1,
    }
    return traits[0] if wanted.get(order) else rerolls.KEEP


def _steps_in(conflict: Conflict, action: Action, decision: Decision, order: str) -> bool:
    blow, ally, rules = action.blows[0], conflict.fighter(decision.piece), conflict.table_rules
    target = conflict.fighter(blow.target)
    is_known = not target.hidden or target.seat == ally.seat
    would_fall = is_known and blow.wounds >= wounds.boxes_left(rules, target)
    return blow.wounds < wounds.boxes_left(rules, ally) and (would_fall or order == _IF_I_SURVIVE)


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
