"""A damage roll before it is made: its dice, what is added, and how the wound table is read."""

from collections import defaultdict
from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from itertools import combinations
from typing import Literal

from msgspec.structs import replace

from engine.api import (
    Data,
    Faces,
    HeldTrait,
    Modifier,
    RollSpec,
    Words,
    about,
    chance_to_pass,
    outcomes,
    total_of,
    totals,
)
from engine.confrontation.messages import names
from engine.confrontation.messages.rolls import OWN_WOUND, TARGETS_WOUND, Purpose
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Fact, Permission, Roll, Value
from engine.confrontation.model.magic import Gems
from engine.confrontation.model.options import ATTACKERS_PENALTY
from engine.confrontation.model.state import Battle
from engine.confrontation.model.trials import DamageResult
from engine.confrontation.rules import plain_die, rolls, stats, traits
from engine.confrontation.rules.holding import holdings
from engine.confrontation.rules.holding.figure_traits import FigureTraits
from engine.confrontation.rules.injury.wound_table import COLUMNS, LEVELS, RESULTS, TABLE, cell, worse_by
from engine.confrontation.rules.space import contact
from engine.confrontation.rules.stats import Modifiers

Source = Literal["melee", "shot", "spell", "miracle", "poison", "trap"]
# "plain" doubles are Exceptional Wounds, and a double 6 kills. "ordinary" ones are read like any other roll.
Doubles = Literal["plain", "ordinary", "deadly", "harmless"]
PLAIN_DAMAGE = RollSpec(Purpose.damage, dice=2, keep="highest", picks=2)
# A 1 on it adds nothing.
STRENGTH_DIE = RollSpec(Purpose.strength_die, keep="highest", fails_up_to=1)
# The odds try every throw.
_MAX_DICE = 4
# How near a figure must be to another to share its survival.
_BOND_REACH = 10


class Shift(Data, frozen=True):
    """How traits change a roll: by rows of the table, and then what each of its results becomes."""

    rows: int = 0
    results: tuple[DamageResult, ...] = RESULTS


class Damage(Data, frozen=True):
    spec: RollSpec
    shift: Shift = Shift()
    exceptional_shift: Shift = Shift()
    doubles: Doubles = "plain"
    ignored_columns: tuple[int, ...] = ()
    # A d6 of this or more cancels the roll, because of the trait that is named.
    survives_from: int = plain_die.NEVER
    saved_by: Words = ""
    # The id of the striker's ability that adds `STRENGTH_DIE`, if one does.
    boosted_by: str = ""

    def pair(self, faces: Faces) -> Faces:
        """The two dice that count. Of more than two, those that do the most harm, unless the worst are kept."""
        pairs = combinations(map(self.spec.worth, faces), 2)
        choose = min if self.spec.keep == "lowest" else max
        return choose(pairs, key=lambda pair: RESULTS.index(self.result(pair)))

    def total(self, pair: Faces) -> int:
        return max(pair) + self.spec.bonus

    def is_exceptional(self, pair: Faces) -> bool:
        return pair[0] == pair[1] and self.doubles != "ordinary"

    def shift_for(self, pair: Faces) -> Shift:
        return self.exceptional_shift if self.is_exceptional(pair) else self.shift

    def result(self, pair: Faces) -> DamageResult:
        if self.is_exceptional(pair) and (self.doubles != "plain" or pair == (6, 6)):
            return "none" if self.doubles == "harmless" else "killed"
        shift = self.shift_for(pair)
        row, column = cell(pair, self.total(pair), shift.rows)
        return "none" if column in self.ignored_columns else shift.results[RESULTS.index(TABLE[row][column])]

    def with_strength(self, more: Modifier) -> "Damage":
        """Once its extra die has been rolled."""
        return replace(self, spec=rolls.with_terms(self.spec, more), boosted_by="")

    def without_reasons(self) -> "Damage":
        return replace(self, spec=rolls.without_reasons(self.spec), saved_by="")


def spread(damage: Damage) -> Mapping[DamageResult, Fraction]:
    """The chance of each result, the mildest first."""
    return _spread(damage.without_reasons())


