"""What can be wrong with Confrontation's content, beyond what its types refuse."""

from collections.abc import Iterator

from engine.api import (
    Problem,
    _,
    namesakes,
)
from engine.confrontation.data.trait_books import ABILITIES
from engine.confrontation.editor import battlefields
from engine.confrontation.messages import names
from engine.confrontation.messages.refusals import RefusedArmy
from engine.confrontation.model.basics import Ability
from engine.confrontation.model.content import (
    MAX_FIGURES,
    Profile,
    Scenario,
    Weapon,
)
from engine.confrontation.model.magic import Effect, Magic, Miracle, Spell
from engine.confrontation.rules import army_lists

_ZERO_IS_A_VALUE = "may-be-zero"


def of_profile(profile: Profile) -> Iterator[Problem]:
    if profile.scenery and not profile.structure:
        yield ("structure",), _("Scenery needs Structure points.")
    # A war machine fires with its crew's AIM.
    if profile.weapon and not (profile.aim or profile.weapon.artillery or profile.structure):
        yield ("aim",), _("A figure with a ranged weapon needs an AIM.")
    if profile.magic and profile.faith:
        yield ("faith",), _("A figure is a magician or a priest, not both.")


def of_ability(ability: Ability) -> Iterator[Problem]:
    if ability.name not in ABILITIES:
        if not ability.label.strip():
            yield ("name",), _("Pick one of the game’s abilities, or give the reminder a name.")
    elif (trait := ABILITIES[ability.name]).default is None:
        if trait.rated and not ability.value and _ZERO_IS_A_VALUE not in trait.tags:
            yield ("value",), _("Give it a value.")
        if trait.worded and not ability.word.strip():
            yield ("word",), _("Say what it is about.")


def of_weapon(weapon: Weapon) -> Iterator[Problem]:
    if not 0 < weapon.ranges[0] <= weapon.ranges[1] <= weapon.ranges[2]:
        yield ("ranges",), _("Each range must be above 0, and no shorter than the one before.")


def of_effect(effect: Effect) -> Iterator[Problem]:
    least = {"damage": 0, "heal": 1, "poison": 1}.get(effect.does)
    if least is not None and effect.amount < least:
        yield ("amount",), _("Must be at least {least}.", least=least)


def of_invocation(known: Spell | Miracle) -> Iterator[Problem]:
    if not (known.effects or known.summons or known.text.strip()):
        yield ("text",), _("Give it an effect, or say what it does for the players to apply.")
    lasts = known.duration or (isinstance(known, Spell) and known.upkeep)
    if any(effect.does == "modify" for effect in known.effects) and not lasts:
        yield ("duration",), _("A change to a characteristic must last at least this round.")


def of_magic(magic: Magic) -> Iterator[Problem]:
    yield from namesakes("spells", magic.spells)
    for n, spell in enumerate(magic.spells):
        if lacking := [element for element in (*spell.cost, *spell.upkeep) if element not in magic.elements]:
            element, field = names.ELEMENTS[lacking[0]], "cost" if lacking[0] in spell.cost else "upkeep"
            yield ("spells", n, field), _("This magician has no gems of {element}.", element=element)


def of_scenario(scenario: Scenario) -> Iterator[Problem]:
    yield from namesakes("armies", scenario.armies)
    if sum(troop.count for army in scenario.armies for troop in army.troops) > MAX_FIGURES:
        yield ("armies",), RefusedArmy.too_many_figures(MAX_FIGURES)
    for n, army in enumerate(scenario.armies):
        if not army.has_troops:
            if len(army.zone) < 3:
                yield ("ground",), RefusedArmy.no_zone(army.name)
        elif why := army_lists.why_unfit(army):
            yield ("armies", n, "troops"), why
        elif why := army_lists.why_no_room(scenario.ground, army):
            yield ("ground",), why
        for m, troop in enumerate(army.troops):
            if troop.arrives > scenario.rounds:
                too_late = _("The battle ends with round {round}.", round=scenario.rounds)
                yield ("armies", n, "troops", m, "arrives"), too_late
    for objective in scenario.objectives:
        if not battlefields.on_table(scenario.ground, objective.at):
            yield ("ground",), _("{name} is off the table.", name=objective.name)
