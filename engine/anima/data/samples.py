"""The standard powers and the sample scenarios, read from the data beside this file."""

from typing import Any

import msgspec

from engine.anima.model.content import Power, Scenario
from engine.core.reading import bundled

POWERS = {power.id: power for power in msgspec.convert(bundled(__package__, "powers"), list[Power])}


def _with_powers(sheet: dict[str, Any]) -> dict[str, Any]:
    """A sheet may name a standard power by its id instead of spelling it out."""
    powers = [msgspec.to_builtins(POWERS[p]) if isinstance(p, str) else p for p in sheet.get("powers", ())]
    return {**sheet, "powers": powers, "eidolons": [_with_powers(e) for e in sheet.get("eidolons", ())]}


def _scenario(raw: dict[str, Any], party: list[dict[str, Any]]) -> Scenario:
    return msgspec.convert({**raw, "party": party, "foes": [_with_powers(foe) for foe in raw["foes"]]}, Scenario)


_PARTY = [_with_powers(sheet) for sheet in bundled(__package__, "party")]
SCENARIOS = {raw["id"]: _scenario(raw, _PARTY) for raw in bundled(__package__, "conflicts")}
# Whom a GM can add to a conflict.
CAST = {
    sheet.id: sheet for side in ("foes", "party") for sample in SCENARIOS.values() for sheet in getattr(sample, side)
}
