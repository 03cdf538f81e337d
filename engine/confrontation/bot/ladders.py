"""The steps by which a figure goes from how it is now to dead, and how a damage roll moves it along them."""

from functools import lru_cache
from typing import NamedTuple

from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Value, Verb
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import traits
from engine.confrontation.rules.injury import damage, wound_table, wounds
from engine.confrontation.rules.injury.damage import Damage

# The share of a figure that is lost at each wound level. Only a kill scores, so the last step is the largest.
_LOST = (0, 0.08, 0.22, 0.42)
# The chance that a roll is of each level, from 0 for no wound to 4 for Killed.
Levels = tuple[float, ...]
# The chance that a figure is on each rung.
Standing = tuple[float, ...]


class Ladder(NamedTuple):
    """The first rung is the figure as it is, and the last is dead."""

    # For each rung: the share of the figure that has been lost, and the further penalty on its tests.
    lost: tuple[float, ...]
    penalties: tuple[int, ...]
    # For each rung but the last: the rung that each level of damage leads to.
    steps: tuple[tuple[int, ...], ...]
    # It goes on fighting once it is dead.
    fights_on: bool = False

    @property
    def start(self) -> Standing:
        return (1.0, *(0.0 for _rung in self.steps))

    def after(self, standing: Standing, levels: Levels, chance: float) -> Standing:
        """After a damage roll that is made with this chance."""
        moved = [share * (1 - chance) for share in standing[:-1]] + [standing[-1]]
        for share, steps in zip(standing, self.steps, strict=False):
            if share:
                for rung, odds in zip(steps, levels, strict=True):
                    moved[rung] += share * chance * odds
        return tuple(moved)

    def loss(self, standing: Standing) -> tuple[float, float]:
        """The share of the figure that is lost to a kill, and to wounds."""
        to_wounds = sum(share * lost for share, lost in zip(standing[:-1], self.lost, strict=False))
        return standing[-1] * self.lost[-1], to_wounds


def of(battle: Battle, figure: Figure) -> Ladder:
    if wounds.is_dying(figure):
        return Ladder((0, 0), (0, 0), ((0,) * 5,))
    if figure.profile.structure:
        return _of_structure(figure.structure)
    held = traits.of(battle, figure)
    penalties = tuple(max(0, held.value(Value.WOUND_PENALTY, level, lightly_wounded=level == 1)) for level in range(4))
    return _of_wounds(figure.wound, wounds.lives_left(battle, figure), penalties, bool(held.doing(Verb.FIGHT_ON)))


def share_lost(battle: Battle, figure: Figure) -> float:
    """To the wounds that it has already."""
    if figure.lost or wounds.is_dying(figure):
        return 1
    if figure.profile.structure:
        return _LOST[-1] * (1 - figure.structure / figure.profile.structure)
    return _LOST[figure.wound] / (1 + wounds.lives_left(battle, figure))


def levels_of(roll: Damage) -> Levels:
    return _levels(roll.without_reasons())


@lru_cache(maxsize=1024)
def _levels(roll: Damage) -> Levels:
    chances = [0.0] * (wounds.DEAD + 1)
    for result, chance in damage.spread(roll).items():
        chances[wound_table.LEVELS[result]] += float(chance)
    return tuple(chances)


@lru_cache(maxsize=256)
def _of_wounds(wound: int, lives: int, penalties: tuple[int, ...], fights_on: bool) -> Ladder:
    """Its wound levels, and then Critical once more for each life that it has left."""
    rungs = [*range(wound, wounds.DEAD), *[wounds.CRITICAL] * lives]
    first_death = wounds.DEAD - wound

    def step(place: int, level: int) -> int:
        if not level:
            return place
        return place + 1 if place >= first_death else max(level - wound, place + 1)

    whole = [*(_LOST[level] for level in rungs[:first_death]), *(1.0 + life for life in range(lives + 1))]
    lost = tuple((share - whole[0]) / (1 + lives) for share in whole)
    steps = tuple(tuple(step(place, level) for level in range(wounds.DEAD + 1)) for place in range(len(rungs)))
    further = tuple(penalties[level] - penalties[wound] for level in (*rungs, wounds.CRITICAL))
    return Ladder(lost, further, steps, fights_on)


@lru_cache(maxsize=128)
def _of_structure(points: int) -> Ladder:
    lost = (*(_LOST[-1] * gone / points for gone in range(points)), 1.0)
    steps = tuple(tuple(min(points, gone + level) for level in range(wounds.DEAD + 1)) for gone in range(points))
    return Ladder(lost, (0,) * (points + 1), steps)
