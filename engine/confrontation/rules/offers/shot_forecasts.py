"""The odds of a shot, with what each of the shooter's abilities would make of it."""

from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

from msgspec.structs import replace

from engine.api import (
    Chart,
    Forecast,
    Modifier,
    Msg,
    RollSpec,
    Words,
    as_adjusted,
    chance_to_pass,
    chart,
    total_of,
    why_not,
)
from engine.confrontation.messages.forecasts import ChanceOf, ChartTitle, Remark, Summary
from engine.confrontation.messages.rolls import Reason
from engine.confrontation.messages.shooting import ShotOdds
from engine.confrontation.model.commands import Assault, Fire
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import cm
from engine.confrontation.model.hooks import Moment
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import choices
from engine.confrontation.rules.activation import artillery, assault, shooting
from engine.confrontation.rules.offers import injuries, shot_odds
from engine.confrontation.rules.space import contact

Chances = tuple[tuple[Words, Fraction], ...]
_MAX_FIGURES_LISTED = 6


def forecast(undeclared: Battle, command: Fire) -> Forecast:
    battle, shooter, target = shooting.as_declared(undeclared, command)
    nearest = replace(shooting.BANDS[0], reason=Reason.or_more_for_range)
    band = shooting.band(shooter, target) if battle.measured else nearest
    if band is None:
        return Forecast(Summary.out_of_range)
    terms, aim = shooting.difficulty_terms(battle, shooter, target, band), _aim(battle, shooter, target, band)
    charts = (_if_it_hits(battle, shooter, target, aim),) if target.id else ()
    remarks = tuple(_remarks(battle, shooter, target, aim))
    if not battle.measured:
        aims = ((each.reason, _aim(battle, shooter, target, each)) for each in shooting.BANDS)
        by_range = tuple((ChanceOf.hitting_at(name), chance_to_pass(spec)) for name, spec in aims)
        return Forecast(Summary.unmeasured_shot(aim.bonus), terms, charts, by_range, remarks)
    if shooting.weapon_of(shooter).artillery:
        wounding = _each_figure(battle, shooter, target, aim)
    else:
        wounding = tuple(_with_each_ability(undeclared, command)) if not target.blank else ()
    summary = Summary.shot(aim.bonus, total_of(terms), cm(shooter.gap(target)))
    return Forecast(summary, terms, charts, ((ChanceOf.hitting, chance_to_pass(aim)), *wounding), remarks)


def with_assault_shot(plain: Forecast, undeclared: Battle, command: Assault) -> Forecast:
    """Adds the odds of the shot that goes with an assault, or of one that could."""
    battle = assault.as_declared(undeclared, command)
    shooter, target = battle.figure(command.figure), battle.figure(command.target)
    if command.how == "pursue":
        return plain
    if shooting.fires_assaulting(battle, shooter):
        aim = shooting.aim_test(battle, shooter, shooting.assault_difficulty(battle, shooter))
        chances = [(ShotOdds.assault_hit(aim.target or 0), chance_to_pass(aim))]
        chances += [] if target.blank else [(ShotOdds.assault_wound, _assault_wound(battle, shooter, target))]
        remarks = (*plain.remarks, *_straying(battle, shooter, target))
        return replace(plain, chances=(*chances, *plain.chances), remarks=remarks)
    chances = []
    for use, option in choices.first_uses(battle, shooter, Moment.ASSAULTING).items():
        armed = choices.with_uses(battle, shooter, Moment.ASSAULTING, (use,))
        is_open = shooting.fires_assaulting(battle, armed) and not target.blank
        if is_open and not why_not(shooting.check_assault_shot, battle, armed, target):
            chances.append((ShotOdds.wounding_with(option.held.name), _assault_wound(battle, armed, target)))
    return replace(plain, chances=(*chances, *plain.chances))


def _assault_wound(battle: Battle, shooter: Figure, target: Figure) -> Fraction:
    aim = shooting.aim_test(battle, shooter, shooting.assault_difficulty(battle, shooter))
    return shot_odds.chance_to_wound(shot_odds.impacts(battle, shooter, target, aim), target)


