"""Each person's rolls against what fair dice would give."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from math import sqrt

from engine.core.dice.sources import Roll

_MAX_BARS = 20
# Larger dice are shown in this many bands.
_BANDS = 10
# With fewer, the mean is too far from a bell curve to say what is usual.
_ENOUGH = 10


@dataclass(frozen=True)
class Luck:
    person: str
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
        bands = [range(low, min(low + width, self.sides + 1)) for low in range(1, self.sides + 1, width)]
        return [
            (
                f"{band[0]}+" if width > 1 else str(band[0]),
                sum(self.faces[face] for face in band),
                self.count * len(band) / self.sides,
            )
            for band in bands
        ]


def tallied(open_rolls: Iterable[Roll]) -> list[Luck]:
    counts: defaultdict[tuple[str, int, bool], Counter[int]] = defaultdict(Counter)
    for roll in open_rolls:
        if roll.sides > 1:
            counts[roll.by, roll.sides, roll.typed].update(roll.faces)
    return [Luck(*key, faces) for key, faces in sorted(counts.items())]
