"""The odds of a command, from the same terms that playing it uses."""

from collections.abc import Callable
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from engine.api import (
    Answer,
    Chart,
    Command,
    Decision,
    Forecast,
    Msg,
    RollSpec,
    as_adjusted,
    chance_to_pass,
    chart,
    regroup,
    totals,
)
from engine.confrontation.messages.abilities import Offered, Outlook
from engine.confrontation.messages.forecasts import ChanceOf, ChartTitle, Remark, Summary
from engine.confrontation.messages.offers import ALTITUDES
from engine.confrontation.model import commands
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.frays import Strike
from engine.confrontation.model.geometry import cm
from engine.confrontation.model.hooks import Moment, Verb
from engine.confrontation.model.magic import Miracle, Spell
from engine.confrontation.model.state import Battle, Rite
from engine.confrontation.rules import choices, descriptions, mines, plain_die, rolls, stats, uses
from engine.confrontation.rules.abilities import mutagenic
from engine.confrontation.rules.activation import assault, disengage, impact, movement
from engine.confrontation.rules.combat import blocks, declarations, frays, outcomes
from engine.confrontation.rules.injury import damage
from engine.confrontation.rules.injury.damage import Damage
from engine.confrontation.rules.magic import invocations, miracles, spells
from engine.confrontation.rules.morale import fear, rout
from engine.confrontation.rules.offers import injuries, outlook, shot_forecasts
from engine.confrontation.rules.pathfinding.paths import Path
from engine.confrontation.rules.preparation import infiltration
from engine.confrontation.rules.space import contact

_UNKNOWN = Forecast("", remarks=(Remark.unknown,))

_MAX_FURTHER_DICE_SHOWN = 6


def forecast(battle: Battle, command: Command) -> Forecast | None:
    match command:
        case commands.Move():
            return _move(battle, command)
        case commands.Infiltrate():
            figure = battle.figure(command.figure)
            return Forecast("", remarks=mines.warnings(battle, figure, infiltration.plan(battle, command), 0))
        case commands.Assault():
            plain = _assault(assault.as_declared(battle, command), command)
            return shot_forecasts.with_assault_shot(plain, battle, command)
        case commands.Fire():
            return shot_forecasts.forecast(battle, command)
        case commands.Disengage():
            return _disengaging(battle, battle.figure(command.figure), command.by)
        case commands.Cast():
            caster = choices.with_uses(battle, battle.figure(command.figure), Moment.CASTING, command.uses)
            spell = spells.spell_of(caster, command.spell)
            return _invocation(battle, caster, spell, battle.figure(command.target), command.mastery)
        case commands.Call():
            priest = choices.with_uses(battle, battle.figure(command.figure), Moment.CALLING, command.uses)
            miracle = miracles.miracle_of(priest, command.miracle)
            return _invocation(battle, priest, miracle, battle.figure(command.target), command.bond)
        case commands.Use():
            return _use(battle, command)
        case commands.Split():
            combats = [frays.title(battle, group) for group in frays.groups(frays.pairs_in(battle, command))]
            return Forecast("", remarks=tuple(combats))
        case Answer():
            decision = next((each for each in battle.decisions if each.id == command.decision and each.choices), None)
            return _question(battle, decision) if decision else None
    return None


def _length(battle: Battle, command: commands.Move | commands.Assault, path: Path) -> Msg:
    finder, how = (
        movement.finder_for(battle, command),
        command.pace if isinstance(command, commands.Move) else command.how,
    )
    most = movement.limit(battle, finder.mover, how, finder.altitude)
    return Summary.length(cm(finder.cost(path)), most) if battle.measured else Summary.unmeasured_length(most)


def _on_the_way(battle: Battle, command: commands.Move | commands.Assault, path: Path) -> tuple[Msg, ...]:
    finder = movement.finder_for(battle, command)
    if finder.cost_of_levels:
        return (Remark.changes_altitude(ALTITUDES[finder.altitude], finder.cost_of_levels),)
    leapt = tuple(obstacle.name for obstacle in finder.obstacles.leapt(path))
    return (Remark.leaps(leapt),) if leapt else ()


