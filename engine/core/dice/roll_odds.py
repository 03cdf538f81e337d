"""The exact odds of a `RollSpec`."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import product
from math import comb, lcm, prod
from typing import TypeVar

from msgspec.structs import replace

from engine.core.dice.odds import dice_ways
from engine.core.dice.rolls import Faces, RollSpec

T = TypeVar("T")


@dataclass(frozen=True)
class Spread:
    """How many of `out_of` equally likely throws give each total, lowest first. The rest fail outright."""

    # Whole numbers add up far faster than fractions.
    ways: Mapping[int, int]
    out_of: int

    def chances(self) -> dict[int, Fraction]:
        return {total: Fraction(ways, self.out_of) for total, ways in self.ways.items()}

    @property
    def failure(self) -> Fraction:
        return 1 - Fraction(sum(self.ways.values()), self.out_of)


def totals(spec: RollSpec) -> Spread:
    """What `roll` may come to, with its modifiers."""
    scores, shift = _scores(_bare(spec)), 0 if spec.roll_under else spec.bonus
    return Spread({score + shift: ways for score, ways in scores.ways.items()}, scores.out_of) if shift else scores


def chance_to_pass(spec: RollSpec) -> Fraction:
    """The chance that `roll` meets its target."""
    return _chance_to_pass(_bare(spec))


def average(spec: RollSpec) -> float:
    """The mean total, where an outright failure counts as 0."""
    if spec.keeps_one or spec.second_chances > 0:
        spread = totals(spec)
        return sum(total * ways for total, ways in spread.ways.items()) / spread.out_of
    # The dice add up, so one of them tells enough.
    weights = _face_weights(spec)
    one_die = sum(spec.worth(face) * weight for face, weight in weights.items()) / sum(weights.values())
    return spec.count * one_die + (0 if spec.roll_under else spec.bonus)


def outcomes(spec: RollSpec, read: Callable[[Faces], T]) -> dict[T, Fraction]:
    """The odds of a roll whose first throw is looked up in a table. It tries every throw, so it suits a few dice."""
    weights, found = _face_weights(spec), Counter[T]()
    for faces in product(weights, repeat=spec.count):
        found[read(faces)] += prod(weights[face] for face in faces)
    return {outcome: Fraction(ways, found.total()) for outcome, ways in found.items()}


def _bare(spec: RollSpec) -> RollSpec:
    """The same dice without their reasons, and with the modifiers moved into the target. Many rolls share one."""
    target = spec.target
    if target is not None:
        target += spec.bonus if spec.roll_under else -spec.bonus
    return replace(spec, purpose="", dice=spec.count, pool=(), modifiers=(), target=target, spends=(), shaped_by=())


@lru_cache(maxsize=2048)
def _chance_to_pass(bare: RollSpec) -> Fraction:
    scores = _scores(bare)
    return Fraction(sum(ways for score, ways in scores.ways.items() if bare.passes(score)), scores.out_of)


@lru_cache(maxsize=512)
def _scores(bare: RollSpec) -> Spread:
    if bare.second_chances > 0:
        return _with_second_chance(bare, _scores(replace(bare, second_chances=0)))
    die = Counter[int]()
    for face, weight in _face_weights(bare).items():
        die[bare.worth(face)] += weight
    return _kept_die(bare, die) if bare.keeps_one else Spread(_sums(bare, die), die.total() ** bare.dice)


def _with_second_chance(bare: RollSpec, once: Spread) -> Spread:
    failing = once.out_of - sum(ways for score, ways in once.ways.items() if bare.passes(score))
    ways = {score: each * (failing + once.out_of * bare.passes(score)) for score, each in once.ways.items()}
    return Spread(ways, once.out_of**2)


def _face_weights(spec: RollSpec) -> dict[int, int]:
    faces, low = range(1, spec.sides + 1), max(0, min(spec.reroll_up_to, spec.sides))
    if not low:
        return dict.fromkeys(faces, 1)
    # Out of two throws: a face comes from a second throw, or from a first one that stood.
    return {face: low + (spec.sides if face > low else 0) for face in faces}


def _sums(bare: RollSpec, die: Counter[int]) -> Mapping[int, int]:
    if bare.keep == "successes":
        counts = range(bare.dice + 1)
        ways = {n: comb(bare.dice, n) * die[1] ** n * die[0] ** (bare.dice - n) for n in counts}
        return {n: each for n, each in ways.items() if each}
    if len(die) == die.total():
        return dice_ways(bare.dice, bare.sides)
    sums = Counter({0: 1})
    for _ in range(bare.dice):
        earlier, sums = sums, Counter[int]()
        for (before, ways_before), (value, weight) in product(earlier.items(), die.items()):
            sums[before + value] += ways_before * weight
    return dict(sorted(sums.items()))


def _kept_die(bare: RollSpec, die: Counter[int]) -> Spread:
    count, top, throws = bare.dice, bare.sides, die.total() ** bare.dice
    chances: dict[int, Fraction] = {}
    # The die kept is this value if every die is among those passed so far or this, and not all are among the former.
    passed = 0
    for value in sorted(die, reverse=bare.keep == "lowest"):
        chances[value] = Fraction((passed + die[value]) ** count - passed**count, throws)
        passed += die[value]
    chances = {value: chance for value, chance in chances.items() if chance and value > bare.fails_up_to}
    if bare.explodes and not bare.roll_under and bare.target is not None and bare.target > top and top in chances:
        del chances[top]
        for tops in range(1 if bare.keep == "highest" else count, count + 1):
            odds = Fraction(comb(count, tops) * die[top] ** tops * (die.total() - die[top]) ** (count - tops), throws)
            for more, further in _scores(replace(bare, dice=tops, target=bare.target - top)).chances().items():
                chances[top + more] = chances.get(top + more, 0) + odds * further
    out_of = lcm(*(chance.denominator for chance in chances.values()))
    return Spread({score: int(chances[score] * out_of) for score in sorted(chances) if chances[score]}, out_of)