def in_melee(battle: Battle, attacker: Figure, target: Figure, *, paired: bool = False) -> Damage:
    """`paired` is for an attack that took two dice."""
    facts: dict[str, int] = {Fact.MELEE: True}
    if traits.of(battle, attacker).changes(Value.STRENGTH):
        facts |= {
            Fact.PAIRED: paired,
            Fact.CAPPED_ATTACK: min(stats.value(battle, attacker, "attack"), attacker.profile.attack),
            Fact.FIRST_AT_CHARGED: attacker.record.charged == target.id,
            Fact.TARGET_RESILIENCE: stats.value(battle, target, "resilience", melee=True),
        }
    return describe(
        battle, stats.terms_against(battle, attacker, target, "strength", **facts), target, "melee", attacker
    )


def describe(
    battle: Battle, strength: Modifiers, target: Figure, source: Source, by: Figure | None = None, elements: Gems = ()
) -> Damage:
    """`by` is the figure that strikes, and so whose abilities count. `elements` are those of a spell."""
    resilience = Modifier(names.STATS["resilience"], -stats.value(battle, target, "resilience", **facts_of(source)))
    wnd = _wnd(battle, target, by if source == "melee" else None)
    return with_traits(battle, (*strength, resilience, *wnd), target, source, by, elements)


def with_traits(
    battle: Battle, terms: Modifiers, target: Figure, source: Source, by: Figure | None = None, elements: Gems = ()
) -> Damage:
    """A roll that adds these terms to the higher die, as the traits of both figures change it."""
    taker = traits.against(battle, target, by) if by else traits.of(battle, target)
    dealer, facts = by and traits.against(battle, by, target), facts_of(source, elements)
    spec = replace(PLAIN_DAMAGE, modifiers=terms)
    if dealer:
        spec = dealer.shape(Roll.DAMAGE, spec, **facts)
    if spec.pool:
        spec = replace(spec, dice=max(2, min(_MAX_DICE, spec.count)), pool=())
    if taken := taker.modifiers(Value.DAMAGE_TAKEN, spec.bonus, **facts):
        spec = rolls.with_terms(spec, *taken)
    reading = _reading(dealer, taker, traits.of(battle, target), source, elements)
    survives_from, saved_by = _survival(battle, target, taker)
    boost = dealer and dealer.grants(Permission.ADD_A_STRENGTH_DIE, **facts)
    return replace(
        reading,
        spec=replace(spec, shaped_by=(*spec.shaped_by, *reading.spec.shaped_by)),
        survives_from=survives_from,
        saved_by=saved_by,
        boosted_by=boost.trait.id if by and boost and not by.usage.has_spent(boost.trait.id) else "",
    )


def facts_of(source: Source, elements: Gems = ()) -> dict[str, int]:
    by_weapon = source in ("melee", "shot")
    kinds: dict[str, int] = {
        "melee": source == "melee",
        "shot": source == "shot",
        "magic": source in ("spell", "miracle"),
    }
    return kinds | about(source, *elements, *(["weapon"] if by_weapon else []))


def _wnd(battle: Battle, target: Figure, in_contact: Figure | None) -> Modifiers:
    """The term that the sheet calls "Wnd", which a table option reads in one of two ways."""
    if battle.options.wnd != ATTACKERS_PENALTY:
        bonus = traits.of(battle, target).value(Value.WOUND_BONUS, target.wound) if target.wound else 0
        return (Modifier(TARGETS_WOUND[target.wound], bonus),) if bonus else ()
    if in_contact and (penalty := traits.wound_penalty(battle, in_contact)):
        return (Modifier(OWN_WOUND[holdings.wound_level(in_contact)], -penalty),)
    return ()


def _survival(battle: Battle, target: Figure, taker: FigureTraits) -> tuple[int, Words]:
    """The lowest d6 that cancels a roll against it, and the trait that gives this."""
    found = list(taker.modifiers(Value.SURVIVES_FROM, plain_die.NEVER)[-1:])
    best = taker.value(Value.SURVIVES_FROM, plain_die.NEVER)
    for friend in battle.fighters(target.army):
        if friend.id != target.id and contact.within(friend, target, _BOND_REACH):
            for one, other in ((friend, target), (target, friend)):
                if traits.of(battle, one).changes(Value.SHARED_SURVIVAL):
                    bond = traits.against(battle, one, other)
                    found += bond.modifiers(Value.SHARED_SURVIVAL, best)
                    best = bond.value(Value.SHARED_SURVIVAL, best)
    return best, found[-1].reason if found else ""


