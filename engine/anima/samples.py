"""The standard powers and the sample scenarios, read from the data beside this file."""

from importlib.resources import files
from typing import Any

import msgspec

from engine.anima.content import Power, Scenario


def _data(name: str) -> Any:
    return msgspec.json.decode((files(__package__) / "data" / f"{name}.json").read_bytes())


POWERS = {power.id: power for power in msgspec.convert(_data("powers"), list[Power])}


def _with_powers(sheet: dict[str, Any]) -> dict[str, Any]:
    """A sheet may name a standard power by its id instead of spelling it out."""
    powers = [msgspec.to_builtins(POWERS[p]) if isinstance(p, str) else p for p in sheet.get("powers", ())]
    return {**sheet, "powers": powers, "eidolons": [_with_powers(e) for e in sheet.get("eidolons", ())]}


def _scenario(raw: dict[str, Any], party: list[dict[str, Any]]) -> Scenario:
    return msgspec.convert({**raw, "party": party, "foes": [_with_powers(foe) for foe in raw["foes"]]}, Scenario)


_PARTY = [_with_powers(sheet) for sheet in _data("party")]
SCENARIOS = {raw["id"]: _scenario(raw, _PARTY) for raw in _data("conflicts")}
