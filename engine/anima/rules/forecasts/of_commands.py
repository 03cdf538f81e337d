"""The forecast that is shown before a command is confirmed, with remarks on what it costs and does."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.anima.messages.combined import Combined
from engine.anima.messages.moves import NARRATION, Remark
from engine.anima.messages.plans import Planning
from engine.anima.messages.terms import ELEMENTS, Count, Phrase
from engine.anima.model import commands
from engine.anima.model.state import Action, Conflict, Fighter
from engine.anima.rules import (
    achievement,
    defense,
    elements,
    gifts,
    maneuver,
    moves,
    plans,
    powers,
    rerolls,
    skills,
    strike,
    turns,
    wounds,
)
from engine.anima.rules.content_traits import is_text_only
from engine.anima.rules.forecasts import of_joining, of_proposals, of_rolls
from engine.anima.rules.traits import traits_of
from engine.anima.rules.view import View
from engine.api import Answer, Command, Forecast, Words, listed


def forecast(view: View, command: Command) -> Forecast | None:
    conflict = view.conflict
    if isinstance(command, Answer):
        return _of_answer(conflict, command)
    if isinstance(command, commands.AcceptGoal):
        return of_proposals.of_rating(conflict, command)
    if not isinstance(command, commands.Move | commands.JoinAction | commands.DescribeReroll):
        return None
    actor = conflict.fighter(command.who)
    view.viewer.check_controls(actor.seat, actor.name)
    moves.check_details(conflict, command)
    match command:
        case commands.Maneuver():
            odds = of_rolls.of_declared(conflict, maneuver.declared(command))
            remarks = [_narration(conflict, actor), *_reward(actor, command.skill)]
        case commands.Strike():
            element = elements.of_strike(conflict, command)
            action = Action(0, "strike", actor.id, "reroll", targets=strike.targets_of(command), element=element)
            odds = of_rolls.of_roll(conflict, action, strike.roll_spec(conflict, command))
            remarks = _price(conflict, command, strike.charge_cost(conflict, command), strike.token_cost(command))
            remarks += _immunities(conflict, action)
        case commands.Achieve():
            action = achievement.declared(conflict, command)
            odds = of_rolls.of_declared(conflict, action)
            remarks = _price(conflict, command, achievement.charge_cost(conflict, action.parts[0]))
            remarks += _reward(actor, command.skill)
        case commands.JoinAction():
            odds = of_joining.with_and_without(conflict, command)
            remarks = [*odds.remarks, *_reward(actor, command.skill)]
        case commands.DescribeReroll() if conflict.action:
            bonus = rerolls.bonus_dice(conflict, command.choice, described=True)
            return of_rolls.of_reroll(conflict, conflict.action, bonus)
        case commands.Breathe() if not turns.dice_regained(conflict.table_rules, actor, traits_of(conflict, actor)):
            return Forecast(Remark.breath_in_vain(actor.name))
        case commands.UsePower():
            return _of_power(conflict, command)
        case _:
            return None
    if isinstance(command, commands.Maneuver | commands.Achieve) and command.combined:
        remarks.insert(0, Combined.lead_remark)
    return replace(odds, remarks=tuple(remarks))


def of_plan(view: View, plan: commands.Plan) -> Forecast | None:
    """Catching one's breath has none, since the pool will have changed by then."""
    filled = plans.with_full_pools(view.conflict, plan.who)
    odds = None if plan.do == "breathe" else forecast(View(view.viewer, filled), plans.as_given(view.conflict, plan))
    return replace(odds, remarks=(Planning.as_things_stand,)) if odds and odds.charts else odds


def _of_answer(conflict: Conflict, answer: Answer) -> Forecast | None:
    action = conflict.action
    # Another seat's decision has no choices in this view.
    own = (decision for decision in conflict.decisions if decision.choices)
    decision = next((decision for decision in own if decision.id == answer.decision), None)
    if action is None or decision is None:
        return None
    if decision.kind in ("gifts", "combined") and answer.choice == gifts.ROLL:
        return of_rolls.of_declared(conflict, action)
    if decision.kind == "reroll" and answer.choice != rerolls.KEEP:
        return of_rolls.of_reroll(conflict, action, rerolls.bonus_dice(conflict, answer.choice))
    return None


def _of_power(conflict: Conflict, command: commands.UsePower) -> Forecast:
    use = powers.plan(conflict, command)
    remarks: list[Words] = [use.power.text]
    if use.power.does("summon"):
        remarks = [_introduction(conflict, eidolon) for eidolon in use.targets]
    remarks += _price(conflict, command, charge=0)
    if unchanged := [subject.name for subject in powers.wasted_on(conflict, command, use)]:
        remarks.append(Remark.no_change_for(listed(unchanged)) if use.targets else Remark.no_change)
    if text_only := [power.name for power in (use.power, *use.boosts) if is_text_only(conflict.house_rules, power)]:
        remarks.append(Remark.by_hand(listed(text_only)))
    return Forecast(Remark.power_cost(use.cost), use.cost_terms, remarks=tuple(remarks))


def _introduction(conflict: Conflict, eidolon: Fighter) -> Words:
    sheet = eidolon.sheet
    abilities: list[Words] = [Phrase.skill(skill.name, skill.rating) for skill in sheet.skills]
    abilities += [power.name for power in sheet.powers]
    return Remark.eidolon(
        sheet.blurb,
        sheet.defense,
        Count.wound_boxes(wounds.boxes_left(conflict.table_rules, eidolon)),
        listed(abilities),
    )


def _price(conflict: Conflict, command: commands.Repeatable, charge: int, tokens: int = 0) -> list[Words]:
    actor = conflict.fighter(command.who)
    tokens += turns.extra_cost(command)
    parts = []
    if charge:
        parts.append(Count.charge_dice(charge))
    if tokens:
        parts.append(Count.tokens(tokens))
    if conflict.options.exhaustion and not turns.action_dice_on_turn(actor, traits_of(conflict, actor)):
        parts.append(Remark.exhaustion)
    return [Remark.costs(listed(parts))] if parts else []


def _immunities(conflict: Conflict, action: Action) -> Iterator[Words]:
    actor = conflict.fighter(action.who)
    for target in map(conflict.fighter, action.targets):
        if action.element and defense.is_immune(traits_of(conflict, target).against(actor, action.element)):
            yield Remark.immune(target.name, ELEMENTS[action.element])


def _reward(actor: Fighter, skill: int) -> list[Words]:
    return [Remark.reward] if skills.completes_marks(actor, skill) else []


def _narration(conflict: Conflict, actor: Fighter) -> Words:
    kinds = {enemy.sheet.kind for enemy in conflict.enemies(actor)}
    return Remark.story(listed(deed for kind, deed in NARRATION.items() if kind in kinds))
