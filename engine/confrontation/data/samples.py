"""The sample armies and scenarios, read from the data beside this file."""

from typing import Any

import msgspec

from engine.api import bundled
from engine.confrontation.model.content import Profile, Scenario
from engine.confrontation.model.options import FOR_NEW_BATTLES

Raw = dict[str, Any]


def _by_id(file_name: str) -> dict[str, Raw]:
    return {raw["id"]: raw for raw in bundled(__package__, file_name)}


_INVOCATIONS = _by_id("spells") | _by_id("miracles")
_ARMIES = _by_id("armies")


def _profile(raw: Raw) -> Raw:
    """In the file, a magician or a priest gives only the ids of what it knows."""
    for field, known in (("magic", "spells"), ("faith", "miracles")):
        if field in raw:
            raw[field][known] = [_INVOCATIONS[invocation_id] for invocation_id in raw[field][known]]
    return raw


_PROFILES = {profile_id: _profile(raw) for profile_id, raw in _by_id("profiles").items()}


def _army(raw: Raw) -> Raw:
    troops = [{"name": "", **troop, "profile": _PROFILES[troop["profile"]]} for troop in raw["troops"]]
    return {**_ARMIES[raw["id"]], **raw, "troops": troops}


def _scenario(raw: Raw) -> Scenario:
    return msgspec.convert(
        {"options": msgspec.to_builtins(FOR_NEW_BATTLES), **raw, "armies": list(map(_army, raw["armies"]))}, Scenario
    )


PROFILES = msgspec.convert(_PROFILES, dict[str, Profile])
SCENARIOS = {scenario_id: _scenario(raw) for scenario_id, raw in _by_id("battles").items()}
SPELLS = [spell for each in PROFILES.values() if each.magic for spell in each.magic.spells]
MIRACLES = [miracle for each in PROFILES.values() if each.faith for miracle in each.faith.miracles]
