"""The standard powers, read from the data beside this file."""

from typing import Any

import msgspec

from engine.anima.data.traits import trait_book
from engine.anima.model.content import Power
from engine.core.reading import bundled

_ENTRIES = bundled(__package__, "powers")
# These stay with the game. The rest of an entry is what a character's sheet stores.
_NOT_STORED = ("hooks", "source", "texts", "listed_with")


def _power(entry: dict[str, Any]) -> Power:
    return msgspec.convert({key: value for key, value in entry.items() if key not in _NOT_STORED}, Power)


def _as_trait(entry: dict[str, Any]) -> dict[str, Any]:
    shared: dict[str, Any] = {key: entry[key] for key in ("id", "name", "text", "texts", "source") if key in entry}
    return {"source": "published", "effects": entry.get("hooks", []), **shared}


POWERS = {entry["id"]: _power(entry) for entry in _ENTRIES}
# Each power's words for the rules reference, and what it does beyond the effects that a sheet can store.
POWER_TRAITS = trait_book([_as_trait(entry) for entry in _ENTRIES])
# For each power, the one whose row it is in, in the reference's table. That is usually itself.
LISTED_WITH: dict[str, str] = {entry["id"]: entry.get("listed_with", entry["id"]) for entry in _ENTRIES}
