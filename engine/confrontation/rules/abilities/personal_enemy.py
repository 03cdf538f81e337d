"""Personal Enemy: the verb `triumph`."""

from engine.api import (
    Outcome,
)
from engine.confrontation.model.basics import Ability
from engine.confrontation.model.figures import Figure
from engine.confrontation.rules import traits
from engine.confrontation.rules.abilities import boons
from engine.confrontation.rules.injury import wounds
from engine.confrontation.rules.play import Play

_REWARDS = (
    (Ability("survival-instinct", 6),),
    (Ability("fierce"),),
    (Ability("authority"), Ability("rallying-cry")),
    (Ability("implacable", 1),),
)


def triumph(play: Play, victor: Figure, _victim: Figure, outcome: Outcome) -> None:
    wounds.heal(play, victor.id, 1)
    has = {held.trait.id for held in traits.of(play.state, victor).abilities.held}
    lacking = (reward for reward in _REWARDS if any(ability.name not in has for ability in reward))
    boons.offer(play, victor, outcome.held.name, [boons.of_abilities(play.state, *reward) for reward in lacking])
