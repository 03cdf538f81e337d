"""The exact odds of a roll, from the same pools and outcome rules that play uses."""

from fractions import Fraction

from engine.anima.model import commands as c
from engine.anima.model.state import Action, Conflict, Fighter
from engine.anima.rules import achievement, conditions, maneuver, moves, powers, rolls, skills, strike, turns
from engine.anima.rules.view import View
from engine.core import words
from engine.core.data import Command
from engine.core.dice.modifiers import Modifier
from engine.core.dice.odds import Chart, Forecast, at_least, chart, regroup
from engine.core.errors import NotYours
from engine.core.rules.decisions import Answer

Spread = dict[int, Fraction]
_Odds = tuple[list[Chart], list[tuple[str, Fraction]]]


def forecast(view: View, command: Command) -> Forecast | None:
    conflict = view.conflict
    if isinstance(command, Answer):
        return _of_answer(conflict, command)
    if not isinstance(command, c.Move):
        return None
    actor = conflict.fighter(command.who)
    if not view.viewer.controls(actor.seat):
        raise NotYours(f"{actor.name} is not yours to play.")
    moves.check_details(conflict, command)
    match command:
        case c.Maneuver():
            pool = maneuver.pool(conflict, actor, command.skill, command.dice)
            remarks = [_narration(conflict, actor), *_reward(actor, command.skill)]
            return _of_roll(conflict, Action(0, "maneuver", actor.id, "gifts"), pool, remarks)
        case c.Strike():
            action = Action(0, "strike", actor.id, "reroll", targets=strike.targets_of(command))
            remarks = _price(conflict, command, strike.charge_cost(actor, command), strike.token_cost(command))
            return _of_roll(conflict, action, strike.pool(conflict, command), remarks)
        case c.Achieve():
            action = Action(0, "achievement", actor.id, "reroll", goal=command.goal)
            remarks = _price(conflict, command, achievement.charge_cost(actor, command)) + _reward(actor, command.skill)
            return _of_roll(conflict, action, achievement.pool(conflict, command), remarks)
        case c.UsePower():
            return _of_power(conflict, command)
    return None


def of_declared(conflict: Conflict, action: Action) -> Forecast:
    """A maneuver that is still taking gifts."""
    pool = maneuver.pool(conflict, conflict.fighter(action.who), action.skill, action.dice, action.givers)
    return _of_roll(conflict, action, pool, [])


def _of_answer(conflict: Conflict, answer: Answer) -> Forecast | None:
    action = conflict.action
    decision = next((d for d in conflict.decisions if d.id == answer.decision and d.choices), None)
    if action is None or decision is None:
        return None
    if decision.kind == "gifts" and answer.choice == maneuver.ROLL:
        return of_declared(conflict, action)
    if decision.kind == "reroll" and answer.choice != rolls.KEEP:
        failed = rolls.failures(action.faces)
        charts, chances = _odds(conflict, action, rolls.success_spread(failed, rolls.successes(action.faces)))
        if action.kind == "maneuver":
            chances.append(("A new 6", 1 - Fraction(rolls.SIDES - 1, rolls.SIDES) ** failed))
        return Forecast(f"If you reroll {words.dice(failed)}", (), tuple(charts), tuple(chances))
    return None


def _of_roll(conflict: Conflict, action: Action, pool: tuple[Modifier, ...], remarks: list[str]) -> Forecast:
    dice = rolls.size(pool)
    charts, chances = _odds(conflict, action, rolls.success_spread(dice))
    return Forecast(words.dice(dice), pool, tuple(charts), tuple(chances), tuple(remarks))


def _odds(conflict: Conflict, action: Action, successes: Spread) -> _Odds:
    actor = conflict.fighter(action.who)
    if action.kind == "maneuver":
        gained = regroup(successes, lambda n: maneuver.dice_gained(n, maneuver.capped(actor)))
        return [chart("Dice gained", gained)], [("Awesome Token", at_least(gained, maneuver.DICE_FOR_TOKEN))]
    if action.kind == "achievement":
        goal = conflict.goal(action.goal)
        reached = regroup(successes, lambda n: achievement.reached(n, goal))
        return [chart("Successes", successes)], [("Goal achieved", reached.get(True, Fraction()))]
    return _strike_odds(
        actor, [conflict.fighter(target) for target in action.targets if conflict.find(target)], successes
    )


def _strike_odds(actor: Fighter, targets: list[Fighter], successes: Spread) -> _Odds:
    charts, chances = [], []
    for target in targets:
        if target.veiled:
            charts.append(Chart(f"Wounds to {target.name}"))
            continue
        defense, boxes = conditions.defense(target, actor), target.sheet.wound_boxes - target.wounds
        wounds = wound_spread(successes, defense, boxes)
        charts.append(chart(f"Wounds to {target.name} (defense {defense})", wounds))
        whom = f" {target.name}" if len(targets) > 1 else ""
        chances += [(f"Wound{whom}", at_least(wounds, 1)), (f"Defeat{whom}", at_least(wounds, boxes))]
    if any(target.veiled for target in targets):
        charts.append(chart("Successes", successes))
    return charts, chances


def wound_spread(successes: Spread, defense: int, boxes: int) -> Spread:
    return regroup(successes, lambda n: min(boxes, strike.wounds_from(n, defense)))


def _of_power(conflict: Conflict, command: c.UsePower) -> Forecast:
    use = powers.plan(conflict, command)
    remarks = [use.power.text, *_price(conflict, command, 0)]
    if use.power.does("summon"):
        remarks[:1] = [_introduction(eidolon) for eidolon in use.targets]
    if idle := [subject.name for subject in powers.wasted_on(conflict, command, use)]:
        remarks.append(f"This would change nothing{f' for {words.listed(idle)}' if use.targets else ''}.")
    if unruled := [power.name for power in (use.power, *use.boosts) if not power.effects]:
        remarks.append(f"The GM applies {words.listed(unruled)} by hand.")
    return Forecast(f"Costs {words.dice(use.cost, 'charge')}", use.bill, remarks=tuple(remarks))


def _introduction(eidolon: Fighter) -> str:
    sheet = eidolon.sheet
    known = [*(f"{skill.name} {skill.rating}" for skill in sheet.skills), *(power.name for power in sheet.powers)]
    boxes = words.counted(sheet.wound_boxes - eidolon.wounds, "wound box", "wound boxes")
    return f"{sheet.blurb} It has defense {sheet.defense}, {boxes}, {words.listed(known)}."


def _price(conflict: Conflict, command: c.Repeatable, charge: int, tokens: int = 0) -> list[str]:
    tokens += turns.extra_cost(command)
    exhausted = conflict.options.exhaustion and not conditions.action_dice_on_turn(conflict.fighter(command.who))
    parts = [
        *([words.dice(charge, "charge")] if charge else []),
        *([words.counted(tokens, "Awesome Token")] if tokens else []),
        *(["a wound, as the Action Pool is empty"] if exhausted else []),
    ]
    return [f"Costs {words.listed(parts)}."] if parts else []


def _reward(actor: Fighter, skill: int) -> list[str]:
    return ["This marks the third skill, which earns 2 more dice."] if skills.completes_marks(actor, skill) else []


def _narration(conflict: Conflict, actor: Fighter) -> str:
    kinds = {enemy.sheet.kind for enemy in conflict.enemies(actor)}
    return f"Your story may {words.listed(text for kind, text in maneuver.NARRATION.items() if kind in kinds)}."
