"""The classes of a campaign, its shop and its ready-made clans, and how a unit's numbers follow its Tier."""

from collections.abc import Container
from itertools import count

import msgspec
from msgspec.structs import replace

from engine.api import bundled
from engine.tactics.data import samples
from engine.tactics.model.content import MAX_DICE, MAX_STAT, Sheet
from engine.tactics.model.numbers import Numbers

_START = bundled(__package__, "campaign")
PRICES: dict[str, int] = _START["prices"]
# A ready-made clan takes these from the top.
READY_MADE: tuple[str, ...] = tuple(_START["ready_made"])
CLAN_NAMES: dict[str, str] = {clan["name"]: clan["emblem"] for clan in _START["clans"]}
_UNIT_NAMES: list[str] = _START["unit_names"]

# Each at Tier 1, with all the abilities that it can learn. A new unit knows the first few.
CLASSES = {
    raw["role"]: samples.sheet_from({"role": raw["role"], "name": raw["role"], "items": [], **raw["campaign"]}, tier=1)
    for raw in bundled(__package__, "classes")
}
ABILITIES = {ability.id: ability for ability in samples.ABILITIES}
ITEMS = {item.id: item for item in samples.ITEMS}


def scaled(sheet: Sheet, written_for: int, tier: int, numbers: Numbers) -> Sheet:
    """A unit that was written for one Tier, at another. Its abilities' dice follow the Tier by themselves."""
    hp = sheet.hp + numbers.hp_per_tier * (tier - written_for)
    weapon = sheet.weapon
    if weapon.dice and not weapon.column:
        gained = (tier - 1) // numbers.tiers_per_die - (written_for - 1) // numbers.tiers_per_die
        weapon = replace(weapon, dice=max(1, min(MAX_DICE, weapon.dice + gained)))
    return replace(sheet, hp=max(1, min(MAX_STAT, hp)), weapon=weapon)


def ready_made_roles(units: int) -> tuple[str, ...]:
    return tuple(READY_MADE[n % len(READY_MADE)] for n in range(units))


def free_name(taken: Container[str]) -> str:
    names = (name if n == 1 else f"{name} {n}" for n in count(1) for name in _UNIT_NAMES)
    return next(name for name in names if name not in taken)


def unit(role: str, name: str, tier: int, abilities: int, **differences: object) -> Sheet:
    """One of a class that belongs to no campaign's clan. It knows the first `abilities` of its class."""
    sheet = scaled(CLASSES[role], 1, tier, Numbers())
    sheet = replace(sheet, id=name.lower().replace(" ", "-"), name=name, abilities=sheet.abilities[:abilities])
    return msgspec.convert(msgspec.to_builtins(sheet) | differences, Sheet)
