"""A damage roll before it is made: its dice, what is added, and how the wound table is read."""

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import Literal

from msgspec.structs import replace

from engine.api import Data, Faces, Modifier, RollSpec, outcomes
from engine.confrontation.messages import names
from engine.confrontation.messages.rolls import OWN_WOUND, TARGETS_WOUND, Purpose
from engine.confrontation.model.hooks import Roll, Value
from engine.confrontation.model.options import ATTACKERS_PENALTY
from engine.confrontation.model.state import Battle, DamageResult, Figure
from engine.confrontation.rules import rolls, stats, traits
from engine.confrontation.rules.injury.wound_table import LEVELS, RESULTS, TABLE, cell, worse_by
from engine.confrontation.rules.stats import Modifiers
from engine.confrontation.rules.traits import FigureTraits

Source = Literal["melee", "shot", "magic", "poison"]

PLAIN_DAMAGE = RollSpec(Purpose.damage, dice=2, keep="highest")
# The odds try every throw.
_MAX_DICE = 4


class Shift(Data, frozen=True):
    """How much worse traits make a roll: by rows of the table, and then by steps for each of its results."""

    rows: int = 0
    steps: tuple[int, ...] = (0,) * len(RESULTS)


class Damage(Data, frozen=True):
    spec: RollSpec
    shift: Shift = Shift()
    # For a double.
    exceptional_shift: Shift = Shift()

    def pair(self, faces: Faces) -> Faces:
        """The two dice that count. Of more than two, those that do the most harm."""
        pairs = combinations(map(self.spec.worth, faces), 2)
        return max(pairs, key=lambda pair: RESULTS.index(self.result(pair)))

    def total(self, pair: Faces) -> int:
        return max(pair) + self.spec.bonus

    def shift_for(self, pair: Faces) -> Shift:
        return self.exceptional_shift if pair[0] == pair[1] else self.shift

    def result(self, pair: Faces) -> DamageResult:
        if pair == (6, 6):
            return "killed"
        shift = self.shift_for(pair)
        row, column = cell(pair, self.total(pair), shift.rows)
        printed = TABLE[row][column]
        return worse_by(printed, shift.steps[RESULTS.index(printed)])

    def without_reasons(self) -> "Damage":
        return replace(self, spec=rolls.without_reasons(self.spec))


def spread(damage: Damage) -> Mapping[DamageResult, Fraction]:
    """The chance of each result, the mildest first."""
    return _spread(damage.without_reasons())


def in_melee(battle: Battle, attacker: Figure, target: Figure) -> Damage:
    return describe(battle, stats.terms(battle, attacker, "strength", melee=True), target, "melee", attacker)


def describe(battle: Battle, strength: Modifiers, target: Figure, source: Source, by: Figure | None = None) -> Damage:
    """`by` is the figure whose weapon strikes, and so whose abilities count."""
    resilience = Modifier(names.STATS["resilience"], -stats.value(battle, target, "resilience", **facts_of(source)))
    wnd = _wnd(battle, target, by if source == "melee" else None)
    return with_traits(battle, (*strength, resilience, *wnd), target, source, by)


def with_traits(battle: Battle, terms: Modifiers, target: Figure, source: Source, by: Figure | None = None) -> Damage:
    """A roll that adds these terms to the higher die, as the traits of both figures change it."""
    facts, taker, dealer = facts_of(source), traits.of(battle, target), by and traits.of(battle, by)
    spec = replace(PLAIN_DAMAGE, modifiers=terms)
    if dealer:
        spec = dealer.shape(Roll.DAMAGE, spec, **facts)
    if spec.pool:
        spec = replace(spec, dice=max(2, min(_MAX_DICE, spec.count)), pool=())
    if taken := taker.modifiers(Value.DAMAGE_TAKEN, spec.bonus, **facts):
        spec = rolls.with_terms(spec, *taken)
    return Damage(spec, _shift(dealer, taker, source, False), _shift(dealer, taker, source, True))


def facts_of(source: Source) -> dict[str, int]:
    return {"melee": source == "melee", "shot": source == "shot", "magic": source == "magic"}


def _wnd(battle: Battle, target: Figure, in_contact: Figure | None) -> Modifiers:
    """The term that the sheet calls "Wnd", which a table option reads in one of two ways."""
    if battle.options.wnd != ATTACKERS_PENALTY:
        bonus = traits.of(battle, target).value(Value.WOUND_BONUS, target.wound) if target.wound else 0
        return (Modifier(TARGETS_WOUND[target.wound], bonus),) if bonus else ()
    if in_contact and in_contact.wound and (penalty := traits.wound_penalty(in_contact)):
        return (Modifier(OWN_WOUND[in_contact.wound], -penalty),)
    return ()


@lru_cache(maxsize=4096)
def _shift(dealer: FigureTraits | None, taker: FigureTraits, source: Source, exceptional: bool) -> Shift:
    def amount(dealt: Value, taken: Value, **more: int) -> int:
        facts = {**facts_of(source), "exceptional": exceptional, **more}
        return (dealer.value(dealt, 0, **facts) if dealer else 0) + taker.value(taken, 0, **facts)

    steps = (
        amount(Value.STEPS_DEALT, Value.STEPS_TAKEN, stunning=result == "stun", wounding=LEVELS[result] > 0)
        for result in RESULTS
    )
    return Shift(amount(Value.ROWS_DEALT, Value.ROWS_TAKEN), tuple(steps))


@lru_cache(maxsize=512)
def _spread(damage: Damage) -> Mapping[DamageResult, Fraction]:
    chances = outcomes(damage.spec, lambda faces: damage.result(damage.pair(faces)))
    return {result: chances[result] for result in RESULTS if result in chances}
