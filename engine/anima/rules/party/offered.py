"""The powers and eidolons that players choose from: the standard ones, and the setting's own."""

from engine.anima.data import house_rules
from engine.anima.data.powers import POWERS
from engine.anima.model.content import Power, Sheet
from engine.anima.model.state import Conflict
from engine.anima.rules import designs
from engine.api import HouseRule, _, require


def power_rules(conflict: Conflict) -> dict[str, HouseRule]:
    """The house rules that make a new power, by id."""
    of_powers = (rule for rule in conflict.house_rules if rule.book == house_rules.OF_POWERS)
    return {rule.id: rule for rule in of_powers if rule.id not in POWERS}


def own_powers(conflict: Conflict) -> dict[str, Power]:
    """One whose house rule has been deleted is no longer on offer."""
    rules = power_rules(conflict)
    on_offer = (each for each in conflict.party.powers if each.rule in rules)
    return {each.rule: house_rules.power_made_by(rules[each.rule], each.cost) for each in on_offer}


def powers(conflict: Conflict) -> dict[str, Power]:
    return POWERS | own_powers(conflict)


def power(conflict: Conflict, power_id: str) -> Power:
    on_offer = powers(conflict)
    require(power_id in on_offer, _("No such power is on offer."))
    return on_offer[power_id]


def eidolons(conflict: Conflict) -> dict[str, Sheet]:
    own = {each.id: designs.as_played(conflict.house_rules, each) for each in conflict.party.eidolons}
    return own | designs.ready_eidolons(conflict.house_rules)
