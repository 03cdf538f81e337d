"""Sources of dice. The rules are handed one, so that they stay pure."""

import hmac
from abc import ABC, abstractmethod
from collections.abc import Iterable

from engine.core.data import Data
from engine.core.dice.adjustments import Adjustment, ComingRoll
from engine.core.messages import Words


class Roll(Data, frozen=True, omit_defaults=True):
    roller: str
    purpose: Words
    sides: int
    faces: tuple[int, ...]
    # Its faces are kept from some of the players.
    secret: bool = False
    # A table adds these: the person whose roll it was, and that the dice were real.
    by: Words = ""
    typed: bool = False


class Dice(ABC):
    """Where a step's dice come from: the table's seed, real dice, or a test's script. It records each roll."""

    def __init__(self) -> None:
        self.rolls: list[Roll] = []

    def roll(self, count: int, sides: int, *, roller: str, purpose: Words, secret: bool = False) -> tuple[int, ...]:
        """A roll is `secret` if any player is not shown its faces. A table draws those from another seed."""
        faces = tuple(self._face(sides) for _ in range(count))
        self.rolls.append(Roll(roller, purpose, sides, faces, secret))
        return faces

    def begin(self, coming: ComingRoll) -> tuple[Adjustment, ...]:
        """Called before the first throw of each `RollSpec`. It gives the adjustments by hand that this uses up."""
        return ()

    @abstractmethod
    def _face(self, sides: int) -> int: ...


class SeededDice(Dice):
    """Die n depends only on the seed and n, so any roll can be checked afterwards."""

    def __init__(self, seed: bytes, used: int = 0) -> None:
        super().__init__()
        self._seed = seed
        self.used = used

    def _face(self, sides: int) -> int:
        # Values past the last whole multiple of `sides` would favour low faces, so they are drawn again.
        fair_limit = 2**256 - 2**256 % sides
        attempt = 0
        while (value := self._draw(attempt)) >= fair_limit:
            attempt += 1
        self.used += 1
        return value % sides + 1

    def _draw(self, attempt: int) -> int:
        return int.from_bytes(hmac.digest(self._seed, f"{self.used}:{attempt}".encode(), "sha256"))


class OutOfDice(Exception):
    """The script has no face left for a die with this many sides."""

    def __init__(self, sides: int) -> None:
        super().__init__(f"no face left for a d{sides}")
        self.sides = sides


class ScriptedDice(Dice):
    def __init__(self, faces: Iterable[int] = ()) -> None:
        super().__init__()
        self.left = list(faces)

    def _face(self, sides: int) -> int:
        if not self.left:
            raise OutOfDice(sides)
        if not 1 <= self.left[0] <= sides:
            raise ValueError(f"a d{sides} cannot show {self.left[0]}")
        return self.left.pop(0)
