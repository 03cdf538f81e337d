"""The exact odds of a dice expression. Spreads are whole-number weights, which are much faster than fractions."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from math import comb
from typing import Annotated

from msgspec import Meta

from engine.core.captions import Caption
from engine.core.data import Data
from engine.core.dice.groups import DiceGroup
from engine.core.dice.notation import OPERATIONS, Formula, Operation, parse
from engine.core.dice.odds import OddsQuestion
from engine.core.errors import require
from engine.core.messages import _

# About half a second.
_MAX_STEPS = 1_500_000
# Python writes no number of more than 4,300 digits.
_MAX_BITS = 10_000
_MAX_OUTCOMES = 25_000
_TOO_MANY = _("That has too many outcomes to work out. Try fewer dice, or less depth.")


class DiceOdds(Data, frozen=True):
    expr: Annotated[
        str, Caption(_("Dice"), _("Such as 2d6+3, 4d6kh3, 3d6!, 8d6>=5, 2d6*10 or 8d6/2, which rounds down."))
    ]
    depth: Annotated[
        int, Meta(ge=0, le=20), Caption(_("Depth"), _("How many further dice an exploding die may add."))
    ] = 3


class _Calculator:
    def __init__(self, depth: int) -> None:
        self._depth = depth
        self._steps = 0

    def spend(self, steps: int) -> None:
        self._steps += steps
        require(self._steps <= _MAX_STEPS, _TOO_MANY)

    def combined(self, symbol: str, a: Mapping[int, int], b: Mapping[int, int]) -> Counter[int]:
        self.spend(len(a) * len(b))
        operation = OPERATIONS[symbol]
        total: Counter[int] = Counter()
        for x, weight in a.items():
            for y, other in b.items():
                total[operation(x, y)] += weight * other
            require(len(total) <= _MAX_OUTCOMES, _TOO_MANY)
        return total

    def formula(self, formula: Formula) -> Counter[int]:
        if isinstance(formula, Operation):
            return self.combined(formula.symbol, self.formula(formula.left), self.formula(formula.right))
        return self._group(formula) if isinstance(formula, DiceGroup) else Counter({formula: 1})

    def _group(self, group: DiceGroup) -> Counter[int]:
        if group.keep:
            return self._kept_of_chains(group) if group.explode else self._kept_by_face(group)
        one: Counter[int] = Counter()
        for chain, weight in self._chains(group).items():
            one[sum(map(group.worth, chain))] += weight
        total: Counter[int] = Counter({0: 1})
        for _die in range(group.count):
            total = self.combined("+", total, one)
        return total

    def _chains(self, group: DiceGroup) -> Counter[tuple[int, ...]]:
        """The faces that one die and its explosions can leave, lowest first."""
        done: Counter[tuple[int, ...]] = Counter()
        going: Counter[tuple[int, ...]] = Counter()
        for face, weight in _first_faces(group).items():
            (going if face in group.explode else done)[(face,)] += weight
        for _explosion in range(self._depth if group.explode else 0):
            self.spend(10 * (len(going) * len(group.faces) + len(done)))
            done = Counter({chain: weight * len(group.faces) for chain, weight in done.items()})
            before, going = going, Counter()
            for chain, weight in before.items():
                for face in group.faces:
                    (going if face in group.explode else done)[tuple(sorted((*chain, face)))] += weight
        return done + going

    def _kept_by_face(self, group: DiceGroup) -> Counter[int]:
        """Deals the dice out a face at a time from the lowest, so that each one's place in the order is known."""
        kept, dealt = group.kept(group.count), Counter({(0, 0): 1})
        for face, weight in _first_faces(group).items():
            before, dealt = dealt, Counter()
            for (used, total), ways in before.items():
                self.spend(4 * (group.count - used + 1))
                for more in range(group.count - used + 1):
                    counting = max(0, min(used + more, kept.stop) - max(used, kept.start))
                    dealt[used + more, total + counting * group.worth(face)] += (
                        ways * comb(group.count - used, more) * weight**more
                    )
        return Counter({total: ways for (used, total), ways in dealt.items() if used == group.count})

    def _kept_of_chains(self, group: DiceGroup) -> Counter[int]:
        """Follows only the highest or the lowest few dice, and the worth of the rest."""
        assert group.keep is not None
        (how, many), chains = group.keep, self._chains(group)
        states: Counter[tuple[tuple[int, ...], int]] = Counter({((), 0): 1})
        for _die in range(group.count):
            self.spend(6 * len(states) * len(chains))
            before, states = states, Counter()
            for (few, rest), ways in before.items():
                for chain, weight in chains.items():
                    faces = sorted((*few, *chain), reverse=how[1] == "h")
                    others = rest + sum(map(group.worth, faces[many:])) if how[0] == "d" else 0
                    states[tuple(faces[:many]), others] += ways * weight
        total: Counter[int] = Counter()
        for (few, rest), ways in states.items():
            total[rest if how[0] == "d" else sum(map(group.worth, few))] += ways
        return total


def _first_faces(group: DiceGroup) -> dict[int, int]:
    if group.reroll_once:
        return {face: len(group.reroll) + (0 if face in group.reroll else len(group.faces)) for face in group.faces}
    return {face: 1 for face in group.faces if face not in group.reroll}


def spread(question: DiceOdds) -> dict[int, Fraction]:
    total = _Calculator(question.depth).formula(parse(question.expr).formula)
    whole = total.total()
    require(whole.bit_length() <= _MAX_BITS, _("Those fractions are too long to write. Try fewer dice, or less depth."))
    return {value: Fraction(total[value], whole) for value in sorted(total) if total[value]}


QUESTION = OddsQuestion(DiceOdds, spread, _("A dice expression"), DiceOdds("2d6"))
