"""Devotion and Martyr: the verbs `give_life` and `give_blood`, for a magician or a priest that is activated."""

from engine.api import (
    Outcome,
)
from engine.confrontation.messages.abilities import Did
from engine.confrontation.model import events
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Permission
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import traits
from engine.confrontation.rules.activation import actions
from engine.confrontation.rules.injury import wounds
from engine.confrontation.rules.magic import gems
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact


def magicians(battle: Battle, victim: Figure, _outcome: Outcome) -> list[Figure]:
    return [other for other in _takers(battle, victim) if other.profile.magic and gems.room(battle, other)]


def priests(battle: Battle, victim: Figure, _outcome: Outcome) -> list[Figure]:
    return [other for other in _takers(battle, victim) if other.profile.faith]


def max_levels(victim: Figure, outcome: Outcome) -> int:
    return min(outcome.amount, wounds.DEAD - victim.wound)


def give_life(play: Play, victim: Figure, magician: Figure, outcome: Outcome) -> None:
    count = max(0, min(outcome.amount, gems.room(play.state, magician)))
    play.log(events.AbilityUsed(victim.name, outcome.held.name, Did.gives_gems(magician.name, count)))
    wounds.remove(play, victim.id)
    play.update(magician.id, gems_owed=magician.gems_owed + count)
    gems.take(play, gems.suggested(play[magician.id]))


def give_blood(play: Play, victim: Figure, priest: Figure, outcome: Outcome) -> None:
    """The outcome's amount is the levels that were asked for."""
    play.log(events.AbilityUsed(victim.name, outcome.held.name, Did.gives_faith(priest.name, outcome.amount)))
    play.update(priest.id, faith=priest.faith + outcome.amount)
    wounds.worsen(play, victim.id, outcome.amount)


def _takers(battle: Battle, victim: Figure) -> list[Figure]:
    if not traits.may(battle, victim, Permission.BE_SACRIFICED):
        return []
    friends = (other for other in actions.active(battle) if other.army == victim.army and other.id != victim.id)
    return [other for other in friends if not other.routed and contact.touch(battle, other, victim)]
