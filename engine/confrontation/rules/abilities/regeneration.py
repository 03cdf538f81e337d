"""Regeneration: the verb `regenerate`."""

from engine.api import Outcome
from engine.confrontation.model.state import Figure
from engine.confrontation.rules.abilities import plain_die
from engine.confrontation.rules.injury import wounds
from engine.confrontation.rules.play import Play


def regenerate(play: Play, figure: Figure, outcome: Outcome) -> None:
    if figure.wound and plain_die.works(play, figure, outcome, "regeneration"):
        wounds.heal(play, figure.id, 1)
