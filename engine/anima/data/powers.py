"""The standard powers, read from the data beside this file."""

from typing import Any

import msgspec

from engine.anima.data.traits import trait_book
from engine.anima.data.variants import variants
from engine.anima.model.content import Power, PowerKind
from engine.anima.model.hooks import Moment, Permission
from engine.api import AnyEffect, EventEffect, PermissionEffect, ValueEffect, bundled

_ENTRIES = variants(bundled(__package__, "powers"))
# These stay with the game. The rest of an entry is what a character's sheet stores.
_NOT_STORED = ("hooks", "source", "texts", "listed_with", "needs", "repeats")


def _power(entry: dict[str, Any]) -> Power:
    stored = {key: value for key, value in entry.items() if key not in _NOT_STORED}
    return msgspec.convert({**stored, "rule": entry["id"] if "hooks" in entry else ""}, Power)


def _as_trait(entry: dict[str, Any]) -> dict[str, Any]:
    shared: dict[str, Any] = {key: entry[key] for key in ("id", "name", "text", "texts", "source") if key in entry}
    return {"source": "published", "effects": entry.get("hooks", []), **shared}


def is_asked(effect: AnyEffect, kind: PowerKind) -> bool:
    """Whether the rules ask a power of this kind about this. Only a passive power is asked about everything."""
    match effect:
        case ValueEffect(of=value) if value.startswith(f"{kind}."):
            return True
        case EventEffect(on=Moment.POWER_USED):
            return kind in ("action", "boost")
        case PermissionEffect(to=Permission.REACH_GROUPS) if kind == "boost":
            return True
        case PermissionEffect(to=to) if kind == "strike":
            return to.startswith(f"{Permission.ELEMENT}.")
    return kind == "passive"


def _check(power: Power) -> None:
    if not all(is_asked(effect, power.kind) for effect in POWER_TRAITS[power.id].effects):
        raise ValueError(f"The power {power.id} has a hook that does nothing for the kind “{power.kind}”.")
    if LISTED_WITH[power.id] not in POWERS:
        raise ValueError(f"The power {power.id} is listed with “{LISTED_WITH[power.id]}”, which is not a power.")


POWERS = {entry["id"]: _power(entry) for entry in _ENTRIES}
# Each power's words for the rules reference, and what it does beyond the effects that a sheet can store.
POWER_TRAITS = trait_book([_as_trait(entry) for entry in _ENTRIES])
# For each power, the one whose row it is in, in the reference's table. That is usually itself.
LISTED_WITH: dict[str, str] = {entry["id"]: entry.get("listed_with") or entry["id"] for entry in _ENTRIES}

for _standard in POWERS.values():
    _check(_standard)