def _move(battle: Battle, command: commands.Move) -> Forecast:
    path = movement.plan(battle, command)
    finder = movement.finder_for(battle, command)
    remarks = (*_on_the_way(battle, command, path), *mines.warnings(battle, finder.mover, path, finder.altitude))
    return Forecast(_length(battle, command, path), remarks=remarks)


def _injuries(battle: Battle, title: Msg, roll: Damage, by: Figure, target: Figure, source: damage.Source) -> Chart:
    return Chart(title) if target.blank or by.blank else chart(title, injuries.spread(battle, roll, by, target, source))


def _counting(*specs: RollSpec) -> tuple[Msg, ...]:
    """Names the abilities that are in the odds, and in none of their sums."""
    abilities = tuple(dict.fromkeys(name for spec in specs for name in spec.shaped_by))
    return (Remark.shaped_by(abilities),) if abilities else ()


def _use(battle: Battle, command: commands.Use) -> Forecast:
    figure = battle.figure(command.figure)
    if option := uses.option_for(battle, command):
        changes = outlook.changes(battle, uses.after_choosing(battle, figure, option, command.times), figure.id)
        chances = tuple((Offered.changed(each.label, round(100 * each.before)), each.after) for each in changes)
        return Forecast(option.title, chances=chances)
    outcome, _target = uses.procedure_for(battle, command)
    if outcome.do == Verb.CURE:
        cure = as_adjusted(plain_die.describe(outcome.held.name, outcome.amount), figure.army, figure.id)
        return Forecast("", chances=((Outlook.works, chance_to_pass(cure)),))
    if outcome.do == Verb.MUTATE:
        spread = totals(as_adjusted(mutagenic.describe(outcome), figure.army, figure.id))
        points = regroup({0: spread.failure}, int)
        for total, chance in spread.chances().items():
            points[max(0, total)] = points.get(max(0, total), 0) + chance
        return Forecast("", charts=(chart(ChartTitle.points, points),))
    return Forecast("")


def _test_summary(spec: RollSpec) -> Msg:
    if spec.count == 1:
        return Summary.test(spec.bonus, spec.target or 0)
    return Summary.test_of_dice(spec.bonus, spec.count, spec.target or 0)


def _assault(battle: Battle, command: commands.Assault) -> Forecast:
    figure, target = battle.figure(command.figure), battle.figure(command.target)
    path = assault.plan(battle, command)
    there = assault.arrived(battle, figure, target, path)
    met, assailant = assault.met(battle, figure, there), assault.having_assaulted(figure, command.how, target)
    chances, remarks = [], list(_on_the_way(battle, command, path))
    if assault.dives(figure, command.how, target):
        remarks.append(Remark.dives)
    for tester, foes in ((assailant, met), *((enemy, [assailant]) for enemy in met)):
        if not (dread := fear.to_face(battle, tester, foes)):
            continue
        # An enemy may borrow the COU of a leader whose numbers are hidden.
        may_borrow = tester.army != figure.army and any(friend.blank for friend in battle.standing(tester.army))
        if tester.blank or may_borrow:
            remarks.append(Remark.must_stand(tester.name, dread))
        else:
            chances.append((ChanceOf.standing(tester.name, dread), fear.chance(battle, tester, foes)))
    if rout.must_flee(battle, target) and stats.movement(battle, target) and not contact.opponents(battle, target):
        remarks.append(Remark.will_flee(target.name))
    elif command.how == "charge" and not target.blank and assault.compares_forces(battle, target):
        force = assault.force_so_far(battle, target) + assault.charging_force(battle, assailant)
        remark = Remark.enough_force if assault.staggers(battle, assailant, target) else Remark.too_little_force
        remarks.append(remark(force, assault.standing_force(battle, target)))
    roll = _blow_on_arrival(battle, assailant, there, target)
    blow = _injuries(battle, ChartTitle.each_blow, roll, figure, target, "melee")
    remarks += (*_counting(roll.spec), *mines.warnings(battle, figure, path, target.altitude))
    charts = (*_impact(battle, figure, path, target), blow)
    return Forecast(_length(battle, command, path), (), charts, tuple(chances), tuple(remarks))


