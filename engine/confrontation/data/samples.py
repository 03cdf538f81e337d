"""The sample armies and scenarios, read from the data beside this file."""

from typing import Any

import msgspec

from engine.confrontation.model.content import Profile, Scenario
from engine.core.reading import bundled

_LORE = {raw["id"]: raw for name in ("spells", "miracles") for raw in bundled(__package__, name)}
_ARMIES = {raw["id"]: raw for raw in bundled(__package__, "armies")}


def _profile(raw: dict[str, Any]) -> dict[str, Any]:
    """A magician or a priest names what it knows."""
    lists = (("magic", "spells"), ("faith", "miracles"))
    return raw | {
        art: raw[art] | {known: [_LORE[name] for name in raw[art][known]]} for art, known in lists if art in raw
    }


_PROFILES = {raw["id"]: _profile(raw) for raw in bundled(__package__, "profiles")}
PROFILES = msgspec.convert(_PROFILES, dict[str, Profile])


def _army(raw: dict[str, Any]) -> dict[str, Any]:
    troops = [{"name": "", **troop, "profile": _PROFILES[troop["profile"]]} for troop in raw["troops"]]
    return {**_ARMIES[raw["id"]], **raw, "troops": troops}


SCENARIOS = {
    raw["id"]: msgspec.convert({**raw, "armies": list(map(_army, raw["armies"]))}, Scenario)
    for raw in bundled(__package__, "battles")
}
