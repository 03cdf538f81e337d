"""The part of a game that carries players and pieces from one fight to the next."""

from collections.abc import Collection, Sequence
from typing import Any, Generic

from msgspec.structs import replace

from engine.core.dice.sources import Dice
from engine.core.game.rules import Rules, Scenario
from engine.core.game.steps import State, Step


class Campaign(Generic[State, Scenario]):
    """How one game at a table leads to the next. In this base, nothing is carried over but the table options."""

    def __init__(self, rules: Rules[State, Any, Scenario, Any]) -> None:
        self.rules = rules

    def follow(self, state: State, scenario: Scenario, dice: Dice) -> Step[State]:
        """The next game, with whatever the characters carry out of this one, which is over or not yet begun."""
        return self.rules.start(scenario, self.rules.options(state), dice)

    def adopt(
        self, state: State, scenario: Scenario, same_cast: bool, dice: Dice, played: Collection[str] = ()
    ) -> Step[State]:
        """`follow` for a user's own scenario, with its options. Its sides take over the present seats in order."""
        seated = self.reseat(state, scenario, played)
        cast = self.recast(state, seated) if same_cast else seated
        return self.follow(replace(state, options=seated.options), cast, dice)

    def reseat(self, state: State, scenario: Scenario, played: Collection[str] = ()) -> Scenario:
        """A scenario with its sides in the present seats. Those in `played` have a player, and get places first."""
        return scenario

    def recast(self, state: State, scenario: Scenario) -> Scenario:
        """A scenario with the players' present pieces in place of its own, where `follow` does not carry them."""
        return scenario

    def without_pieces_of(self, state: State, seats: Sequence[str]) -> State:
        """For `recast`, which leaves a scenario's own pieces in a seat that has none."""
        return state

    def with_waiting(self, state: State, previous: State, seats: Sequence[str]) -> Step[State]:
        """A new game with these seats of the previous one on its bench, since it has no place for them."""
        return Step(state, ())
