"""The fields that the forms of several moves share."""

from collections.abc import Iterable

from engine.anima.messages.moves import Label
from engine.anima.messages.terms import Phrase
from engine.anima.model.content import Power
from engine.anima.model.state import Fighter
from engine.anima.rules import costs, maneuver, rolls, turns
from engine.anima.rules.traits import HeldTraits
from engine.api import Choice, Param, Words


def character(name: str, label: Words, fighters: Iterable[Fighter], nobody: Words = "") -> Param:
    choices = [Choice(fighter.id, fighter.name) for fighter in fighters]
    if nobody:
        choices.insert(0, Choice("", nobody))
    return Param(name, label, "one", tuple(choices), on_board=True)


def skill(fighter: Fighter) -> Param:
    choices = []
    for place, known in enumerate(fighter.sheet.skills):
        if place in fighter.marked_skills:
            choices.append(Choice(str(place), Label.marked_skill(known.name, known.rating), Label.already_marked))
        else:
            choices.append(Choice(str(place), Phrase.skill(known.name, known.rating)))
    return Param("skill", Label.skill, "one", tuple(choices))


def action_dice(fighter: Fighter, traits: HeldTraits) -> Param:
    most = min(maneuver.MAX_ACTION_DICE, turns.action_dice_on_turn(fighter, traits))
    return Param("dice", Label.action_dice, "number", low=1, high=most)


def strike_dice(fighter: Fighter) -> Param:
    return Param("dice", Label.strike_dice, "number", low=1, high=min(rolls.MAX_STRIKE_DICE, fighter.strike))


def powers(name: str, label: Words, user: HeldTraits, known: Iterable[Power]) -> list[Param]:
    """A field for ticking any of these powers, or none if there are none."""
    choices = tuple(
        Choice(power.id, Label.power_choice(power.name, costs.price(user, [power])), power.text) for power in known
    )
    return [Param(name, label, "many", choices)] if choices else []
