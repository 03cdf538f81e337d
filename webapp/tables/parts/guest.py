"""The game of a table's open scenes, where that is not the table's own."""

from typing import Any

from engine.core.data import Data


class Guest(Data, frozen=True):
    # Between open scenes it holds only what goes on to the next.
    state: Any
    version: int
    # One of its scenes is the table's fight, and the table's own game waits between fights.
    up: bool = False
    # The `unseen` of the fight that the table's own game last had.
    own_unseen: bool = False
