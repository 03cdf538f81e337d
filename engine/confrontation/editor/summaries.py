"""The line that sums up each kind of content, in the editor and the library."""

from engine.api import (
    Msg,
    Words,
    _,
    joined,
    n_,
    signed,
)
from engine.confrontation.data.trait_books import ABILITIES
from engine.confrontation.data.words import for_reader
from engine.confrontation.messages import names
from engine.confrontation.messages.status import Progress
from engine.confrontation.messages.summaries import Summary
from engine.confrontation.model.basics import Ability
from engine.confrontation.model.content import (
    ArmyList,
    Artifact,
    Profile,
    Scenario,
)
from engine.confrontation.model.magic import Miracle, Spell
from engine.confrontation.rules import army_limits, descriptions


def of_army(army: ArmyList) -> Words:
    fielded = [troop for troop in army.troops if not troop.profile.scenery]
    figures = Summary.figures(sum(troop.count for troop in fielded))
    cards = Summary.cards(sum(len(troop.cards) for troop in fielded))
    return joined(", ", (_cost(army), figures, cards))


def _cost(army: ArmyList) -> Msg:
    return Summary.points(army_limits.value(army.troops))


def of_scenario(scenario: Scenario) -> Msg:
    first, second = map(_cost, scenario.armies)
    return Progress.combat(first, second)


def of_profile(profile: Profile) -> Msg:
    return _(
        "{points} · MOV {move} · INI {initiative} · ATT {attack}/{strength} · DEF {defence}/{resilience}",
        points=n_("{n} point", "{n} points", profile.value),
        move=profile.move,
        initiative=profile.initiative,
        attack=profile.attack,
        strength=profile.strength,
        defence=profile.defence,
        resilience=profile.resilience,
    )


def of_ability(ability: Ability) -> Words:
    return (
        ABILITIES.text(ability.name, for_reader(ability.word) or ability.value)
        if ability.name in ABILITIES
        else _reminder_line(ability)
    )


def _reminder_line(ability: Ability) -> Words:
    return _("{name} has no rule. It shows on the figure as a reminder.", name=ability.label) if ability.label else ""


def of_artifact(artifact: Artifact) -> Words:
    changes = (joined(" ", (signed(change.amount), names.STATS[change.stat])) for change in artifact.changes)
    abilities = (ABILITIES.names.get(ability.name, ability.label) for ability in artifact.abilities)
    return joined(", ", (Summary.points(artifact.points), *changes, *abilities))


def of_invocation(known: Spell | Miracle) -> Words:
    points = Summary.points(known.points) if known.points else ""
    return joined(". ", (points, descriptions.cost(known), descriptions.invocation(known)))
