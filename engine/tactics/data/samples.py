"""The sample classes and scenarios, read from the data beside this file."""

from typing import Any

import msgspec

from engine.core.reading import bundled
from engine.tactics.model.content import Scenario, Sheet
from engine.tactics.model.grid import Tile

# How the sample classes grow. The rules give their numbers only for tier 1.
HP_PER_TIER = 3
TIERS_PER_WEAPON_DIE = 3

_TECHNIQUES = {raw["id"]: raw for name in ("abilities", "items") for raw in bundled(__package__, name)}
_REACTIONS = {raw["name"]: raw for raw in bundled(__package__, "reactions")}
_CLASSES = {raw["role"]: raw for raw in bundled(__package__, "classes")}
ROLES = tuple(_CLASSES)


def _sheet(raw: dict[str, Any], tier: int) -> dict[str, Any]:
    """A unit names its class and gives only what differs from it."""
    base = _CLASSES[raw["role"]]
    weapon = {**base["weapon"], "dice": base["weapon"]["dice"] + (tier - 1) // TIERS_PER_WEAPON_DIE}
    sheet = {
        **base,
        "id": raw["name"].lower().replace(" ", "-"),
        "hp": base["hp"] + HP_PER_TIER * (tier - 1),
        "weapon": weapon,
        **raw,
    }
    known = {field: [_TECHNIQUES[name] for name in sheet[field]] for field in ("abilities", "items")}
    return {**sheet, **known, "reaction": _REACTIONS[sheet["reaction"]]}


def recruit(role: str, tier: int, start: Tile) -> Sheet:
    return msgspec.convert(_sheet({"role": role, "name": role, "start": start}, tier), Sheet)


def _scenario(raw: dict[str, Any]) -> Scenario:
    clans = [{**clan, "units": [_sheet(unit, clan["tier"]) for unit in clan["units"]]} for clan in raw["clans"]]
    return msgspec.convert({**raw, "clans": clans}, Scenario)


SCENARIOS = {raw["id"]: _scenario(raw) for raw in bundled(__package__, "battles")}
