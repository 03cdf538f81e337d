"""The sample abilities, items, reactions, classes and battles, read from the data beside this file."""

from typing import Any

import msgspec

from engine.api import bundled
from engine.tactics.data import traits
from engine.tactics.model.content import UNPLACED, Reaction, Scenario, Sheet, Technique
from engine.tactics.model.grid import Tile

# How the classes grow in the one-off samples. A campaign has numbers of its own for this.
HP_PER_TIER = 3
TIERS_PER_WEAPON_DIE = 3

ABILITIES = msgspec.convert(bundled(__package__, "abilities"), tuple[Technique, ...])
ITEMS = msgspec.convert(bundled(__package__, "items"), tuple[Technique, ...])
REACTIONS = msgspec.convert(bundled(__package__, "reactions"), tuple[Reaction, ...])

_TECHNIQUES_BY_ID = {technique.id: technique for technique in (*ABILITIES, *ITEMS)}
_REACTIONS_BY_NAME = {reaction.name: reaction for reaction in REACTIONS}
_CLASSES_BY_ROLE = {raw["role"]: raw for raw in bundled(__package__, "classes")}
ROLES = tuple(_CLASSES_BY_ROLE)


def recruit(role: str, tier: int, start: Tile) -> Sheet:
    return sheet_from({"role": role, "name": role, "start": start}, tier)


def sheet_from(unit: dict[str, Any], tier: int) -> Sheet:
    """A unit names its class and gives only what differs from it."""
    base = _CLASSES_BY_ROLE[unit["role"]]
    weapon_dice = base["weapon"]["dice"] + (tier - 1) // TIERS_PER_WEAPON_DIE
    fields = {
        **base,
        "id": unit["name"].lower().replace(" ", "-"),
        "hp": base["hp"] + HP_PER_TIER * (tier - 1),
        "weapon": {**base["weapon"], "dice": weapon_dice},
        **unit,
    }
    del fields["campaign"]
    fields["abilities"] = [_TECHNIQUES_BY_ID[ability] for ability in fields["abilities"]]
    fields["items"] = [_TECHNIQUES_BY_ID[item] for item in fields["items"]]
    fields["reaction"] = _REACTIONS_BY_NAME[fields["reaction"]]
    return msgspec.convert(fields, Sheet)


def _scenario(battle: dict[str, Any]) -> Scenario:
    clans = []
    for clan in battle["clans"]:
        units = [sheet_from(unit, clan["tier"]) for unit in clan["units"]]
        clans.append({**clan, "units": units})
    return msgspec.convert({**battle, "clans": clans}, Scenario)


CLASSES = tuple(recruit(role, 1, UNPLACED) for role in ROLES)
SCENARIOS = {battle["id"]: _scenario(battle) for battle in bundled(__package__, "battles")}


def _check_traits_exist() -> None:
    units = [unit for scenario in SCENARIOS.values() for clan in scenario.clans for unit in clan.units]
    unknown = [trait for technique in (*ABILITIES, *ITEMS) for trait in traits.unknown_in_technique(technique)]
    unknown += [trait for reaction in REACTIONS for trait in traits.unknown_in_reaction(reaction)]
    unknown += [trait for sheet in (*CLASSES, *units) for trait in traits.unknown_in_sheet(sheet)]
    if unknown:
        raise ValueError(f"A sample needs the trait {unknown[0]}, and traits.json has none of that kind.")


_check_traits_exist()
