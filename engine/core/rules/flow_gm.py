"""The GM's part of a game of `FlowRules`."""

from abc import ABC, abstractmethod
from typing import Any, Generic

from engine.core.data import Change
from engine.core.dice.sources import Dice
from engine.core.game.gm import Gm
from engine.core.game.rules import View
from engine.core.game.steps import State, Step
from engine.core.rules.flow import Play
from engine.core.rules.flow_rules import FlowRules


class FlowGm(Gm[State, View], ABC, Generic[State, View, Play]):
    """A change may come at any moment. The game's flow then repairs whatever it has left pending."""

    rules: FlowRules[State, View, Any, Any, Play]

    @abstractmethod
    def apply(self, play: Play, change: Change) -> None:
        """Carries out one of `changes`."""

    def override(self, state: State, change: Change, dice: Dice) -> Step[State]:
        play = self.rules.new_play(state, dice)
        self.apply(play, change)
        return self.rules.settled(play)
