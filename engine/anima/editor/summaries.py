"""The line under a thing's name in the library and the editor."""

from engine.anima.editor.labels import CONDITION_NAMES, KINDS_OF_POWER
from engine.anima.messages.summaries import Summary
from engine.anima.messages.terms import Phrase
from engine.anima.model.content import Cast, Goal, Power, Scenario, Sheet, Weapon, WeaponEffect
from engine.api import Words, _, joined, listed, n_


def of_scenario(scenario: Scenario) -> Words:
    return n_(
        "{party} against {foes}, with {n} goal",
        "{party} against {foes}, with {n} goals",
        len(scenario.goals),
        party=len(scenario.party),
        foes=len(scenario.foes),
    )


def of_cast(cast: Cast) -> Words:
    return n_("{n} character", "{n} characters", len(cast.members))


def of_sheet(sheet: Sheet) -> Words:
    skills = joined(", ", (Phrase.skill(skill.name, skill.rating) for skill in sheet.skills))
    return Summary.character(skills, sheet.defense)


def of_power(power: Power) -> Words:
    return _("{kind}, {cost} charge. {text}", kind=KINDS_OF_POWER[power.kind], cost=power.cost, text=power.text)


def of_weapon(weapon: Weapon) -> Words:
    return listed(map(_of_weapon_effect, weapon.effects)) if weapon.effects else ""


def _of_weapon_effect(effect: WeaponEffect) -> Words:
    if not effect.dice:
        return CONDITION_NAMES[effect.inflicts] if effect.inflicts else ""
    by_roll = {
        "maneuver": _("+{dice} on maneuvers", dice=effect.dice),
        "strike": _("+{dice} on strikes", dice=effect.dice),
        "achievement": _("+{dice} on achievements", dice=effect.dice),
    }
    return by_roll[effect.roll]


def of_goal(goal: Goal) -> Words:
    return _("Difficulty {difficulty}", difficulty=goal.difficulty)
