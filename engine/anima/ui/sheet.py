"""One character in full, with the GM's controls."""

from engine.anima.data import house_rules
from engine.anima.data.powers import POWERS
from engine.anima.data.traits import NEMESIS_PASSIONS
from engine.anima.messages.terms import KINDS, NUMBERS, POWER_KINDS
from engine.anima.model.content import Power
from engine.anima.model.state import Fighter, TableRules
from engine.anima.rules import numbers, pools, powers, wounds
from engine.anima.rules.defense import defense_of
from engine.anima.rules.view import View
from engine.anima.ui import cards
from engine.api import Region, Words, capitalised, joined, why_not

# Only these, so that an open sheet is not drawn again each time that the turn passes.
_SHOWN = (
    "id", "name", "sheet", "side", "place", "summoner", "veiled", "action", "strike", "charge", "tokens", "wounds",
    "conditions", "disarmed", "marked_skills", "marked_traits", "starred_traits",
)  # fmt: skip


def region(view: View, piece: str) -> Region:
    conflict, fighter = view.conflict, view.conflict.fighter(piece)
    rules, sheet, books = conflict.table_rules, fighter.sheet, house_rules.books(conflict.house_rules)
    conditions = books[house_rules.OF_CONDITIONS]
    value = {
        "fighter": {name: getattr(fighter, name) for name in _SHOWN},
        "gm": view.viewer.gm,
        "trait_bonuses": conflict.options.trait_bonuses,
        "kind": capitalised(KINDS[sheet.kind]),
        "defense": defense_of(conflict, fighter),
        "boxes": wounds.boxes(rules, fighter),
        "action_cap": pools.cap(rules, fighter, "action"),
        "charge_cap": pools.cap(rules, fighter, "charge"),
        "focus": cards.focus_name(conflict, fighter),
        "nemesis_faction": sheet.nemesis_faction if sheet.passion in NEMESIS_PASSIONS else "",
        "conditions": [(conditions.names[each], conditions.text(each)) for each in fighter.conditions],
        "passion": books[house_rules.OF_PASSIONS].text(sheet.passion) if sheet.passion else "",
        "powers": [(power, POWER_KINDS[power.kind], power_text(rules, power)) for power in sheet.powers],
        "eidolons": conflict.eidolons(fighter),
        "numbers": [(number, NUMBERS[number], *span) for number, span in numbers.ranges(rules, fighter).items()],
        "teachable": _teachable(fighter) if view.viewer.gm else [],
    }
    return Region("anima/sheet.html", value)


def power_text(rules: TableRules, power: Power) -> Words:
    """The table's own, if it has a rule for the power."""
    own = house_rules.own_rule_for(rules.house_rules, power)
    if not own:
        return power.text
    adds_to_the_sheet = power.effects and (power.kind == "action" or own not in POWERS)
    text = house_rules.books(rules.house_rules)[house_rules.OF_POWERS].text(own)
    return joined(" ", (power.text if adds_to_the_sheet else "", text))


def _teachable(fighter: Fighter) -> list[Power]:
    known = [power.id for power in fighter.sheet.powers]
    unknown = [power for power in POWERS.values() if power.id not in known]
    return [power for power in unknown if not why_not(powers.check_may_have, fighter, power)]
