"""Mechanic: the verb `repair`."""

from engine.api import Outcome
from engine.confrontation.model.figures import Figure
from engine.confrontation.rules import plain_die
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact


def repair(play: Play, mechanic: Figure, outcome: Outcome) -> None:
    """It picks the machine that has lost the most."""
    battle = play.state
    damaged = (other for other in battle.fighters(mechanic.army) if other.structure < other.profile.structure)
    touching = (other for other in damaged if other.id != mechanic.id and contact.touch(battle, mechanic, other))
    machine = max(touching, key=lambda other: other.profile.structure - other.structure, default=None)
    if machine and plain_die.works(play, mechanic, outcome.held.name, outcome.amount, "repair", on=machine.name):
        play.update(machine.id, structure=machine.structure + 1)
