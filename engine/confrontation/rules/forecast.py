"""The odds of a command, from the same terms that playing it uses."""

from collections.abc import Mapping
from fractions import Fraction

from engine.confrontation.model import commands as c
from engine.confrontation.model.geometry import cm
from engine.confrontation.model.magic import Miracle, Spell
from engine.confrontation.model.state import Battle, Figure, Rite, Strike
from engine.confrontation.rules import (
    assault,
    contact,
    describe,
    disengage,
    exchanges,
    fear,
    flow,
    frays,
    invocations,
    miracles,
    movement,
    rolls,
    shooting,
    spells,
    stats,
    wounds,
)
from engine.confrontation.rules.paths import Field, Path
from engine.confrontation.rules.rolls import Terms, bonus
from engine.core.data import Command
from engine.core.dice.modifiers import Modifier
from engine.core.dice.odds import Chart, Forecast, chart, regroup
from engine.core.rules.decisions import Answer, Decision
from engine.core.words import dice

_MAX_FURTHER_DICE_SHOWN = 6


UNKNOWN = "The odds are unknown: the GM has hidden some numbers."


def forecast(battle: Battle, command: Command) -> Forecast | None:
    match command:
        case c.Move():
            figure = battle.figure(command.figure)
            return Forecast(_length(battle, figure, movement.plan(battle, command), command.pace))
        case c.Assault():
            return _assault(battle, command)
        case c.Fire():
            return _shot(battle, battle.figure(command.figure), battle.figure(command.target))
        case c.Disengage():
            return _disengaging(battle, battle.figure(command.figure), command.by)
        case c.Cast():
            caster = battle.figure(command.figure)
            spell = spells.spell_of(caster, command.spell)
            return _invocation(battle, caster, spell, battle.figure(command.target), command.mastery)
        case c.Call():
            priest = battle.figure(command.figure)
            miracle = miracles.miracle_of(priest, command.miracle)
            return _invocation(battle, priest, miracle, battle.figure(command.target), command.bond)
        case c.Split():
            combats = [frays.title(battle, group) for group in frays.groups(frays.pairs_in(battle, command))]
            return Forecast("", remarks=tuple(combats))
        case Answer():
            decision = next((d for d in battle.decisions if d.id == command.decision and d.choices), None)
            return _question(battle, decision) if decision else None
    return None


def injuries(battle: Battle, target: Figure, added: Terms, by: Figure | None = None) -> Mapping[str, Fraction]:
    if target.blank or (by and by.blank):
        return {}
    results = wounds.spread(bonus(added), bool(by and by.has("keen")))
    return regroup(results, lambda result: wounds.outcome(battle, target, result))


def _length(battle: Battle, figure: Figure, path: Path, how: c.Pace | c.Approach) -> str:
    most = f"{movement.limit(battle, figure, how):g} cm"
    return (
        f"{cm(Field(battle, figure).cost(path))} of {most}"
        if battle.measured
        else f"It can go {most}, measured once you confirm"
    )


def _blow(battle: Battle, attacker: Figure, target: Figure, title: str) -> Chart:
    return chart(title, injuries(battle, target, wounds.melee_terms(battle, attacker, target), attacker))


def _assault(battle: Battle, command: c.Assault) -> Forecast:
    figure, target = battle.figure(command.figure), battle.figure(command.target)
    path = assault.plan(battle, command)
    met, chances, remarks = assault.met(battle, figure, path), [], []
    for tester, foes in ((figure, met), *((enemy, [figure]) for enemy in met)):
        unknown = tester.blank or (tester.army != figure.army and any(f.blank for f in battle.standing(tester.army)))
        if (dread := fear.to_face(tester, foes)) and unknown:
            remarks.append(f"{tester.name} must stand against FEAR {dread}.")
        elif dread:
            chances.append((f"{tester.name} stands against FEAR {dread}", fear.chance(battle, tester, dread)))
    if target.routed and stats.movement(battle, target) and not contact.opponents(battle, target):
        remarks.append(f"{target.name} is in rout, and will flee.")
    elif command.how == "charge" and not (target.blank or target.reeling or target.profile.scenery):
        force = assault.force_so_far(battle, target) + assault.charging_force(figure)
        result = "−1 on their tests this round" if assault.staggers(battle, figure, target) else "no penalty yet"
        remarks.append(f"Force {force} against {assault.standing_force(target)}: {result}.")
    blow = _blow(battle, figure, target, "Each blow that lands in the Combat phase")
    return Forecast(_length(battle, figure, path, command.how), (), (blow,), tuple(chances), tuple(remarks))


def _shot(battle: Battle, shooter: Figure, target: Figure) -> Forecast:
    aim, harder = bonus(stats.terms(battle, shooter, "aim")), shooting.hindrances(battle, shooter, target)
    hurt = chart("If it hits", injuries(battle, target, shooting.damage_terms(battle, shooter, target), shooter))
    remarks = ("Into a fray: half of all hits strike a friend instead.",) if contact.opponents(battle, target) else ()
    if not battle.measured:
        chances = tuple((f"at {name}", rolls.chance(aim, base + bonus(harder))) for name, base in shooting.BANDS)
        return Forecast(f"AIM {aim}", (Modifier("or more for range", 4), *harder), (hurt,), chances, remarks)
    band = shooting.band(shooter, target)
    if band is None:
        return Forecast("Out of range")
    against = (band, *harder)
    summary = f"AIM {aim} against {bonus(against)}, at {cm(shooter.gap(target))} cm"
    return Forecast(summary, against, (hurt,), (("to hit", rolls.chance(aim, bonus(against))),), remarks)


