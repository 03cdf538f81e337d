"""Poison: the verbs `poison` and `suffer_poison`."""

from engine.api import Modifier, Outcome
from engine.confrontation.messages.rolls import Reason
from engine.confrontation.model import events
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Permission
from engine.confrontation.rules import traits
from engine.confrontation.rules.injury import damage, wounds
from engine.confrontation.rules.play import Play


def inflict(play: Play, figure: Figure, strength: int) -> None:
    """Only the strongest poison in a figure counts."""
    living = figure.standing and not figure.profile.structure
    if living and strength > figure.poison and traits.may(play.state, figure, Permission.BE_POISONED):
        play.update(figure.id, poison=strength)
        play.log(events.Poisoned(figure.name))


def suffer(play: Play, figure: Figure, outcome: Outcome) -> None:
    play.update(figure.id, poison=0)
    roll = damage.describe(play.state, (Modifier(Reason.poison, outcome.amount),), figure, "poison")
    wounds.roll(play, figure.id, roll, cause=Reason.by_poison)
