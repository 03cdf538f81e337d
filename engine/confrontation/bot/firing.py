"""What the bot shoots at, and with which of its abilities."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from msgspec.structs import replace

from engine.api import RollSpec, chance_to_pass, why_not
from engine.confrontation.bot import valuation
from engine.confrontation.model.commands import Assault, Fire
from engine.confrontation.model.content import MAX_FIGURES
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import name_of
from engine.confrontation.model.hooks import Moment, Permission
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import choices, crews, rolls, targeting, traits, victory
from engine.confrontation.rules.activation import artillery, shooting
from engine.confrontation.rules.offers import shot_odds

# In points: what giving up its move costs, and what that costs while it has an objective to reach.
_STANDING_STILL, _STANDING_OFF = 0.1, 2.0


class Shots(NamedTuple):
    """What one figure's shot at another is worth, at each of its ranges."""

    ranges: tuple[float, ...]
    worths: tuple[float, ...]

    def across(self, gap: float) -> float:
        return next((worth for reach, worth in zip(self.ranges, self.worths, strict=True) if gap <= reach), 0)


def plans(battle: Battle, offered: Fire, targets: Sequence[str]) -> Iterator[tuple[float, Fire]]:
    """A plain shot at each target, and at the best of them a shot with each ability."""
    me = battle.figure(offered.figure)
    if artillery.strikes_a_zone(me):
        in_hiding = (enemy for enemy in battle.enemies(me) if not targeting.is_open_to(battle, me, enemy))
        targets = [*targets, *(name_of(enemy.at) for enemy in in_hiding)]
    shots = (replace(offered, target=target) for target in targets)
    plain = [(_worth(battle, shot), shot) for shot in shots]
    yield from plain
    for _, best in sorted(plain, key=lambda plan: -plan[0])[:1]:
        for use in choices.first_uses(battle, me, Moment.FIRING):
            shot = replace(best, uses=(use,))
            yield _worth(battle, shot), shot


@lru_cache(maxsize=4 * MAX_FIGURES)
def by_range(battle: Battle, side: str, shooter: Figure, target: Figure) -> Shots:
    """Roughly, since what else the shot may strike is left out."""
    weapon = shooter.profile.weapon
    if not weapon or not targeting.is_open_to(battle, shooter, target):
        return Shots((), ())
    hurt = valuation.harm(battle, side, target, shooting.damage_roll(battle, shooter, target))
    aim = shooting.aim_test(battle, shooter, shooting.difficulty_terms(battle, shooter, target, shooting.BANDS[0]))
    further = (band.amount - shooting.BANDS[0].amount for band in shooting.BANDS)
    chances = (_chance(rolls.without_reasons(aim), harder) for harder in further)
    return Shots(weapon.ranges, tuple(hurt * chance for chance in chances))


@lru_cache(maxsize=256)
def _chance(aim: RollSpec, harder: int) -> float:
    return float(chance_to_pass(replace(aim, target=(aim.target or 0) + harder)))


def on_the_way_in(battle: Battle, assault: Assault) -> tuple[float, Assault]:
    """What a shot adds to an assault, and the command that takes it, if it adds anything."""
    me, target = battle.figure(assault.figure), battle.figure(assault.target)
    options = [(0.0, assault)]
    for use in choices.first_uses(battle, me, Moment.ASSAULTING) if assault.how != "pursue" else ():
        armed = choices.with_uses(battle, me, Moment.ASSAULTING, (use,))
        if shooting.fires_assaulting(battle, armed) and not why_not(shooting.check_assault_shot, battle, armed, target):
            aim = shooting.aim_test(battle, armed, shooting.assault_difficulty(battle, armed))
            options.append((shot_worth(battle, armed, target, aim), replace(assault, uses=(use,))))
    return max(options, key=lambda option: option[0])


def is_at_its_post(battle: Battle, me: Figure) -> bool:
    """A machine and its crew stay together, for as long as both are left."""
    return bool(crews.machine_of(battle, me)) or any(crewman.standing for crewman in crews.crew_of(battle, me))


def _worth(undeclared: Battle, shot: Fire) -> float:
    battle, me, target = shooting.as_declared(undeclared, shot)
    band = shooting.band(me, target)
    if band is None:
        return 0
    aim = shooting.aim_test(battle, me, shooting.difficulty_terms(battle, me, target, band))
    # The first battle is given, since the worth of each figure is remembered by it.
    worth = shot_worth(undeclared, me, target, aim) * shooting.shots_left(battle, me)
    if shot.uses and not traits.may(battle, me, Permission.DO_MORE_THAN_FIRE):
        objective = valuation.best_objective(undeclared, me)
        worth -= _STANDING_OFF if objective and not victory.is_at(me, objective) else _STANDING_STILL
    return worth


def shot_worth(battle: Battle, me: Figure, target: Figure, aim: RollSpec) -> float:
    """To enemies, less that to friends."""
    total = 0.0
    for figure, chance, roll in shot_odds.impacts(battle, me, target, aim):
        total += float(chance) * valuation.harm(battle, me.army, figure, roll) * (-1 if figure.army == me.army else 1)
    return total
