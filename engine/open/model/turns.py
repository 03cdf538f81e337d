"""The turn order."""

from typing import Annotated

from msgspec import Meta

from engine.api import Data, Reference
from engine.open.model.tokens import MAX_AMOUNT, Notation

MAX_NAMED_ENTRIES = 50
# Starts the key of an entry that is no token, so that it cannot be a token's id.
NAMED = "#"

Initiative = Annotated[float, Meta(ge=-MAX_AMOUNT, le=MAX_AMOUNT)]


class Entry(Data, frozen=True):
    # A token's id, or `NAMED` and a name.
    key: Reference
    value: Initiative
    hidden: bool = False


class TurnOrder(Data, frozen=True):
    # The highest first.
    entries: tuple[Entry, ...] = ()
    # 0 until the first turn.
    round: Annotated[int, Meta(ge=0)] = 0
    # Whose turn it is. In a view, it is empty while that entry is unseen.
    current: Reference = ""
    # For a token that has no saved roll called Initiative.
    dice: Notation = "d20"
