"""A step is what one command does. A `StepBuilder` works one out."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from engine.core.data import Data
from engine.core.dice.adjusting import adjusted
from engine.core.dice.adjustments import ComingRoll
from engine.core.dice.awaiting import DiceAwaited, brief_of
from engine.core.dice.rolls import Rolled, RollSpec, explode, roll
from engine.core.dice.sources import Dice
from engine.core.game.common_events import AdjustmentUsed
from engine.core.game.events import Event, Facts, event

State = TypeVar("State", bound=Data)


@dataclass(frozen=True)
class Step(Generic[State]):
    """What one command did: the new state, and the events for the log."""

    state: State
    events: tuple[Event, ...]


class StepBuilder(Generic[State]):
    """Lets a rule read as a procedure, while each state that it passes through stays immutable."""

    def __init__(self, state: State, dice: Dice) -> None:
        self.state = state
        self.dice = dice
        self._events: list[Event] = []

    def set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def next_id(self) -> int:
        """For a state that counts its ids in `serial`."""
        serial: int = getattr(self.state, "serial") + 1  # noqa: B009
        self.set(serial=serial)
        return serial

    def roll(
        self,
        spec: RollSpec,
        roller: str,
        *,
        secret: bool = False,
        piece: str = "",
        against: tuple[str, ...] = (),
        needs: int | None = None,
    ) -> Rolled:
        """A roll is `secret` if any player is not shown its faces. `piece` is the one that it is made for.

        It may have been adjusted by hand, so read its dice and modifiers from the result's `spec`.
        The prompt for real dice names the pieces that it is `against`, and what it `needs` if `spec` has no target.
        """
        adjustments = self.dice.begin(ComingRoll(roller, piece, spec.purpose))
        for each in adjustments:
            self.log(AdjustmentUsed(each.who, each.roll, each.reason, each.dice, each.modifier))
        spec, made = adjusted(spec, adjustments), len(self.dice.rolls)
        try:
            return roll(spec, self.dice, roller, secret=secret)
        except DiceAwaited as awaited:
            earlier = tuple(face for throw in self.dice.rolls[made:] for face in throw.faces)
            awaited.brief = replace(brief_of(spec, piece, against, needs, secret=secret), earlier=earlier)
            raise

    def explode(self, rolled: Rolled, roller: str, *, secret: bool = False, piece: str = "") -> Rolled:
        """For a player who has chosen to throw the exploding dice again."""
        try:
            return explode(rolled, self.dice, roller, secret=secret)
        except DiceAwaited as awaited:
            awaited.brief = replace(brief_of(rolled.spec, piece, (), None, secret=secret), earlier=rolled.faces)
            raise

    def log(self, happened: Event | Facts) -> None:
        self._events.append(event(happened) if isinstance(happened, Facts) else happened)

    def step(self) -> Step[State]:
        return Step(self.state, tuple(self._events))
