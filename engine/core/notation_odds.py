"""The exact odds of a dice expression. Spreads are whole-number weights, which are much faster than fractions."""

from collections import Counter
from collections.abc import Mapping
from fractions import Fraction
from math import comb
from typing import Annotated

from msgspec import Meta

from engine.core.data import Data
from engine.core.errors import require
from engine.core.notation import Term, parse
from engine.core.odds import OddsQuestion

# About half a second.
_MOST_STEPS = 1_500_000
# Python writes no number of more than 4,300 digits.
_MOST_BITS = 10_000


class DiceOdds(Data, frozen=True):
    expr: Annotated[str, Meta(title="Dice", description="Such as 2d6+3, 4d6kh3, 3d6! or 8d6>=5.")]
    depth: Annotated[
        int, Meta(ge=0, le=20, title="Depth", description="How many further dice an exploding die may add.")
    ] = 3


class _Reckoner:
    def __init__(self, depth: int) -> None:
        self._depth = depth
        self._steps = 0

    def spend(self, steps: int) -> None:
        self._steps += steps
        require(self._steps <= _MOST_STEPS, "That has too many outcomes to work out. Try fewer dice, or less depth.")

    def added(self, a: Mapping[int, int], b: Mapping[int, int]) -> Counter[int]:
        self.spend(len(a) * len(b))
        total: Counter[int] = Counter()
        for x, weight in a.items():
            for y, other in b.items():
                total[x + y] += weight * other
        return total

    def term(self, term: Term) -> Mapping[int, int]:
        if not term.faces:
            return {term.count: 1}
        if term.keep:
            return self._kept_of_chains(term) if term.explode else self._kept_by_face(term)
        one: Counter[int] = Counter()
        for chain, weight in self._chains(term).items():
            one[sum(map(term.worth, chain))] += weight
        total: Counter[int] = Counter({0: 1})
        for _ in range(term.count):
            total = self.added(total, one)
        return total

    def _chains(self, term: Term) -> Counter[tuple[int, ...]]:
        """The faces that one die and its explosions can leave, lowest first."""
        done: Counter[tuple[int, ...]] = Counter()
        going: Counter[tuple[int, ...]] = Counter()
        for face, weight in _first_faces(term).items():
            (going if face in term.explode else done)[(face,)] += weight
        for _ in range(self._depth if term.explode else 0):
            self.spend(10 * (len(going) * len(term.faces) + len(done)))
            done, before, going = Counter({chain: w * len(term.faces) for chain, w in done.items()}), going, Counter()
            for chain, weight in before.items():
                for face in term.faces:
                    (going if face in term.explode else done)[tuple(sorted((*chain, face)))] += weight
        return done + going

    def _kept_by_face(self, term: Term) -> Counter[int]:
        """Deals the dice out a face at a time from the lowest, so that each one's place in the order is known."""
        kept, dealt = term.kept(term.count), Counter({(0, 0): 1})
        for face, weight in _first_faces(term).items():
            before, dealt = dealt, Counter()
            for (used, total), ways in before.items():
                self.spend(4 * (term.count - used + 1))
                for more in range(term.count - used + 1):
                    counting = max(0, min(used + more, kept.stop) - max(used, kept.start))
                    dealt[used + more, total + counting * term.worth(face)] += (
                        ways * comb(term.count - used, more) * weight**more
                    )
        return Counter({total: ways for (used, total), ways in dealt.items() if used == term.count})

    def _kept_of_chains(self, term: Term) -> Counter[int]:
        """Follows only the highest or the lowest few dice, and the worth of the rest."""
        assert term.keep is not None
        (how, many), chains = term.keep, self._chains(term)
        states: Counter[tuple[tuple[int, ...], int]] = Counter({((), 0): 1})
        for _ in range(term.count):
            self.spend(6 * len(states) * len(chains))
            before, states = states, Counter()
            for (few, rest), ways in before.items():
                for chain, weight in chains.items():
                    faces = sorted((*few, *chain), reverse=how[1] == "h")
                    others = rest + sum(map(term.worth, faces[many:])) if how[0] == "d" else 0
                    states[tuple(faces[:many]), others] += ways * weight
        total: Counter[int] = Counter()
        for (few, rest), ways in states.items():
            total[rest if how[0] == "d" else sum(map(term.worth, few))] += ways
        return total


def _first_faces(term: Term) -> dict[int, int]:
    if term.reroll_once:
        return {face: len(term.reroll) + (0 if face in term.reroll else len(term.faces)) for face in term.faces}
    return {face: 1 for face in term.faces if face not in term.reroll}


def spread(question: DiceOdds) -> dict[int, Fraction]:
    reckoner, total = _Reckoner(question.depth), Counter({0: 1})
    for term in parse(question.expr).terms:
        total = reckoner.added(total, {term.sign * value: weight for value, weight in reckoner.term(term).items()})
    whole = total.total()
    require(whole.bit_length() <= _MOST_BITS, "Those fractions are too long to write. Try fewer dice, or less depth.")
    return {value: Fraction(total[value], whole) for value in sorted(total) if total[value]}


QUESTION = OddsQuestion(DiceOdds, spread, "A dice expression", DiceOdds("2d6"))
