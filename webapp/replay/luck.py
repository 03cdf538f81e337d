"""Each person's rolls against what fair dice would give."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt

from engine.core.dice.sources import Roll
from engine.core.messages import Words

_MAX_BARS = 20
# Larger dice are shown in this many bands.
_BANDS = 10
# With fewer, the mean is too far from a bell curve to say what is usual.
_ENOUGH = 10


@dataclass(frozen=True)
class Luck:
    person: Words
    sides: int
    typed: bool
    faces: Counter[int]

    @property
    def count(self) -> int:
        return self.faces.total()

    @property
    def mean(self) -> float:
        return sum(self.faces.elements()) / self.count

    @property
    def usual(self) -> tuple[float, float] | None:
        """Where the mean of this many fair dice falls 19 times in 20."""
        middle, reach = (self.sides + 1) / 2, 1.96 * sqrt((self.sides**2 - 1) / 12 / self.count)
        return (middle - reach, middle + reach) if self.count >= _ENOUGH else None

    @property
    def bars(self) -> list[tuple[str, int, float]]:
        """A label, how often it came up, and how often it would on average."""
        width = 1 if self.sides <= _MAX_BARS else -(-self.sides // _BANDS)
        bars = []
        for low in range(1, self.sides + 1, width):
            band = range(low, min(low + width, self.sides + 1))
            label = f"{low}+" if width > 1 else str(low)
            bars.append((label, sum(self.faces[face] for face in band), self.count * len(band) / self.sides))
        return bars


def tallied(open_rolls: Iterable[Roll]) -> list[Luck]:
    counts: defaultdict[tuple[Words, int, bool], Counter[int]] = defaultdict(Counter)
    for roll in open_rolls:
        if roll.sides > 1:
            counts[roll.by, roll.sides, roll.typed].update(roll.faces)
    lucks = [Luck(*key, faces) for key, faces in counts.items()]
    # By each name as the reader sees it.
    return sorted(lucks, key=lambda luck: (str(luck.person), luck.sides, luck.typed))
