"""Defense, and how it turns a strike's successes into wounds."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from engine.anima.messages.terms import Reason
from engine.anima.model.content import MAX_NUMBER
from engine.anima.model.hooks import Fact, Value
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import wounds
from engine.anima.rules.traits import HeldTraits, traits_of
from engine.api import Modifier, regroup, total_of

MIN_DEFENSE = 1
HIGH_DEFENSE = 4


def wounds_from(successes: int, defense: int) -> int:
    return successes // max(MIN_DEFENSE, defense)


def defense_of(conflict: Conflict, target: Fighter) -> int:
    """Against nobody in particular, as a card shows it."""
    return _defense(target, traits_of(conflict, target))


# Each viewer's cards ask this after every step.
@lru_cache(maxsize=4096)
def _defense(target: Fighter, traits: HeldTraits) -> int:
    return max(MIN_DEFENSE, total_of(_own_terms(target, traits)))


def is_immune(target: HeldTraits) -> bool:
    """Whether no strike could wound, with the facts that these traits are asked with."""
    return target.value(Value.WOUNDS_TAKEN, MAX_NUMBER) <= 0


@dataclass(frozen=True)
class Matchup:
    """One attacker against one target. The strike, its forecast and the bot all count wounds with this."""

    attacker: HeldTraits
    target: HeldTraits
    terms: tuple[Modifier, ...]
    defense: int
    boxes_left: int

    def wounds(self, successes: int) -> int:
        """However many boxes are left."""
        return max(0, wounds_from(successes, self.defense) + total_of(self.wound_terms(successes)))

    def wound_terms(self, successes: int) -> tuple[Modifier, ...]:
        """What traits do to the wounds that the successes come to."""
        count = wounds_from(successes, self.defense)
        if not count:
            return ()
        given = self.attacker.modifiers(Value.WOUNDS_GIVEN, count)
        return *given, *self.target.modifiers(Value.WOUNDS_TAKEN, count + total_of(given))

    def wounds_marked(self, successes: int) -> int:
        return min(self.boxes_left, self.wounds(successes))

    def wound_odds(self, successes: Mapping[int, Fraction]) -> dict[int, Fraction]:
        return regroup(successes, self.wounds_marked)


def matchup(conflict: Conflict, attacker: Fighter, target: Fighter, element: str = "") -> Matchup:
    attacking = traits_of(conflict, attacker).against(target, element)
    defending = traits_of(conflict, target).against(attacker, element)
    terms = _own_terms(target, defending)
    own = total_of(terms)
    terms += attacking.given({Fact.HIGH_DEFENSE: own >= HIGH_DEFENSE}).modifiers(Value.TARGET_DEFENSE, own)
    return Matchup(
        attacking, defending, terms, max(MIN_DEFENSE, total_of(terms)), wounds.boxes_left(conflict.table_rules, target)
    )


def _own_terms(target: Fighter, traits: HeldTraits) -> tuple[Modifier, ...]:
    terms = [Modifier(Reason.defense, target.sheet.defense)]
    if target.defense_shift:
        terms.append(Modifier(Reason.goals, target.defense_shift))
    return (*terms, *traits.modifiers(Value.DEFENSE, total_of(terms)))
