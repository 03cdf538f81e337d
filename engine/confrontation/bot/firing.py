"""What the bot shoots at, and with which of its abilities."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from engine.api import RollSpec, why_not
from engine.confrontation.bot import valuation
from engine.confrontation.model.commands import Assault, Fire, Move
from engine.confrontation.model.geometry import heading, name_of, onward
from engine.confrontation.model.hooks import Moment, Permission
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules import choices, crews, targeting, traits, victory
from engine.confrontation.rules.activation import artillery, movement, shooting
from engine.confrontation.rules.offers import shot_odds
from engine.confrontation.rules.space import contact

# In points: what giving up its move costs, and what that costs while it has an objective to reach.
_STANDING_STILL, _STANDING_OFF = 0.1, 2.0
_TARGETS_WEIGHED, _ENEMIES_WEIGHED = 2, 6
# In centimetres.
_RANGE_MARGIN = 1
# How likely a better range is to last into the next round, and an enemy that comes within reach is to charge.
_LATER_SHOT, _RISK = 0.5, 0.3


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


def closing_in(battle: Battle, walk: Move) -> Iterator[tuple[float, Move]]:
    """Walks that bring an enemy into a nearer range, each with the worth of the shot from there, less the risk."""
    me = battle.figure(walk.figure)
    weapon = me.profile.weapon
    if not weapon or weapon.artillery or me.deeds or me.altitude or battle.objectives or is_at_its_post(battle, me):
        return
    stride, enemies = movement.limit(battle, me, "walk"), contact.nearest_enemies(battle, me)[:_ENEMIES_WEIGHED]
    for target in enemies[:_TARGETS_WEIGHED]:
        steps = (me.gap(target) - reach + _RANGE_MARGIN for reach in weapon.ranges)
        step = next((step for step in steps if _RANGE_MARGIN < step < stride), None)
        if step is None or not targeting.is_open_to(battle, me, target):
            continue
        there = replace(me, at=onward(me.at, heading(me.at, target.at), step), deeds=("walk",))
        moved = battle.with_figure(there)
        band = shooting.band(there, target) or shooting.BANDS[-1]
        aim = shooting.aim_test(moved, there, shooting.difficulty_terms(moved, there, target, band))
        shots = 1 + _LATER_SHOT * (battle.round < battle.rounds)
        exposed_to = (e for e in enemies if there.gap(e) < movement.reach(battle, e, "charge", 0) < me.gap(e))
        risk = _RISK * max((valuation.threat(battle, enemy, me) for enemy in exposed_to), default=0)
        yield shots * _harm(battle, there, target, aim) - risk, replace(walk, to=name_of(there.at))


def on_the_way_in(battle: Battle, assault: Assault) -> tuple[float, Assault]:
    """What a shot adds to an assault, and the command that takes it, if it adds anything."""
    me, target = battle.figure(assault.figure), battle.figure(assault.target)
    options = [(0.0, assault)]
    for use in choices.first_uses(battle, me, Moment.ASSAULTING) if assault.how != "pursue" else ():
        armed = choices.with_uses(battle, me, Moment.ASSAULTING, (use,))
        if shooting.fires_assaulting(battle, armed) and not why_not(shooting.check_assault_shot, battle, armed, target):
            aim = shooting.aim_test(battle, armed, shooting.assault_difficulty(battle, armed))
            options.append((_harm(battle, armed, target, aim), replace(assault, uses=(use,))))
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
    worth = _harm(undeclared, me, target, aim) * shooting.shots_left(battle, me)
    if shot.uses and not traits.may(battle, me, Permission.DO_MORE_THAN_FIRE):
        objective = valuation.best_objective(undeclared, me)
        worth -= _STANDING_OFF if objective and not victory.is_at(me, objective) else _STANDING_STILL
    return worth


def _harm(battle: Battle, me: Figure, target: Figure, aim: RollSpec) -> float:
    """To enemies, less that to friends."""
    total = 0.0
    for figure, chance, roll in shot_odds.impacts(battle, me, target, aim):
        total += float(chance) * valuation.harm(battle, figure, roll) * (-1 if figure.army == me.army else 1)
    return total
