"""The GM's part of a game whose tables can have house rules."""

from abc import ABC
from typing import Generic

from engine.core.data import Change
from engine.core.dice.sources import Dice
from engine.core.game.rules import View
from engine.core.game.steps import State, Step
from engine.core.house.contract import House
from engine.core.house.data import HouseChange
from engine.core.rules.flow import Play
from engine.core.rules.flow_gm import FlowGm


class HouseGm(FlowGm[State, View, Play], ABC, Generic[State, View, Play]):
    """A `FlowGm` whose `changes` include `HOUSE_CHANGES`, which go to its `house`."""

    house: House[Play]

    def override(self, state: State, change: Change, dice: Dice) -> Step[State]:
        if not isinstance(change, HouseChange):
            return super().override(state, change, dice)
        play = self.rules.new_play(state, dice)
        self.house.apply(play, change)
        return self.rules.settled(play)
