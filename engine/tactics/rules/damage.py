"""The damage table, and Mitigation."""

from typing import Literal

from engine.core.dice.modifiers import Modifier
from engine.tactics.model.content import Column, Technique
from engine.tactics.model.state import Battle, Unit

# The d6 for tiers 1 to 3, 4 to 6, 7 to 9 and 10.
TABLE: dict[Column, tuple[int, int, int, int]] = {
    "minor": (1, 2, 3, 4),
    "medium": (3, 4, 5, 6),
    "major": (5, 6, 7, 8),
    "massive": (7, 8, 9, 10),
}
SIDES = 6
# Each column is two dice above the last, and Charging takes Massive the same step further.
CHARGED_DICE: dict[Literal["column", "row"], int] = {"column": 2, "row": 1}


def table_dice(tier: int, column: Column) -> int:
    return TABLE[column][(tier - 1) // 3]


def dice(battle: Battle, user: Unit, technique: Technique, *, charged: bool, boost: int) -> list[Modifier]:
    tier = battle.clan(user.clan).tier
    if technique.column:
        base = Modifier(f"dice: {technique.column.title()} at tier {tier}", table_dice(tier, technique.column))
    else:
        base = Modifier(f"dice: {technique.name}", technique.dice)
    extras = [Modifier("charged", CHARGED_DICE[battle.options.charging] * charged), Modifier("Swagger", boost)]
    return [base, *(extra for extra in extras if extra.amount)]


def mitigation(battle: Battle, target: Unit, *, swagger: int) -> list[Modifier]:
    """As amounts taken off the damage."""
    tier = battle.clan(target.clan).tier
    terms = [
        Modifier("Mitigation", -target.sheet.mitigation),
        Modifier("Protect", -tier * target.has("protect")),
        Modifier("defender’s Swagger", -tier * swagger),
    ]
    return [term for term in terms if term.amount]


def dealt(rolled: int, mitigation: int) -> int:
    return max(0, rolled - mitigation)
