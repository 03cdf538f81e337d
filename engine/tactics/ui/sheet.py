"""A unit's sheet."""

from collections.abc import Container, Iterable

from engine.api import Region, _
from engine.tactics.model.content import Technique
from engine.tactics.rules import actions
from engine.tactics.rules.offers import describe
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

    sections = [
        (_("Weapon"), lines([weapon], [weapon.id])),
        (_("Abilities"), lines(unit.sheet.abilities, unit.abilities)),
        (_("Item Pouch"), lines(unit.sheet.items, unit.items)),
    ]
    value = {**unit_value(battle, unit), "tier": tier, "sections": sections, "gm": view.viewer.gm}
    return Region("tactics/sheet.html", value)
