"""What a shot may do to each figure that it could strike. The forecast and the computer both read this."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from msgspec.structs import replace

from engine.api import RollSpec, as_adjusted, chance_to_pass, totals
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.state import Battle
from engine.confrontation.rules.activation import artillery, shooting
from engine.confrontation.rules.injury import damage
from engine.confrontation.rules.injury.damage import Damage
from engine.confrontation.rules.injury.wound_table import LEVELS
from engine.confrontation.rules.space import contact
from engine.confrontation.rules.stats import Modifiers


class Impact(NamedTuple):
    """One damage roll that may follow. No two for the same figure can both happen."""

    figure: Figure
    chance: Fraction
    roll: Damage


def strengths(battle: Battle, shooter: Figure, aim: RollSpec) -> dict[Modifiers, Fraction]:
    """The chance of a hit with each STR."""
    found: dict[Modifiers, Fraction] = defaultdict(Fraction)
    for total, chance in totals(aim).chances().items():
        if aim.passes(total):
            found[shooting.strength(battle, shooter, total - (aim.target or 0))] += chance
    return found


def impacts(battle: Battle, shooter: Figure, target: Figure, aim: RollSpec) -> list[Impact]:
    struck = _in_zones if artillery.strikes_a_zone(shooter) else _along_the_line
    return [
        Impact(figure, chance, _damage_roll(battle, shooter, figure, strength, target))
        for figure, chance, strength in struck(battle, shooter, target, aim)
        if chance
    ]


def chance_to_wound(found: list[Impact], figure: Figure) -> Fraction:
    own = (impact for impact in found if impact.figure.id == figure.id)
    spreads = ((impact.chance, damage.spread(impact.roll)) for impact in own)
    return sum(
        (chance * share for chance, each in spreads for result, share in each.items() if LEVELS[result]), Fraction()
    )


def _damage_roll(battle: Battle, shooter: Figure, struck: Figure, strength: Modifiers, target: Figure) -> damage.Damage:
    """An adjustment by hand is used once, so it is counted for the target alone."""
    roll = shooting.damage_roll(battle, shooter, struck, strength)
    return replace(roll, spec=as_adjusted(roll.spec, shooter.army, shooter.id)) if struck.id == target.id else roll


_Struck = Iterator[tuple[Figure, Fraction, Modifiers]]


def _in_zones(battle: Battle, shooter: Figure, target: Figure, aim: RollSpec) -> _Struck:
    landings = [(target.at, chance, strength) for strength, chance in strengths(battle, shooter, aim).items()]
    each_way, length = (1 - chance_to_pass(aim)) / artillery.SCATTER_WAYS, shooting.scatter(shooter, target)
    for face in range(1, artillery.SCATTER_WAYS + 1):
        landings.append(
            (artillery.scattered(shooter, target, length, face), each_way, shooting.strength(battle, shooter))
        )
    for impact, chance, strength in landings:
        for figure, lost in artillery.in_zone(battle, shooting.weapon_of(shooter), impact, target.altitude):
            yield figure, chance, (*strength, *lost)


def _along_the_line(battle: Battle, shooter: Figure, target: Figure, aim: RollSpec) -> _Struck:
    weapon, friends = shooting.weapon_of(shooter), contact.opponents(battle, target)
    into_fray = as_adjusted(shooting.into_fray_roll(battle, shooter), shooter.army, shooter.id)
    on_target = chance_to_pass(into_fray) if friends else Fraction(1)
    behind = artillery.in_line(battle, shooter, weapon, target) if artillery.pierces(shooter) else []
    for strength, hit in strengths(battle, shooter, aim).items():
        for friend in friends:
            yield friend, hit * (1 - on_target) / len(friends), strength
        struck, chance, terms = target, hit * on_target, strength
        yield struck, chance, terms
        for figure, lost in behind:
            if struck.blank:
                break
            results = damage.spread(_damage_roll(battle, shooter, struck, terms, target))
            chance *= sum(
                share for result, share in results.items() if artillery.runs_on(battle, weapon, struck, result)
            )
            struck, terms = figure, (*strength, *lost)
            yield struck, chance, terms
