"""The chance to hit: facing, elevation, Risky and Swagger."""

from typing import Literal

from engine.core.dice.modifiers import Modifier
from engine.tactics.model.grid import STEPS, Tile
from engine.tactics.model.state import Battle, Unit

Side = Literal["front", "side", "behind"]

SIDE_BONUS = 10
BEHIND_BONUS = 20
HEIGHT_BONUS = 10
RISKY_PENALTY = 20
PER_SWAGGER = 10
BLIND_PENALTY = 30
FOCUS_BONUS = 10
DIE = 100


def side_struck(origin: Tile, target: Unit) -> Side:
    """The larger offset decides. An exact diagonal is the front ahead of the unit, and the side behind it."""
    (fx, fy), dx, dy = STEPS[target.facing], origin[0] - target.tile[0], origin[1] - target.tile[1]
    ahead, across = dx * fx + dy * fy, abs(dx * fy - dy * fx)
    return "front" if ahead >= across else "behind" if -ahead > across else "side"


def terms(
    *, accuracy: int, evade: int, shield: int, side: Side, height: int, risky: bool, boost: int, guard: int
) -> list[Modifier]:
    modifiers = [
        Modifier("Evade", -evade),
        Modifier("Shield", 0 if side == "behind" else -shield),
        Modifier("from the side", SIDE_BONUS * (side == "side")),
        Modifier("from behind, past the Shield" if shield else "from behind", BEHIND_BONUS * (side == "behind")),
        Modifier("from above", HEIGHT_BONUS * (height > 0)),
        Modifier("from below", -HEIGHT_BONUS * (height < 0)),
        Modifier("Risky", -RISKY_PENALTY * risky),
        Modifier("Swagger", PER_SWAGGER * boost),
        Modifier("defender’s Swagger", -PER_SWAGGER * guard),
    ]
    return [Modifier("Accuracy", accuracy), *(modifier for modifier in modifiers if modifier.amount)]


def modifiers(battle: Battle, user: Unit, target: Unit, *, risky: bool, boost: int, guard: int) -> list[Modifier]:
    awake = not target.has("sleep")
    return [
        *terms(
            accuracy=user.sheet.accuracy,
            evade=target.sheet.evade * awake,
            shield=target.sheet.shield * awake,
            side=side_struck(user.tile, target),
            height=battle.grid.height(user.tile) - battle.grid.height(target.tile),
            risky=risky,
            boost=boost,
            guard=guard,
        ),
        *([Modifier("Blind", -BLIND_PENALTY)] if user.has("blind") else []),
        *([Modifier("Focus", FOCUS_BONUS)] if user.has("focus") else []),
    ]


def chance(modifiers: list[Modifier]) -> int:
    """In percent, held between 0 and 100 once, at the end."""
    return max(0, min(DIE, sum(modifier.amount for modifier in modifiers)))


def affliction_terms(rate: int, boost: int) -> list[Modifier]:
    return [Modifier("Affliction Rate", rate), *([Modifier("Swagger", PER_SWAGGER * boost)] if boost else [])]
