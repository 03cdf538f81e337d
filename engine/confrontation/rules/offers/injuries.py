"""What a damage roll may leave its target with, counting all that follows from it."""

from collections import defaultdict
from fractions import Fraction

from msgspec.structs import replace

from engine.api import (
    Words,
    as_adjusted,
    regroup,
)
from engine.confrontation.messages import names
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Verb
from engine.confrontation.model.state import Battle
from engine.confrontation.model.trials import DamageResult
from engine.confrontation.rules.abilities import toxic, triggers
from engine.confrontation.rules.injury import damage, wounds
from engine.confrontation.rules.injury.damage import Damage
from engine.confrontation.rules.injury.wound_table import LEVELS


def spread(battle: Battle, roll: Damage, by: Figure, target: Figure, source: damage.Source) -> dict[Words, Fraction]:
    """By `wounds.outcome`, the mildest first."""
    roll = replace(roll, spec=as_adjusted(roll.spec, by.army, by.id))
    following = triggers.on_wounding(battle, by, target, source) if source in ("melee", "shot") else []
    toxin = next((outcome for outcome in following if outcome.do == Verb.ROLL_TOXIC_DAMAGE), None)
    if toxin is None:
        return of_one_roll(battle, roll, target)
    found: dict[Words, Fraction] = defaultdict(Fraction)
    for result, chance in damage.spread(roll).items():
        first, hurt = wounds.outcome(battle, target, result), _left_standing(battle, target, result)
        second = damage.spread(toxic.second_roll(battle, hurt, toxin)) if hurt else {result: Fraction(1)}
        for then, further in second.items():
            found[wounds.outcome(battle, hurt, then) if hurt and LEVELS[then] else first] += chance * further
    return mildest_first(found)


def mildest_first(found: dict[Words, Fraction]) -> dict[Words, Fraction]:
    order = list(names.DAMAGE_RESULTS.values())
    return {each: found[each] for each in sorted(found, key=lambda each: order.index(each) if each in order else 0)}


def of_one_roll(battle: Battle, roll: Damage, target: Figure) -> dict[Words, Fraction]:
    return regroup(damage.spread(roll), lambda result: wounds.outcome(battle, target, result))


def _left_standing(battle: Battle, target: Figure, result: DamageResult) -> Figure | None:
    """The target after a wound that it outlives."""
    if not LEVELS[result]:
        return None
    if wounds.is_fatal(battle, target, result):
        record = replace(target.record, deaths=target.record.deaths + 1)
        return replace(target, wound=wounds.CRITICAL, record=record) if wounds.lives_left(battle, target) else None
    if target.profile.structure:
        return replace(target, structure=target.structure - LEVELS[result])
    return replace(target, wound=wounds.worsened(battle, target, result))
