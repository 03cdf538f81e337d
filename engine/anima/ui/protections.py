"""What a character's passive powers and weapon mean to an enemy, in a few words each for its card."""

from collections.abc import Iterator
from functools import lru_cache

from engine.anima.data import house_rules
from engine.anima.messages.terms import ELEMENTS
from engine.anima.model.hooks import Fact, Permission, Value, about
from engine.anima.rules import defense
from engine.anima.rules.traits import HeldTraits
from engine.api import Words, _, n_

# Its words, and its tip.
Chip = tuple[Words, Words]


# Each viewer's cards ask this after every step.
@lru_cache(maxsize=4096)
def chips(traits: HeldTraits, base_defense: int) -> tuple[Chip, ...]:
    return (*_against_elements(traits, base_defense), *_others(traits))


def _against_elements(traits: HeldTraits, base: int) -> Iterator[Chip]:
    usual = traits.value(Value.DEFENSE, base)
    for element, name in ELEMENTS.items():
        struck = traits.given({about(Fact.ELEMENT, element): True})
        against = struck.value(Value.DEFENSE, base)
        if defense.is_immune(struck):
            yield _("Immune to {element}", element=name), _("Strikes of {element} give no wounds.", element=name)
        elif against != usual:
            number = max(defense.MIN_DEFENSE, against)
            tip = _("Against strikes of {element}, the defense is {n}.", element=name, n=number)
            yield _("Defense {n} against {element}", element=name, n=number), tip


def _others(traits: HeldTraits) -> Iterator[Chip]:
    for condition, name in house_rules.books(traits.house_rules)[house_rules.OF_CONDITIONS].names.items():
        if immunity := traits.forbids(about(Permission.GAIN, condition)):
            yield _("Never {condition}", condition=name), immunity.name
    if (actions := traits.value(Value.ACTIONS, 1)) > 1:
        yield n_("{n} action", "{n} actions", actions), _("Only one of them can be a strike.")
