"""By post, a wound can end a character's plan, so that its player decides what to do about it."""

from engine.anima.messages.plans import ByPost, Planning
from engine.anima.messages.questions import Standing
from engine.anima.rules.play import Play
from engine.api import ASK, Choice, OrderKind, plan_lapsed, plan_of, without_steps

_LAST_BOX = "last_box"
ORDER = OrderKind(
    "alarm",
    ByPost.alarm,
    (Choice(ASK, ByPost.any_wound), Choice(_LAST_BOX, ByPost.last_box), Choice("never", Standing.never)),
    by_post=_LAST_BOX,
    only_by_post=True,
)


def after_wound(play: Play, who: str, boxes_left: int) -> None:
    conflict, fighter = play.state, play[who]
    plan = plan_of(conflict.plans, fighter.seat)
    steps = [step for step in plan.steps if step.move.who == who]
    order = ORDER.given(conflict.orders, fighter.seat, by_post=conflict.by_post)
    if not steps or not (order == ASK or not boxes_left or (order == _LAST_BOX and boxes_left == 1)):
        return
    if boxes_left:
        play.log(plan_lapsed(plan, steps[0], Planning.in_danger(fighter.name)))
    play.set(plans=without_steps(conflict.plans, fighter.seat, steps.__contains__))
