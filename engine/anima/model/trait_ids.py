"""The ids of conditions, passions and weapon effects. A new entry in a data file is valid everywhere."""

from typing import TYPE_CHECKING, Any, Literal

from engine.api import bundled

_DATA = "engine.anima.data"
# The kind of the condition that lies on the whole conflict, rather than on a character.
IN_DARKNESS = "darkness"

CONDITION_IDS: tuple[str, ...] = tuple(
    entry["id"] for entry in bundled(_DATA, "conditions") if entry.get("kind") != IN_DARKNESS
)
PASSION_IDS: tuple[str, ...] = tuple(entry["id"] for entry in bundled(_DATA, "passions"))
# What an entry can be taken with, by the word in its `each`.
WORDS: dict[str, tuple[str, ...]] = {
    "element": ("fire", "frost", "electricity"),
    "type": ("individual", "squad", "swarm"),
    "bane": tuple(entry["id"] for entry in bundled(_DATA, "conditions") if entry.get("kind") == "bane"),
}
ELEMENT_IDS = WORDS["element"]


def variant_ids(entry: dict[str, Any]) -> dict[str, str]:
    """An entry's id with each word that it can be taken with. One that takes none has the word ""."""
    if "each" not in entry:
        return {"": entry["id"]}
    return {word: f"{entry['id']}-{word}" for word in WORDS[entry["each"]]}


WEAPON_RULE_IDS: tuple[str, ...] = tuple(
    rule for entry in bundled(_DATA, "weapon_effects") if "effects" in entry for rule in variant_ids(entry).values()
)

# mypy cannot read a Literal that is built at run time. msgspec can, and refuses any other id.
if TYPE_CHECKING:
    Condition = str
    Passion = str
    WeaponRule = str
else:
    Condition = Literal[CONDITION_IDS]
    Passion = Literal[PASSION_IDS]
    WeaponRule = Literal[WEAPON_RULE_IDS]
