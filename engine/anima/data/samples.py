"""The sample scenarios, read from the data beside this file."""

from typing import Any

import msgspec

from engine.anima.data.powers import POWERS
from engine.anima.model.content import Scenario
from engine.api import bundled


def with_powers(sheet: dict[str, Any]) -> dict[str, Any]:
    """A sheet may name a standard power by its id instead of spelling it out."""
    powers = [_spelled_out(power) for power in sheet.get("powers", ())]
    eidolons = [with_powers(eidolon) for eidolon in sheet.get("eidolons", ())]
    return {**sheet, "powers": powers, "eidolons": eidolons}


def _spelled_out(power: str | dict[str, Any]) -> Any:
    return msgspec.to_builtins(POWERS[power]) if isinstance(power, str) else power


def _scenario(entry: dict[str, Any], party: list[dict[str, Any]]) -> Scenario:
    foes = [with_powers(foe) for foe in entry["foes"]]
    return msgspec.convert({**entry, "party": party, "foes": foes}, Scenario)


_PARTY = [with_powers(sheet) for sheet in bundled(__package__, "party")]
SCENARIOS = {entry["id"]: _scenario(entry, _PARTY) for entry in bundled(__package__, "conflicts")}
_FOES = [sheet for sample in SCENARIOS.values() for sheet in sample.foes]
_HEROES = [sheet for sample in SCENARIOS.values() for sheet in sample.party]
# Whom a GM can add to a conflict.
CAST = {sheet.id: sheet for sheet in (*_FOES, *_HEROES)}
