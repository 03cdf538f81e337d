"""A step is what one command does. A draft is a step being worked out."""

from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from msgspec.structs import replace

from engine.core.data import Data
from engine.core.dice import Dice
from engine.core.notes import Note

State = TypeVar("State", bound=Data)


@dataclass(frozen=True)
class Step(Generic[State]):
    state: State
    notes: tuple[Note, ...]


class Draft(Generic[State]):
    """Lets a rule read as a procedure, while each state that it passes through stays immutable."""

    def __init__(self, state: State, dice: Dice) -> None:
        self.state = state
        self.dice = dice
        self._notes: list[Note] = []

    def set(self, **changes: Any) -> None:
        self.state = replace(self.state, **changes)

    def next_id(self) -> int:
        """For a state that counts its ids in `serial`."""
        serial: int = getattr(self.state, "serial") + 1  # noqa: B009
        self.set(serial=serial)
        return serial

    def log(self, note: Note) -> None:
        self._notes.append(note)

    def step(self) -> Step[State]:
        return Step(self.state, tuple(self._notes))