@lru_cache(maxsize=4096)
def _reading(
    dealer: FigureTraits | None, taker: FigureTraits, taker_alone: FigureTraits, source: Source, elements: Gems
) -> Damage:
    """How the table is read. Its `spec` holds only the names of the traits that have a part in that.

    Immunities are asked of `taker_alone`. `taker` knows what the dealer is, so an immunity to any of the dealer's
    abilities would answer for every column.
    """
    facts, reasons = facts_of(source, elements), list[Words]()

    def change(held: FigureTraits | None, value: Value, **more: int) -> int:
        modifiers = held.modifiers(value, 0, **facts, **more) if held else ()
        reasons.extend(modifier.reason for modifier in modifiers)
        return total_of(modifiers)

    def become(result: DamageResult, exceptional: bool) -> DamageResult:
        for held, steps in ((dealer, Value.STEPS_DEALT), (taker, Value.STEPS_TAKEN)):
            kind = {"exceptional": exceptional, "stunning": result == "stun", "wounding": LEVELS[result] > 0}
            result = worse_by(result, change(held, steps, **kind))
        return result

    def shift(exceptional: bool) -> Shift:
        rows = change(dealer, Value.ROWS_DEALT, exceptional=exceptional)
        rows += change(taker, Value.ROWS_TAKEN, exceptional=exceptional)
        return Shift(rows, tuple(become(result, exceptional) for result in RESULTS))

    immunities = [taker_alone.forbids(Permission.BE_AFFECTED, **about(column)) for column in COLUMNS]
    doubles, because = _doubles(dealer, taker, taker_alone, facts)
    plain, exceptional = shift(False), shift(True)
    reasons += [held.name for held in (*immunities, because) if held]
    spec = replace(PLAIN_DAMAGE, shaped_by=tuple(dict.fromkeys(reasons)))
    return Damage(spec, plain, exceptional, doubles, tuple(n for n, held in enumerate(immunities) if held))


def _doubles(
    dealer: FigureTraits | None, taker: FigureTraits, taker_alone: FigureTraits, facts: dict[str, int]
) -> tuple[Doubles, HeldTrait | None]:
    if held := taker.forbids(Permission.SUFFER_DOUBLES, **facts):
        return "harmless", held
    if held := taker_alone.forbids(Permission.BE_AFFECTED, **about("exceptional")):
        return "ordinary", held
    held = dealer.grants(Permission.KILL_ON_A_DOUBLE, **facts) if dealer else None
    return "deadly" if held else "plain", held


@lru_cache(maxsize=1024)
def _spread(damage: Damage) -> Mapping[DamageResult, Fraction]:
    """In the order of the rolls: to survive, for more STR, for damage, and that again."""
    chances: dict[DamageResult, Fraction] = defaultdict(Fraction)
    if damage.survives_from < plain_die.NEVER:
        saved = chance_to_pass(plain_die.describe("", damage.survives_from))
        branches = [(1 - saved, replace(damage, survives_from=plain_die.NEVER))]
        chances["none"] += saved
    elif damage.boosted_by:
        die = totals(STRENGTH_DIE)
        added = {0: die.failure, **die.chances()}
        branches = [(chance, damage.with_strength(Modifier("", more))) for more, chance in added.items()]
    else:
        branches, once = [], outcomes(damage.spec, lambda faces: damage.result(damage.pair(faces)))
        if damage.spec.second_chances > 0:
            harmless = once.pop("none", Fraction()) + once.pop("stun", Fraction())
            branches = [(harmless, replace(damage, spec=replace(damage.spec, second_chances=0)))]
        chances |= once
    for weight, branch in branches:
        for result, chance in spread(branch).items():
            chances[result] += weight * chance
    return {result: chances[result] for result in RESULTS if chances[result]}
