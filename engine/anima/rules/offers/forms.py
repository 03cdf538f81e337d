"""The form of each of a character's moves: its fields with their bounds, and a sensible way to make it."""

from msgspec.structs import replace

from engine.anima.messages.combined import Combined
from engine.anima.messages.goals import GoalText
from engine.anima.messages.moves import Button, Label
from engine.anima.messages.terms import ELEMENTS
from engine.anima.model import commands
from engine.anima.model.state import Conflict, Fighter, GoalInPlay
from engine.anima.rules import combined, costs, elements, gifts, goals, moves, skills, strike, tokens, turns
from engine.anima.rules.offers import fields, power_form
from engine.anima.rules.offers.buttons import buttons_of
from engine.anima.rules.traits import traits_of
from engine.api import Choice, Offer, Param, capitalised, joined, remembered, why_not

_ROLL_NOW = Choice("at_once", Button.roll_now, Button.roll_now_hint)


@remembered
def moves_of(conflict: Conflict, fighter: Fighter) -> tuple[Offer, ...]:
    return tuple(_completed(conflict, fighter, button) for button in buttons_of(conflict, fighter))


def move_with_key(conflict: Conflict, fighter: Fighter, key: str) -> Offer | None:
    button = next((button for button in buttons_of(conflict, fighter) if button.key == key), None)
    return button and _completed(conflict, fighter, button)


def can_spend_token(conflict: Conflict, fighter: Fighter) -> bool:
    if not fighter.tokens:
        return False
    open_moves = (offer.command for offer in moves_of(conflict, fighter) if not offer.closed)
    return any(not isinstance(command, commands.EndTurn) for command in open_moves)


def _completed(conflict: Conflict, fighter: Fighter, button: Offer) -> Offer:
    command = button.command
    assert isinstance(command, commands.Move)
    params: list[Param] = []
    shortcut = None
    match command:
        case commands.Maneuver():
            command, params = _maneuver(conflict, fighter, command)
            shortcut = _ROLL_NOW if gifts.would_wait(conflict, fighter) else None
        case commands.Strike():
            command, params = _strike(conflict, fighter, command)
        case commands.Achieve():
            command, params = _achievement(conflict, fighter, command)
        case commands.UsePower():
            command, params = power_form.form(conflict, fighter, command)
        case commands.Disarm():
            armed = [enemy for enemy in conflict.enemies(fighter) if enemy.weapon]
            command, params = replace(command, target=armed[0].id), [fields.character("target", Label.target, armed)]
    closed = button.closed or why_not(moves.check, conflict, command)
    return replace(button, command=command, params=tuple(params), shortcut=shortcut, closed=closed)


def _maneuver(conflict: Conflict, actor: Fighter, command: commands.Maneuver) -> tuple[commands.Move, list[Param]]:
    dice = fields.action_dice(actor, traits_of(conflict, actor))
    params = [fields.skill(actor), dice, *_leading(conflict, command), Param("text", Label.story, "text")]
    return replace(command, skill=skills.best_skill(actor), dice=min(dice.high, 2)), params


def _leading(conflict: Conflict, command: commands.Maneuver | commands.Achieve) -> list[Param]:
    return [Param("combined", Combined.lead, "flag")] if combined.could_lead(conflict, command) else []


def _strike(conflict: Conflict, actor: Fighter, command: commands.Strike) -> tuple[commands.Move, list[Param]]:
    enemies, dice = conflict.enemies(actor), fields.strike_dice(actor)
    params = [fields.character("target", Label.target, enemies), dice]
    params += fields.powers("powers", Label.powers, traits_of(conflict, actor), costs.powers_of(actor, "strike"))
    params += _element_field(conflict, actor)
    spare_tokens = actor.tokens - turns.extra_cost(command)
    if spare_tokens >= tokens.EXPLOIT_WEAKNESS:
        params += _weakness_field(conflict, enemies)
    if spare_tokens >= tokens.SECOND_TARGET and len(enemies) > 1:
        label = Button.for_tokens(Label.second_target, tokens.SECOND_TARGET)
        params.append(replace(fields.character("second", label, enemies, Label.no_target), apart_from="target"))
    return replace(command, target=strike.easiest_target(conflict, actor).id, dice=dice.high), params


def _element_field(conflict: Conflict, actor: Fighter) -> list[Param]:
    offered = elements.on_offer(traits_of(conflict, actor))
    choices = [Choice(element, capitalised(ELEMENTS[element])) for element in offered]
    return [Param("element", Label.element, "one", (Choice("", Label.no_target), *choices))] if choices else []


def _weakness_field(conflict: Conflict, enemies: list[Fighter]) -> list[Param]:
    weaknesses = {enemy.id: weakness for enemy in enemies if (weakness := strike.weakness_of(conflict, enemy))}
    if not weaknesses:
        return []
    distinct = dict.fromkeys(Label.weakness(weakness.held.name, weakness.amount) for weakness in weaknesses.values())
    label = Button.for_tokens(joined(" / ", distinct), tokens.EXPLOIT_WEAKNESS)
    return [Param("weak_spot", label, "flag", needs="target", among=tuple(weaknesses))]


def _achievement(conflict: Conflict, actor: Fighter, command: commands.Achieve) -> tuple[commands.Move, list[Param]]:
    open_goals, dice = goals.open_to(conflict, actor.side), fields.strike_dice(actor)
    choices = tuple(Choice(goal.id, Label.goal_choice(goal.name, goal.difficulty)) for goal in open_goals)
    params = [Param("goal", Label.goal, "one", choices, on_board=True), *_copies(conflict, open_goals)]
    params += [fields.skill(actor), dice]
    params += fields.powers("powers", Label.powers, traits_of(conflict, actor), costs.powers_of(actor, "achievement"))
    if deniable := tuple(goal.id for goal in open_goals if goals.can_be_denied(goal)):
        params.append(Param("deny", GoalText.deny, "flag", needs="goal", among=deniable))
    params += [*_leading(conflict, command), Param("text", GoalText.outcome, "text")]
    command = replace(command, skill=skills.best_skill(actor))
    if open_goals:
        first = open_goals[0]
        command = replace(command, goal=first.id, dice=min(dice.high, first.difficulty))
    return command, params


def _copies(conflict: Conflict, open_goals: list[GoalInPlay]) -> list[Param]:
    """The field for whose copy of an individual goal, where there is more than one to choose from."""
    copies = {
        goal.id: owners for goal in open_goals if goal.each and len(owners := goals.open_copies(conflict, goal)) > 1
    }
    if not copies:
        return []
    everyone = dict.fromkeys(owner for owners in copies.values() for owner in owners)
    field = fields.character("whose", GoalText.whose, everyone, GoalText.own_or_first)
    return [replace(field, needs="goal", among=tuple(copies))]
