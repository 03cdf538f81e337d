"""One description of a roll. The throw, its exact odds, the prompt for real dice, the bot and the log all read it."""

from typing import Literal

from msgspec.structs import replace

from engine.core.data import Data
from engine.core.dice.modifiers import Modifier, total_of
from engine.core.dice.sources import Dice
from engine.core.messages import Words

Faces = tuple[int, ...]
"""What the dice of one throw show."""


class RollSpec(Data, frozen=True, omit_defaults=True):
    """A roll before it is made: its dice, how their faces are read, and what is added."""

    # What it is for, as the prompt for real dice and the dice page say it.
    purpose: Words
    dice: int = 1
    sides: int = 6
    # Dice more or fewer, each with its reason.
    pool: tuple[Modifier, ...] = ()
    # What the dice score. "successes" counts the faces from `success_from` up.
    keep: Literal["sum", "highest", "lowest", "successes"] = "sum"
    success_from: int = 0
    # How many of the highest or lowest dice count, for a game that picks them from the faces itself.
    picks: int = 1
    # A die that shows this or less is thrown again, once.
    reroll_up_to: int = 0
    # Faces from this one up are worth as much as the top face. 0 leaves them as they are.
    top_from: int = 0
    # The next two are for a roll that keeps one die. A kept face of this or less fails outright.
    fails_up_to: int = 0
    # If the kept die is worth the top face, the dice that are may be thrown again, and the new score is added.
    explodes: bool = False
    modifiers: tuple[Modifier, ...] = ()
    # The total to reach. With `roll_under`, the modifiers are added to this instead, and the score must not pass it.
    target: int | None = None
    roll_under: bool = False
    # Above 0, a roll that does not pass is made once more, and the second stands.
    second_chances: int = 0
    # The ids of the traits that making this roll uses up.
    spends: tuple[str, ...] = ()
    # The names of the traits that changed its dice, or how they are read.
    shaped_by: tuple[Words, ...] = ()

    @property
    def count(self) -> int:
        """How many dice are thrown."""
        return max(0, self.dice + total_of(self.pool))

    @property
    def bonus(self) -> int:
        return total_of(self.modifiers)

    @property
    def keeps_one(self) -> bool:
        return self.keep in ("highest", "lowest")

    def worth(self, face: int) -> int:
        """What one die adds to a sum or a count, or is compared by."""
        value = self.sides if 0 < self.top_from <= face else face
        return int(value >= self.success_from) if self.keep == "successes" else value

    def score(self, faces: Faces) -> int | None:
        """Of one throw. None is an outright failure."""
        values = list(map(self.worth, faces))
        if not self.keeps_one:
            return sum(values)
        kept = max(values, default=0) if self.keep == "highest" else min(values, default=0)
        return kept if kept > self.fails_up_to else None

    def total(self, score: int | None) -> int | None:
        return score if score is None or self.roll_under else score + self.bonus

    def passes(self, total: int | None) -> bool:
        if total is None or self.target is None:
            return total is not None
        return total <= self.target + self.bonus if self.roll_under else total >= self.target


class Rolled(Data, frozen=True, omit_defaults=True):
    """A roll that has been made. Each throw after the first is the exploding dice of the one before."""

    spec: RollSpec
    throws: tuple[Faces, ...]
    # The dice of a first try, if it had a second chance.
    discarded: Faces = ()

    @property
    def faces(self) -> Faces:
        return tuple(face for throw in self.throws for face in throw)

    @property
    def score(self) -> int:
        """What the dice alone come to, where a throw that failed outright adds nothing."""
        return sum(self.spec.score(throw) or 0 for throw in self.throws)

    @property
    def total(self) -> int | None:
        """With the modifiers. None is an outright failure."""
        return None if self.spec.score(self.throws[-1]) is None else self.spec.total(self.score)

    @property
    def passed(self) -> bool:
        return self.spec.passes(self.total)

    @property
    def exploding(self) -> int:
        """How many dice may be thrown again and added."""
        spec, last = self.spec, self.throws[-1]
        if not (spec.explodes and spec.keeps_one and spec.score(last) == spec.sides):
            return 0
        return sum(spec.worth(face) == spec.sides for face in last)


def roll(spec: RollSpec, dice: Dice, roller: str, *, secret: bool = False) -> Rolled:
    """Makes a roll for a seat. Dice explode for as long as the total falls short of a target."""
    rolled = _one_try(spec, dice, roller, secret)
    if spec.second_chances > 0 and not rolled.passed:
        return replace(_one_try(spec, dice, roller, secret), discarded=rolled.faces)
    return rolled


def explode(rolled: Rolled, dice: Dice, roller: str, *, secret: bool = False) -> Rolled:
    """Throws the exploding dice again. Where there is no target, that is the player's choice."""
    return replace(rolled, throws=(*rolled.throws, _throw(rolled.spec, rolled.exploding, dice, roller, secret)))


def _one_try(spec: RollSpec, dice: Dice, roller: str, secret: bool) -> Rolled:
    rolled = Rolled(spec, (_throw(spec, spec.count, dice, roller, secret),))
    while rolled.exploding and not rolled.passed and not spec.roll_under:
        rolled = explode(rolled, dice, roller, secret=secret)
    return rolled


def _throw(spec: RollSpec, count: int, dice: Dice, roller: str, secret: bool) -> Faces:
    faces = dice.roll(count, spec.sides, roller=roller, purpose=spec.purpose, secret=secret)
    low = sum(face <= spec.reroll_up_to for face in faces)
    if not low:
        return faces
    fresh = iter(dice.roll(low, spec.sides, roller=roller, purpose=spec.purpose, secret=secret))
    return tuple(next(fresh) if face <= spec.reroll_up_to else face for face in faces)
