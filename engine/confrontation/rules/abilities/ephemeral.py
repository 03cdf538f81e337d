"""Ephemeral: the verb `decay`."""

from engine.api import Outcome
from engine.confrontation.model.figures import Figure
from engine.confrontation.rules import plain_die
from engine.confrontation.rules.injury import wounds
from engine.confrontation.rules.play import Play


def decay(play: Play, figure: Figure, outcome: Outcome) -> None:
    if plain_die.works(play, figure, outcome.held.name, outcome.amount, "decay"):
        wounds.worsen(play, figure.id, 1)
