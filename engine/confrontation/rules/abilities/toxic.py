"""Toxic: the verb `roll_toxic_damage`."""

from engine.api import (
    Modifier,
    Outcome,
)
from engine.confrontation.messages.rolls import Reason
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.injury import damage, wounds
from engine.confrontation.rules.injury.damage import Damage
from engine.confrontation.rules.play import Play


def second_roll(battle: Battle, target: Figure, outcome: Outcome) -> Damage:
    """Against RES 0, with nothing that is the attacker's."""
    return damage.with_traits(battle, (Modifier(Reason.toxin, outcome.amount),), target, "poison")


def roll_damage(play: Play, striker: Figure, target: Figure, outcome: Outcome) -> None:
    if target.standing:
        wounds.roll(play, target.id, second_roll(play.state, target, outcome), striker, Reason.by_toxin)