def _impact(battle: Battle, figure: Figure, path: Path, target: Figure) -> tuple[Chart, ...]:
    """When declaring first, its STR would be a ruler."""
    force = impact.strength(battle, figure, impact.length_of(path)) if battle.measured else None
    if force is None:
        return ()
    title = ChartTitle.impact(force.reason, force.amount)
    if target.blank:
        return (Chart(title),)
    return (chart(title, injuries.of_one_roll(battle, impact.damage_roll(battle, force, target), target)),)


def _blow_on_arrival(battle: Battle, assailant: Figure, there: Figure, target: Figure) -> Damage:
    """With the two in contact, since a trait may count opponents."""
    arrived = replace(assailant, at=there.at, facing=there.facing, altitude=there.altitude)
    return damage.in_melee(battle.with_figure(arrived), arrived, target)


def _disengaging(battle: Battle, figure: Figure, by: commands.WayOut) -> Forecast:
    if held := disengage.needs_no_test(battle, figure):
        return Forecast(held.name, chances=((ChanceOf.getting_away, Fraction(1)),))
    if by == "strength" and any(enemy.blank for enemy in contact.opponents(battle, figure)):
        return _UNKNOWN
    spec = disengage.describe_test(battle, figure, by)
    chances = ((ChanceOf.getting_away, chance_to_pass(spec)),)
    return Forecast(_test_summary(spec), spec.modifiers, chances=chances, remarks=_counting(spec))


def _invocation(battle: Battle, user: Figure, known: Spell | Miracle, target: Figure, further: int) -> Forecast:
    if any(figure.blank for figure in invocations.set_by(known, target)):
        return _UNKNOWN
    difficulty = invocations.difficulty(battle, user, known, target)
    test: Callable[[Battle, Figure, int, int], RollSpec]
    if isinstance(known, Spell):
        test, spare = partial(spells.incantation_test, spell=known), len(user.gems) - len(known.cost)
        if_opposed, by_further_dice = ChanceOf.countered, ChartTitle.further_gems
    else:
        test, spare = miracles.calling_test, user.faith - known.fervour
        if_opposed, by_further_dice = ChanceOf.censured, ChartTitle.further_faith
    spec = test(battle, user, difficulty, 1 + min(further, max(0, spare)))
    chances, remarks = [(ChanceOf.succeeding, chance_to_pass(spec))], [*_counting(spec)]
    if invocations.immunity(battle, user, known, target):
        remarks.append(Remark.immune(target.name))
    elif resistance := invocations.resistance(battle, user, target):
        chances.append((ChanceOf.resisting(target.name), chance_to_pass(resistance)))
    # Who could oppose it depends on the range, so it is not told when declaring first.
    if battle.measured:
        if opposing := _opposing_tests(battle, user, known).values():
            chances.append((if_opposed, min(rolls.chance_unopposed(spec, each) for each in opposing)))
        if not invocations.in_range(user, known, target):
            remarks.append(Remark.would_be_wasted(target.name, cm(user.gap(target)), known.range))
        ways = spells.oppositions(battle, user, known).values() if isinstance(known, Spell) else ()
        remarks += [Remark.could_absorb(way.magician.name) for way in ways if way.how == "absorb"][:1]
    shown = range(min(spare, _MAX_FURTHER_DICE_SHOWN) + 1)
    by_dice = {f"+{dice}": chance_to_pass(test(battle, user, difficulty, 1 + dice)) for dice in shown}
    charts = (chart(by_further_dice, by_dice),) if spare > 0 else ()
    return Forecast(_test_summary(spec), spec.modifiers, charts, tuple(chances), tuple(remarks))


