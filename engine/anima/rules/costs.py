"""Finding a character's powers, and what they cost in charge dice."""

from collections.abc import Iterable

from engine.anima.model.content import Power, PowerKind
from engine.anima.model.state import Fighter
from engine.anima.rules.conditions import hex_surcharge
from engine.core import words
from engine.core.errors import require


def powers_of(fighter: Fighter, kind: PowerKind) -> list[Power]:
    return [power for power in fighter.sheet.powers if power.kind == kind]


def chosen_powers(fighter: Fighter, kind: PowerKind, ids: tuple[str, ...]) -> list[Power]:
    known = {power.id: power for power in powers_of(fighter, kind)}
    require(set(ids) <= set(known), f"{fighter.name} has no such {kind} power.")
    require(len(set(ids)) == len(ids), "A power can be used only once in an action.")
    return [known[power_id] for power_id in ids]


def price(fighter: Fighter, powers: Iterable[Power]) -> int:
    return sum(power.cost + hex_surcharge(fighter) for power in powers)


def check_can_pay(fighter: Fighter, cost: int) -> None:
    hexed = " while Hexed" if hex_surcharge(fighter) else ""
    require(
        fighter.charge >= cost,
        f"That costs {words.dice(cost, 'charge')}{hexed}, and {fighter.name} has {fighter.charge or 'none'}.",
    )


def by_hand(powers: Iterable[Power]) -> list[str]:
    """What the GM is to apply, for those of these powers that are only text."""
    return [f"{power.name}: {power.text}" for power in powers if not power.effects]
