"""The element of a strike. A strike power gives its own, and any other trait offers one."""

from collections.abc import Iterable

from engine.anima.messages.refusals import Refused
from engine.anima.messages.terms import ELEMENTS
from engine.anima.model.commands import Strike
from engine.anima.model.content import Power
from engine.anima.model.hooks import Permission, about
from engine.anima.model.state import Conflict
from engine.anima.model.trait_ids import ELEMENT_IDS
from engine.anima.rules import costs
from engine.anima.rules.traits import HeldTraits, traits_of
from engine.api import Refusal, listed


def on_offer(traits: HeldTraits) -> list[str]:
    if Permission.ELEMENT not in traits.traits.subjects:
        return []
    return [element for element in ELEMENT_IDS if traits.grants(about(Permission.ELEMENT, element))]


def of_powers(user: HeldTraits, powers: Iterable[Power]) -> list[str]:
    return [element for power in powers for element in on_offer(user.of_power(power))]


def of_strike(conflict: Conflict, command: Strike) -> str:
    """Empty for a strike with no element. It refuses one that would have two."""
    if not (command.powers or command.element):
        return ""
    actor = conflict.fighter(command.who)
    traits = traits_of(conflict, actor)
    given = of_powers(traits, costs.chosen_powers(actor, "strike", command.powers))
    if command.element and command.element not in (*given, *on_offer(traits)):
        raise Refusal(Refused.not_that_element(actor.name))
    distinct = list(dict.fromkeys(filter(None, (*given, command.element))))
    if len(distinct) > 1:
        names = listed(ELEMENTS[element] for element in distinct)
        raise Refusal(Refused.one_element(names))
    return distinct[0] if distinct else ""
