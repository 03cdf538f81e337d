"""Stateless: the verb `blend_in`."""

from collections import Counter
from typing import TypeVar

from engine.api import (
    Outcome,
)
from engine.confrontation.model.figures import Figure
from engine.confrontation.rules import traits
from engine.confrontation.rules.abilities import boons
from engine.confrontation.rules.play import Play

T = TypeVar("T")
# The tag of an ability that cannot be gained.
_INNATE = "innate"


def blend_in(play: Play, figure: Figure, outcome: Outcome) -> None:
    battle = play.state
    book, own = traits.books(battle).abilities, {ability.name for ability in figure.profile.abilities}
    comrades = [
        other for other in battle.figures if other.army == figure.army and other.card and other.fate != "hidden"
    ]
    printed = [ability for other in comrades for ability in dict.fromkeys(other.profile.abilities)]
    gainable = [each for each in printed if each.name in book and _INNATE not in book[each.name].tags]
    gainable = [each for each in gainable if each.name not in own]
    commonest = [
        ability
        for name in _most_common(Counter(each.name for each in gainable))
        for ability in _most_common(Counter(each for each in gainable if each.name == name))
    ]
    boons.offer(play, figure, outcome.held.name, [boons.of_abilities(battle, each) for each in commonest])


def _most_common(counts: Counter[T]) -> list[T]:
    return [each for each, count in counts.items() if count == max(counts.values())]
