"""Carries a game on from a command until someone has something to decide.

Pending decisions are worked out afresh from the state each time, which is also what repairs them after a GM's edit.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from engine.core.game.steps import StepBuilder
from engine.core.rules.decisions import Decision, numbered_decisions, without

Play = TypeVar("Play", bound=StepBuilder[Any])


@dataclass(frozen=True)
class Flow(Generic[Play]):
    """For a game whose state has `decisions`."""

    # Drops whatever the last change has made impossible.
    repair: Callable[[Play], None]
    questions: Callable[[Any], list[Decision]]
    # The answer to a question that need not be put: the only one, or a standing order.
    unasked: Callable[[Any, Decision], str | None]
    act_on: Callable[[Play, Decision, str], None]
    # Takes the next step that needs nobody, and says whether there was one.
    advance: Callable[[Play], bool]
    # Called before an `unasked` answer is acted on, to log which order gave it.
    report: Callable[[Play, Decision, str], None] | None = None

    def answer(self, play: Play, decision: Decision, choice: str) -> None:
        play.set(decisions=without(play.state.decisions, decision))
        self.act_on(play, decision, choice)

    def settle(self, play: Play) -> None:
        while True:
            self.repair(play)
            questions = self.questions(play.state)
            if unasked := next(((q, a) for q in questions if (a := self.unasked(play.state, q))), None):
                if self.report:
                    self.report(play, *unasked)
                self.answer(play, *unasked)
            elif questions or not self.advance(play):
                break
        play.set(decisions=numbered_decisions(questions, play.state.decisions, play.next_id))