def _aim(battle: Battle, shooter: Figure, target: Figure, for_range: Modifier) -> RollSpec:
    return shooting.aim_test(battle, shooter, shooting.difficulty_terms(battle, shooter, target, for_range))


def _if_it_hits(battle: Battle, shooter: Figure, target: Figure, aim: RollSpec) -> Chart:
    if target.blank or shooter.blank:
        return Chart(ChartTitle.shot)
    hits = shot_odds.strengths(battle, shooter, aim) or {(): Fraction(1)}
    found: dict[Words, Fraction] = defaultdict(Fraction)
    for strength, chance in hits.items():
        roll = shooting.damage_roll(battle, shooter, target, strength)
        for outcome, share in injuries.spread(battle, roll, shooter, target, "shot").items():
            found[outcome] += share * chance / sum(hits.values())
    return chart(ChartTitle.shot, injuries.mildest_first(found))


def _with_each_ability(battle: Battle, command: Fire) -> Iterator[tuple[Words, Fraction]]:
    """With no ability, and with each alone. Where that gives more shots, they are all taken at this target."""
    uses = choices.first_uses(battle, battle.figure(command.figure), Moment.FIRING)
    labels = {(use,): ShotOdds.wounding_with(option.held.name) for use, option in uses.items()}
    plain = ShotOdds.wounding_plainly if uses else ShotOdds.wounding
    for named, label in ({(): plain} | labels).items():
        declared, shooter, target = shooting.as_declared(battle, replace(command, uses=named))
        aim = _aim(declared, shooter, target, shooting.band(shooter, target) or shooting.BANDS[-1])
        once = shot_odds.chance_to_wound(shot_odds.impacts(declared, shooter, target, aim), target)
        yield label, 1 - (1 - once) ** max(1, shooting.shots_left(declared, shooter))


def _each_figure(battle: Battle, shooter: Figure, target: Figure, aim: RollSpec) -> Chances:
    impacts = shot_odds.impacts(battle, shooter, target, aim)
    known = dict.fromkeys(impact.figure for impact in impacts if not impact.figure.blank)
    chances = {figure: shot_odds.chance_to_wound(impacts, figure) for figure in known}
    likeliest = sorted(chances, key=lambda figure: -chances[figure])[:_MAX_FIGURES_LISTED]
    labels = {True: ShotOdds.wounding_friend, False: ShotOdds.wounding_figure}
    return tuple((labels[figure.army == shooter.army](figure.name), chances[figure]) for figure in likeliest)


def _remarks(battle: Battle, shooter: Figure, target: Figure, aim: RollSpec) -> Iterator[Msg]:
    weapon = shooting.weapon_of(shooter)
    if artillery.strikes_a_zone(shooter):
        yield ShotOdds.zone(artillery.ZONES[weapon.artillery])
        if battle.measured:
            yield ShotOdds.scatters(shooting.scatter(shooter, target))
    else:
        yield from _straying(battle, shooter, target)
    if artillery.pierces(shooter):
        yield ShotOdds.runs_on_after_a_wound if weapon.artillery == "heavy" else ShotOdds.runs_on_after_a_kill
    if (shots := shooting.shots_left(battle, shooter)) > 1:
        yield ShotOdds.shots(shots)
    if shaped_by := tuple(
        dict.fromkeys((*aim.shaped_by, *shooting.damage_roll(battle, shooter, target).spec.shaped_by))
    ):
        yield Remark.shaped_by(shaped_by)


def _straying(battle: Battle, shooter: Figure, target: Figure) -> tuple[Msg, ...]:
    spec = as_adjusted(shooting.into_fray_roll(battle, shooter), shooter.army, shooter.id)
    if spec.count > 1:
        return (Remark.may_stray(round(100 * (1 - chance_to_pass(spec)))),)
    faces = int(spec.sides * (1 - chance_to_pass(spec)))
    if not (faces and contact.opponents(battle, target)):
        return ()
    return (Remark.half_stray if 2 * faces == spec.sides else Remark.some_stray(faces),)
