"""A unit's sheet."""

from collections.abc import Container, Iterable

from engine.api import Region, _, p_
from engine.tactics.data import house_rules
from engine.tactics.model.content import Technique
from engine.tactics.rules import actions
from engine.tactics.rules.offers import describe
from engine.tactics.rules.unit_traits import own_rule_for
from engine.tactics.rules.view import View
from engine.tactics.ui.units import unit_value


def sheet(view: View, piece: str) -> Region:
    battle = view.battle
    unit = battle.find_hidden(piece) or battle.unit(piece)
    tier, weapon = battle.tier(unit), unit.sheet.weapon

    def lines(known: Iterable[Technique], readied: Container[str]) -> list[dict[str, object]]:
        return [
            {
                "technique": technique,
                "summary": describe.summary(technique, tier),
                "readied": technique.id in readied,
                "uses_left": actions.uses_left(unit, technique),
            }
            for technique in dict.fromkeys(known)
        ]

    own_rules = {ability: rule for ability in unit.sheet.abilities if (rule := own_rule_for(battle, ability))}
    usable = [ability for ability in unit.sheet.abilities if not (ability.is_text_only and ability in own_rules)]
    sections = [
        (_("Weapon"), lines([weapon], [weapon.id])),
        (p_("Grid Tactics", "Abilities"), lines(usable, unit.abilities)),
        (_("Item Pouch"), lines(unit.sheet.items, unit.items)),
    ]
    passive = [(ability.name, house_rules.meaning(battle.house_rules, rule)) for ability, rule in own_rules.items()]
    value = {**unit_value(battle, unit), "tier": tier, "sections": sections, "passive": passive, "gm": view.viewer.gm}
    return Region("tactics/sheet.html", value)
