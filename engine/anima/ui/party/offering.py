"""The GM's page for offering a setting's own powers and eidolons to the players."""

from engine.anima.data import house_rules
from engine.anima.model.content import MAX_NUMBER
from engine.anima.model.state import Conflict
from engine.anima.rules import designs
from engine.anima.rules.party import offered
from engine.anima.ui.party import listings
from engine.api import Region

_SUGGESTED_COST = 2


def region(conflict: Conflict) -> Region:
    on_offer, powers = offered.own_powers(conflict), []
    for rule in offered.power_rules(conflict).values():
        power = on_offer.get(rule.id) or house_rules.power_made_by(rule, _SUGGESTED_COST)
        terms = {"offered": rule.id in on_offer, "charge": None if power.kind == "passive" else power.cost}
        powers.append(listings.describe(conflict, power) | terms)
    names = {each.name for each in offered.eidolons(conflict).values()}
    bonded = (each for each in conflict.fighters if each.summoner and each.of_the_party)
    value = {
        "powers": powers,
        "max_cost": MAX_NUMBER,
        "eidolons": [listings.eidolon(each) for each in conflict.party.eidolons],
        "bonded": [(each.id, listings.eidolon(each.sheet)) for each in bonded if each.name not in names],
        "choices": listings.design_choices(conflict, designs.LEVELS[-1]),
    }
    return Region("anima/party/offering.html", value)
