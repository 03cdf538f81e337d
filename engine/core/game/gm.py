"""The part of a game that lets a GM overrule it."""

from abc import ABC, abstractmethod
from typing import Any, Generic

from engine.core.data import Change
from engine.core.dice.sources import Dice
from engine.core.game.gm_screen import GmScreen
from engine.core.game.rules import Rules, View
from engine.core.game.steps import State, Step


class Gm(ABC, Generic[State, View]):
    changes: tuple[type[Change], ...]
    # The change that ends a game with no winner.
    ending: Change

    def __init__(self, rules: Rules[State, View, Any, Any]) -> None:
        self.rules = rules

    @abstractmethod
    def override(self, state: State, change: Change, dice: Dice) -> Step[State]:
        """A GM's edit, with any pending decision repaired. It also takes the workshop's `AddOwn` and `Substitute`."""

    @abstractmethod
    def screen(self, view: View) -> GmScreen:
        """For a GM's view."""