def _opposing_tests(battle: Battle, user: Figure, known: Spell | Miracle) -> dict[Figure, RollSpec]:
    """The test of each enemy that could counter or censure it."""
    if isinstance(known, Spell):
        counters = (way for way in spells.oppositions(battle, user, known).values() if way.how == "counter")
        return {way.magician: spells.counter_test(battle, way.magician) for way in counters}
    return {priest: miracles.censure_test(battle, priest) for priest in miracles.censors(battle, user, known).values()}


def _question(battle: Battle, decision: Decision) -> Forecast | None:
    if decision.kind == "block" and battle.fray:
        return _block(battle, battle.fray.strikes[0], decision)
    if decision.kind == "feint" and battle.fray:
        return Forecast("", charts=(_blow(battle, battle.fray.strikes[0], ChartTitle.damage),))
    if decision.kind == "declare":
        return _declaring(battle, battle.figure(decision.piece))
    if decision.kind == "cards":
        return Forecast("", remarks=tuple(choice.hint for choice in decision.choices if choice.hint))
    return _opposing(battle, battle.rite, decision) if decision.kind == "oppose" and battle.rite else None


def _declaring(battle: Battle, figure: Figure) -> Forecast:
    chances = [
        (Offered.with_choice(each.label, option.held.name, round(100 * each.before)), each.after)
        for option in declarations.open_to(battle, figure).values()
        for each in outlook.changes(battle, uses.after_choosing(battle, figure, option), figure.id)
    ]
    return Forecast("", chances=tuple(chances))


def _blow(battle: Battle, strike: Strike, title: Msg) -> Chart:
    attacker, target = battle.figure(strike.attacker), battle.figure(strike.target)
    return _injuries(battle, title, outcomes.blow(battle, strike), attacker, target, "melee")


def _block(battle: Battle, strike: Strike, decision: Decision) -> Forecast:
    if strike.roll is None and battle.figure(strike.attacker).blank:
        return _UNKNOWN
    chances, remarks = {}, []
    for choice in decision.choices:
        guard = blocks.guard_of(choice.id)
        if guard.sustained:
            label, remark = ChanceOf.sustaining, Remark.sustained(choice.hint)
        else:
            label = (ChanceOf.countering if guard.countered else ChanceOf.blocking)(guard.dice)
            remark = Remark.counter(choice.hint)
        if guard.dice:
            chances[label] = blocks.chance(battle, strike, guard)
        remarks += [remark] if choice.hint and remark not in remarks else []
    if outcomes.striking_back(battle, strike):
        chances[ChanceOf.striking_back] = blocks.chance(battle, strike, blocks.Guard(1), blocks.MARGIN)
    remarks += _counting(blocks.defence_test(battle, strike, blocks.Guard(1)), outcomes.blow(battle, strike).spec)
    return Forecast(
        Summary.block, (), (_blow(battle, strike, ChartTitle.blow),), tuple(chances.items()), tuple(remarks)
    )


def _opposing(battle: Battle, rite: Rite, decision: Decision) -> Forecast:
    user, target = battle.figure(rite.figure), battle.figure(rite.target)
    if user.blank or target.blank:
        return _UNKNOWN
    known: Spell | Miracle
    if invocations.is_spell(battle, rite):
        known, opposed_by = spells.spell_of(user, rite.invocation), ChanceOf.countered_by
        spec = spells.incantation_test(battle, user, rite.difficulty, rite.dice, known)
    else:
        known, opposed_by = miracles.miracle_of(user, rite.invocation), ChanceOf.censured_by
        spec = miracles.calling_test(battle, user, rite.difficulty, rite.dice)
    chances = [(ChanceOf.let_be, chance_to_pass(spec))]
    for enemy, test in _opposing_tests(battle, user, known).items():
        chances.append((opposed_by(enemy.name), rolls.chance_unopposed(spec, test)))
    if any(choice.id.startswith("absorb") for choice in decision.choices):
        chances.append((ChanceOf.absorbed, Fraction()))
    wasted = battle.measured and not invocations.in_range(user, known, target)
    remarks = (descriptions.invocation(known), Remark.out_of_range if wasted else "")
    return Forecast(Summary.invocation, chances=tuple(chances), remarks=remarks)
