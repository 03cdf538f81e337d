"""Regeneration: the verb `regenerate`."""

from engine.api import Outcome
from engine.confrontation.model.figures import Figure
from engine.confrontation.rules import plain_die
from engine.confrontation.rules.injury import wounds
from engine.confrontation.rules.play import Play

# A success earns a second roll, and never a third.
_MAX_ROLLS = 2


def regenerate(play: Play, figure: Figure, outcome: Outcome) -> None:
    for _ in range(_MAX_ROLLS):
        if not wounds.may_heal(play.state, play[figure.id]):
            return
        if not plain_die.works(play, figure, outcome.held.name, outcome.amount, "regeneration"):
            return
        wounds.heal(play, figure.id, 1)
