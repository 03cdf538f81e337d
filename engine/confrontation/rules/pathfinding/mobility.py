"""What a figure's traits change about the ways that it can take."""

from functools import lru_cache
from typing import NamedTuple

from engine.api import about
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Permission, Value
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import stats, traits
from engine.confrontation.rules.holding.figure_traits import FigureTraits

# What a figure may be immune to. Water is left out, since that word is the element.
TERRAIN_WORDS = ("rough", "wood", "marsh", "hedge", "rubble")


class Mobility(NamedTuple):
    passes_through: bool = False
    forward_only: bool = False
    ignored_terrain: frozenset[str] = frozenset()
    # How many leaps it has left, and how wide an obstacle is too wide.
    leaps: int = 0
    leap_span: float = 0


def of(battle: Battle, figure: Figure) -> Mobility:
    mobility = _from_traits(traits.of(battle, figure))
    if not mobility.leaps:
        return mobility
    # Any move during a combat is a pursuit.
    span = stats.movement(battle, figure) / (2 if battle.fray else 1)
    return mobility._replace(leaps=max(0, mobility.leaps - figure.record.leaps), leap_span=span)


@lru_cache(maxsize=1024)
def _from_traits(held: FigureTraits) -> Mobility:
    return Mobility(
        passes_through=bool(held.grants(Permission.PASS_THROUGH)),
        forward_only=bool(held.forbids(Permission.TURN_FREELY)),
        ignored_terrain=frozenset(
            word for word in TERRAIN_WORDS if held.forbids(Permission.BE_AFFECTED, **about(word))
        ),
        leaps=held.value(Value.LEAPS, 0),
    )
