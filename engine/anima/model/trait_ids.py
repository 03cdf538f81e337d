"""The ids of the conditions and passions. They come from the data files, so a new entry there is valid everywhere."""

from typing import TYPE_CHECKING, Literal

from engine.api import bundled

_DATA = "engine.anima.data"
# The kind of the condition that lies on the whole conflict, rather than on a character.
IN_DARKNESS = "darkness"

CONDITION_IDS: tuple[str, ...] = tuple(
    entry["id"] for entry in bundled(_DATA, "conditions") if entry.get("kind") != IN_DARKNESS
)
PASSION_IDS: tuple[str, ...] = tuple(entry["id"] for entry in bundled(_DATA, "passions"))

# mypy cannot read a Literal that is built at run time. msgspec can, and refuses any other id.
if TYPE_CHECKING:
    Condition = str
    Passion = str
else:
    Condition = Literal[CONDITION_IDS]
    Passion = Literal[PASSION_IDS]
