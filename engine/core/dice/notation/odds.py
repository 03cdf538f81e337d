"""The exact odds of a dice expression. Spreads are whole-number weights, which are much faster than fractions."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping
from fractions import Fraction
from itertools import accumulate, groupby
from math import comb
from typing import Annotated

from msgspec import Meta

from engine.core.captions import Caption
from engine.core.data import Data
from engine.core.dice.notation.formulas import (
    OPERATIONS,
    Bracketed,
    DiceGroup,
    Formula,
    Negated,
    Operation,
    Pool,
    Several,
)
from engine.core.dice.notation.reading import read_dice
from engine.core.dice.odds import OddsQuestion, regroup
from engine.core.errors import require
from engine.core.messages import _

# About half a second.
MAX_STEPS = 1_500_000
MAX_DEPTH = 20
# Python writes no number of more than 4,300 digits.
_MAX_BITS = 10_000
_MAX_BITS_IN_ALL = 20_000_000
# Multiplying two numbers of this length costs about a step more.
_BITS_A_STEP = 500
_MAX_OUTCOMES = 25_000
_TOO_MANY = _("That has too many outcomes to work out. Try fewer dice, or less depth.")

Ways = Mapping[int, int]


class DiceOdds(Data, frozen=True):
    expr: Annotated[str, Caption(_("Dice"), _("Such as 2d6+3, 4d6kh3, 3d6!, 8d6>=5, d20+5 adv, (2d6+4)>=7 or 8d6/2."))]
    depth: Annotated[
        int, Meta(ge=0, le=MAX_DEPTH), Caption(_("Depth"), _("How many further dice an exploding die may add."))
    ] = 3


def ways_of(formula: Formula, depth: int, steps: int = MAX_STEPS) -> dict[int, int]:
    """The weight of each possible total, lowest first. A die explodes at most `depth` times."""
    ways = _Calculator(depth, steps).formula(formula)
    return {total: ways[total] for total in sorted(ways) if ways[total]}


def spread(question: DiceOdds) -> dict[int, Fraction]:
    ways = ways_of(read_dice(question.expr).formula, question.depth)
    whole = sum(ways.values())
    require(
        whole.bit_length() <= min(_MAX_BITS, _MAX_BITS_IN_ALL // len(ways)),
        _("Those fractions are too long to write. Try fewer dice, or less depth."),
    )
    return {total: Fraction(weight, whole) for total, weight in ways.items()}


QUESTION = OddsQuestion(DiceOdds, spread, _("A dice expression"), DiceOdds("2d6"))


class _Calculator:
    def __init__(self, depth: int, steps: int) -> None:
        self._depth = depth
        self._steps_left = steps

    def formula(self, formula: Formula) -> Ways:
        match formula:
            case int():
                return {formula: 1}
            case Bracketed(inside):
                return self.formula(inside)
            case Negated(inside):
                return self._combined("-", {0: 1}, self.formula(inside))
            case Operation(symbol, left, right):
                return self._combined(symbol, self.formula(left), self.formula(right))
            case Several():
                return self._several(formula)
            case DiceGroup():
                return self._group(formula)

    def _spend(self, steps: int) -> None:
        self._steps_left -= steps
        require(self._steps_left >= 0, _TOO_MANY)

    def _combined(self, symbol: str, a: Ways, b: Ways) -> Ways:
        self._spend(len(a) * len(b) * _cost(a.values(), b.values()))
        operation = OPERATIONS[symbol]
        total: Counter[int] = Counter()
        for x, weight in a.items():
            for y, other in b.items():
                total[operation(x, y)] += weight * other
            require(len(total) <= _MAX_OUTCOMES, _TOO_MANY)
        return total

    def _several(self, several: Several) -> Ways:
        members = [self.formula(member) for member in several.members]
        if several.keep:
            return self._kept(several, [{(total,): weight for total, weight in ways.items()} for ways in members])
        total: Ways = {0: 1}
        for ways in members:
            total = self._combined("+", total, regroup(ways, several.worth))
        return total

    def _group(self, group: DiceGroup) -> Ways:
        if group.adds_dice and group.keep:
            return self._kept(group, [self._chains(group)] * group.count)
        if group.adds_dice:
            return self._sum_of(group.count, self._exploded(group, lambda face: group.worth(group.limited(face))))
        die = regroup(self._exploded(group, int), group.limited)
        return self._kept_by_value(group, die) if group.keep else self._sum_of(group.count, regroup(die, group.worth))

    def _exploded(self, group: DiceGroup, worth: Callable[[int], int]) -> Ways:
        """The worth of one die and all that it explodes into. It works back from the last roll."""
        later: Ways = {0: 1}
        for level in reversed(range(self._depth + 1 if group.explode else 1)):
            faces = dict.fromkeys(group.faces, 1) if level else _first_faces(group)
            going = regroup({face: ways for face, ways in faces.items() if face in group.explode}, worth)
            total, scale = Counter(self._combined("+", going, later)), sum(later.values())
            self._spend(2 * len(faces))
            for face in faces.keys() - group.explode:
                total[worth(face)] += faces[face] * scale
            later = total
        return later

    def _sum_of(self, count: int, die: Ways) -> Ways:
        """A run of equally likely values is added at once, as the difference of two running sums."""
        if count == 1:
            return die
        lowest, width = min(die), max(die) - min(die)
        require(count * width < _MAX_OUTCOMES, _TOO_MANY)
        runs, start = [], 0
        for weight, run in groupby(die.get(lowest + offset, 0) for offset in range(width + 1)):
            stop = start + len(list(run))
            runs += [(start, stop, weight)] if weight else []
            start = stop
        cost = 1 + count * sum(die.values()).bit_length() // (4 * _BITS_A_STEP)
        self._spend(cost * len(runs) * (count + width * count * (count + 1) // 2))
        ways = [1]
        for _die in range(count):
            running = list(accumulate([*[0] * (width + 1), *ways, *[0] * width]))
            ways = [0] * (len(ways) + width)
            for start, stop, weight in runs:
                ends = zip(ways, running[width + 1 - start :], running[width + 1 - stop :], strict=False)
                ways = [so_far + weight * (after - before) for so_far, after, before in ends]
        return dict(enumerate(ways, count * lowest))

    def _chains(self, group: DiceGroup) -> Mapping[tuple[int, ...], int]:
        """The values that one die and its explosions can leave."""
        done: Counter[tuple[int, ...]] = Counter()
        going: Counter[tuple[int, ...]] = Counter()
        for face, weight in _first_faces(group).items():
            (going if face in group.explode else done)[(face,)] += weight
        for _explosion in range(self._depth):
            self._spend(10 * (len(going) * len(group.faces) + len(done)))
            done = Counter({chain: weight * len(group.faces) for chain, weight in done.items()})
            before, going = going, Counter()
            for chain, weight in before.items():
                for face in group.faces:
                    (going if face in group.explode else done)[tuple(sorted((*chain, face)))] += weight
        return regroup(done + going, lambda chain: tuple(map(group.limited, chain)))

    def _kept_by_value(self, group: DiceGroup, die: Ways) -> Ways:
        """Deals the dice out a value at a time, from the end that is kept, and stops once the rest cannot count."""
        kept = group.kept(group.count)
        from_the_top = kept.start > 0
        # By how many dice have a value, and their worth.
        dealt: Counter[tuple[int, int]] = Counter({(0, 0): 1})
        total: Counter[int] = Counter()
        weight_left = sum(die.values())
        cost = 4 + group.count * weight_left.bit_length() // _BITS_A_STEP
        for value in sorted(die, reverse=from_the_top):
            self._spend(cost * (len(kept) * group.count + sum(len(kept) - used for used, _worth in dealt)))
            weight, worth = die[value], group.worth(value)
            weight_left -= weight
            choices = [_choices(group.count - used, len(kept) - used, weight, weight_left) for used in range(len(kept))]
            before, dealt = dealt, Counter()
            for (used, so_far), ways in before.items():
                *too_few, enough = choices[used]
                for more, choice in enumerate(too_few):
                    dealt[used + more, so_far + more * worth] += ways * choice
                total[so_far + len(too_few) * worth] += ways * enough
        return total

    def _kept(self, pool: Pool, members: list[Mapping[tuple[int, ...], int]]) -> Ways:
        """Each member gives one value or more. It follows only the highest or lowest few, and the worth of the rest."""
        assert pool.keep is not None
        how, many = pool.keep
        states: Counter[tuple[tuple[int, ...], int]] = Counter({((), 0): 1})
        for member in members:
            each = 5 + min(many, len(members) * (self._depth + 1)) // 4 + _cost(states.values(), member.values())
            self._spend(each * len(states) * len(member))
            before, states = states, Counter()
            for (few, rest), ways in before.items():
                for added, weight in member.items():
                    values = sorted((*few, *added), reverse=how[1] == "h")
                    others = rest + sum(map(pool.worth, values[many:])) if how[0] == "d" else 0
                    states[tuple(values[:many]), others] += ways * weight
        return regroup(states, lambda state: state[1] if how[0] == "d" else sum(map(pool.worth, state[0])))


def _choices(dice: int, wanted: int, weight: int, weight_left: int) -> list[int]:
    """The ways for 0, 1 and so on of the dice to show a value. The last is for `wanted` or more, with all the rest."""
    too_few = [comb(dice, many) * weight**many for many in range(wanted)]
    short = sum(ways * weight_left ** (dice - many) for many, ways in enumerate(too_few))
    return [*too_few, (weight + weight_left) ** dice - short]


def _cost(a: Iterable[int], b: Iterable[int]) -> int:
    """The steps that it takes to multiply one of each."""
    return 1 + max(a, default=0).bit_length() * max(b, default=0).bit_length() // _BITS_A_STEP**2


def _first_faces(group: DiceGroup) -> dict[int, int]:
    if group.reroll_once:
        return {face: len(group.reroll) + (0 if face in group.reroll else len(group.faces)) for face in group.faces}
    return {face: 1 for face in group.faces if face not in group.reroll}