def _disengaging(battle: Battle, figure: Figure, by: str) -> Forecast:
    if by == "strength" and any(enemy.blank for enemy in contact.opponents(battle, figure)):
        return Forecast("", remarks=(UNKNOWN,))
    terms, difficulty = disengage.terms(battle, figure, by), disengage.difficulty(battle, figure)
    chance = rolls.chance(bonus(terms), difficulty)
    return Forecast(f"{bonus(terms)} + d6 to reach {difficulty}", terms, chances=(("to get away", chance),))


def _invocation(battle: Battle, user: Figure, known: Spell | Miracle, target: Figure, further: int) -> Forecast:
    if any(figure.blank for figure in invocations.set_by(known, target)):
        return Forecast("", remarks=(UNKNOWN,))
    difficulty = invocations.difficulty(battle, known, target)
    if isinstance(known, Spell):
        odds, terms, spare = spells.success_chance, stats.terms(battle, user, "power"), len(user.gems) - len(known.cost)
        ways = [way for _, way in spells.oppositions(battle, user, known)]
        rivals = [enemy for enemy, how, _ in ways if how == "counter"]
        remarks = [f"{enemy.name} holds the gems to absorb it." for enemy, how, _ in ways if how == "absorb"][:1]
    else:
        odds, terms, spare = miracles.success_chance, miracles.terms(battle, user), user.faith - known.fervour
        rivals, remarks = list(miracles.censors(battle, user, known).values()), []
    if not battle.measured:
        # Who could oppose it depends on the range.
        rivals, remarks = [], []
    further = min(further, max(0, spare))
    chances = [("to succeed", odds(battle, user, difficulty, 1 + further))]
    if rivals:
        worst = min(odds(battle, user, difficulty, 1 + further, rival) for rival in rivals)
        chances.append(("if countered" if isinstance(known, Spell) else "if censured", worst))
    if battle.measured and not invocations.in_range(user, known, target):
        remarks.insert(
            0, f"It would be wasted: {target.name} is {cm(user.gap(target))} cm away, and its range is {known.range:g}."
        )
    each = {f"+{n}": odds(battle, user, difficulty, 1 + n) for n in range(min(spare, _MAX_FURTHER_DICE_SHOWN) + 1)}
    charts = (
        (chart(f"Success by further {'gems' if isinstance(known, Spell) else 'faith'}", each),) if spare > 0 else ()
    )
    summary = f"{bonus(terms)} + the best of {dice(1 + further)}" if further else f"{bonus(terms)} + d6"
    return Forecast(f"{summary} to reach {difficulty}", terms, charts, tuple(chances), tuple(remarks))


def _question(battle: Battle, decision: Decision) -> Forecast | None:
    if decision.kind == "block" and battle.fray:
        return _block(battle, battle.fray.strikes[0], decision)
    if decision.kind == "cards":
        return Forecast("", remarks=tuple(choice.hint for choice in decision.choices if choice.hint))
    return _opposing(battle, battle.rite, decision) if decision.kind == "oppose" and battle.rite else None


def _block(battle: Battle, strike: Strike, decision: Decision) -> Forecast:
    if strike.roll is None and battle.figure(strike.attacker).blank:
        return Forecast("", remarks=(UNKNOWN,))
    chances = tuple(
        (
            choice.id if choice.id == exchanges.SUSTAINED else f"with {dice(int(choice.id))}",
            exchanges.block_chance(battle, strike, choice.id),
        )
        for choice in decision.choices
        if choice.id != "0"
    )
    blow = _blow(battle, battle.figure(strike.attacker), battle.figure(strike.target), "If it lands")
    remarks = tuple(f"Sustained: {choice.hint}" for choice in decision.choices if choice.hint)
    return Forecast("To block", charts=(blow,), chances=chances, remarks=remarks)


def _opposing(battle: Battle, rite: Rite, decision: Decision) -> Forecast:
    user, target = battle.figure(rite.figure), battle.figure(rite.target)
    if user.blank or target.blank:
        return Forecast("", remarks=(UNKNOWN,))
    known: Spell | Miracle
    if flow.is_spell(battle, rite):
        known, odds = spells.spell_of(user, rite.invocation), spells.success_chance
        rivals = {
            enemy: "counters" for _, (enemy, how, _) in spells.oppositions(battle, user, known) if how == "counter"
        }
    else:
        known, odds = miracles.miracle_of(user, rite.invocation), miracles.success_chance
        rivals = dict.fromkeys(miracles.censors(battle, user, known).values(), "censures")
    chances = [("if let be", odds(battle, user, rite.difficulty, rite.dice))]
    chances += [
        (f"if {f.name} {verb}", odds(battle, user, rite.difficulty, rite.dice, f)) for f, verb in rivals.items()
    ]
    wasted = battle.measured and not invocations.in_range(user, known, target)
    remarks = (describe.invocation(known), "Its target is out of range, so it would be wasted." if wasted else "")
    if any(choice.id.startswith("absorb") for choice in decision.choices):
        chances.append(("if absorbed", Fraction()))
    return Forecast("It succeeds", chances=tuple(chances), remarks=remarks)
