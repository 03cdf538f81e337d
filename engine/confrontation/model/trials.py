"""The dice that have been thrown: tests and damage rolls."""

from typing import Literal

from msgspec.structs import replace

from engine.api import (
    OMITTED,
    Data,
    Modifier,
    Omittable,
    Rolled,
    RollSpec,
    Words,
)

DamageResult = Literal["none", "stun", "light", "serious", "critical", "killed"]

# The best die counts. A 1 fails, and a 6 may be rolled again and added.
PLAIN_TEST = RollSpec("", keep="highest", fails_up_to=1, explodes=True)


class Trial(Data, frozen=True, tag="test"):
    """A test. Each throw after the first is the 6s of the one before, rolled again."""

    army: str
    figure: str
    purpose: Words
    modifiers: tuple[Modifier, ...]
    throws: tuple[tuple[int, ...], ...]
    difficulty: int | None = None
    # Its player has chosen not to roll a 6 again.
    kept: bool = False
    # The other figures whose numbers went into it. In a view it is `blank` if any of those numbers are hidden.
    about: tuple[str, ...] = ()
    blank: bool = False
    # The armies whose hidden numbers went into it when it was first thrown. A stored test may not say.
    veiled: tuple[str, ...] | None = None

    # Its dice and how they are read, where an ability has changed that. Nothing else of this spec is used.
    reading: Omittable[RollSpec] = OMITTED
    # The dice of a first try, if it had a second chance.
    discarded: Omittable[tuple[int, ...]] = OMITTED

    @property
    def rolled(self) -> Rolled:
        spec = replace(
            self.reading or PLAIN_TEST, purpose=self.purpose, modifiers=self.modifiers, target=self.difficulty
        )
        return Rolled(spec, self.throws, self.discarded or ())

    @property
    def total(self) -> int | None:
        """None is an outright failure."""
        return self.rolled.total

    @property
    def passed(self) -> bool:
        return self.rolled.passed


class Blow(Data, frozen=True, tag="damage"):
    """A damage roll."""

    target: str
    # The two dice that count.
    faces: tuple[int, ...]
    total: int
    result: DamageResult
    # What that comes to, on top of the wounds that it had.
    leaves: Words
    by: str = ""
    # How many rows further down the wound table it was read, where an ability moved it.
    rows: Omittable[int] = OMITTED
