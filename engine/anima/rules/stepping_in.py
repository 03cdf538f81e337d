"""An ally spends tokens to take a strike's wounds in place of its target."""

from engine.anima.messages.questions import Question, Reply
from engine.anima.messages.terms import Count
from engine.anima.model import events
from engine.anima.model.state import Action, Conflict
from engine.anima.rules import strike, tokens
from engine.anima.rules.play import Play
from engine.api import Choice, Decision

STEP_IN, STAND_BY = "step_in", "stand_by"
_CHOICES = (Choice(STEP_IN, Reply.step_in(tokens.STEP_IN)), Choice(STAND_BY, Reply.stand_by))


def questions(conflict: Conflict, action: Action) -> list[Decision]:
    if not action.blows:
        return []
    blow = action.blows[0]
    target = conflict.fighter(blow.target)
    if not target.standing:
        return []
    asked = []
    for ally in conflict.allies(target):
        if ally.tokens >= tokens.STEP_IN and ally.id not in action.declined:
            question = Question.step_in(target.name, Count.wounds(blow.wounds), ally.name)
            asked.append(Decision("cover", ally.seat, ally.id, question, _CHOICES, STAND_BY, target.id))
    return asked


def answer(play: Play, ally: str, choice: str) -> None:
    if choice == STAND_BY:
        play.update_action(declined=(*play.action.declined, ally))
        return
    target = play[play.action.blows[0].target]
    tokens.pay(play, ally, tokens.STEP_IN)
    play.log_about(ally, events.SteppedIn(play[ally].name, target.name))
    strike.land_blow(play, ally)
