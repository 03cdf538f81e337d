"""The adversary templates and the levels of eidolon. Each row is a trait, so that house rules can edit it."""

from typing import Any

from engine.anima.data.traits import trait_book
from engine.anima.model.hooks import Value
from engine.api import TraitBook, bundled

ROW_VALUES = (
    Value.SKILL_RATING, Value.ACTION_CAP, Value.CHARGE_CAP, Value.DEFENSE, Value.WOUND_BOXES, Value.POWER_PICKS,
    Value.THREAT,
)  # fmt: skip


def _book(entries: list[dict[str, Any]]) -> TraitBook:
    return trait_book([_as_trait(entry) for entry in entries])


def _as_trait(entry: dict[str, Any]) -> dict[str, Any]:
    effects = [{"hook": "value", "of": of, "how": "set", "amount": amount} for of, amount in entry["numbers"].items()]
    return {"id": entry["id"], "name": entry["name"], "text": entry["text"], "source": "default", "effects": effects}


TEMPLATE_ENTRIES = {entry["id"]: entry for entry in bundled(__package__, "templates")}
TEMPLATES = _book(list(TEMPLATE_ENTRIES.values()))
# Each template's id, by its `kind` in the GM's change that adds a piece.
TEMPLATE_KINDS = {f"template-{template}": template for template in TEMPLATES}
SPAWNED_TEMPLATE = "critters"
EIDOLON_LEVELS = _book(bundled(__package__, "eidolon_levels"))
EIDOLON_ENTRIES = {entry["id"]: entry for entry in bundled(__package__, "eidolons")}
