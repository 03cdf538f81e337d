"""The line under a thing's name in the library and the editor."""

from engine.anima.editor.labels import CONDITION_NAMES, KINDS_OF_POWER, WEAPON_RULE_NAMES
from engine.anima.messages.summaries import Summary
from engine.anima.messages.terms import Count, Phrase
from engine.anima.model.content import Cast, Goal, Power, Scenario, Sheet, Weapon, WeaponEffect
from engine.anima.rules import designs, threat
from engine.api import Words, _, joined, listed, n_


def of_scenario(scenario: Scenario) -> Words:
    if not scenario.party:
        return n_(
            "The party against {foes}, with {n} goal",
            "The party against {foes}, with {n} goals",
            len(scenario.goals),
            foes=len(scenario.foes),
        )
    return n_(
        "{party} against {foes}, with {n} goal",
        "{party} against {foes}, with {n} goals",
        len(scenario.goals),
        party=len(scenario.party),
        foes=len(scenario.foes),
    )


def threat_of(scenario: Scenario) -> Words:
    return threat.guide((), scenario.party, scenario) if scenario.foes else ""


def of_cast(cast: Cast) -> Words:
    return n_("{n} character", "{n} characters", len(cast.members))


def of_sheet(sheet: Sheet) -> Words:
    skills = joined(", ", (Phrase.skill(skill.name, skill.rating) for skill in sheet.skills))
    return Summary.character(skills, sheet.defense)


def of_adversary(sheet: Sheet) -> Words:
    return _("{numbers} · threat {threat}", numbers=of_sheet(sheet), threat=threat.of_sheet((), sheet))


def of_eidolon(eidolon: Sheet) -> Words:
    sheet = designs.as_played((), eidolon)
    powers = n_("{n} power", "{n} powers", len(sheet.powers))
    if sheet.by_level and sheet.level in designs.LEVELS:
        picks = designs.level_row((), sheet.level).powers
        powers = n_("{taken} of {n} power", "{taken} of {n} powers", picks, taken=len(sheet.powers))
    return _(
        "Level {level}: {numbers} · {boxes} · {powers}",
        level=sheet.level,
        numbers=of_sheet(sheet),
        boxes=Count.wound_boxes(sheet.wound_boxes),
        powers=powers,
    )


def of_power(power: Power) -> Words:
    return _("{kind}, {cost} charge. {text}", kind=KINDS_OF_POWER[power.kind], cost=power.cost, text=power.text)


def of_weapon(weapon: Weapon) -> Words:
    return listed(map(_of_weapon_effect, weapon.effects)) if weapon.effects else ""


def _of_weapon_effect(effect: WeaponEffect) -> Words:
    if effect.rule:
        return WEAPON_RULE_NAMES[effect.rule]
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
