"""One character in full, with the GM's controls."""

from engine.anima.data import house_rules
from engine.anima.data.catalogue import WEAPON_EFFECT_NAMES, may_have_again
from engine.anima.data.powers import POWERS
from engine.anima.data.traits import BOND_WEAKNESSES, NEMESIS_PASSIONS, WEAKNESSES
from engine.anima.messages.terms import KINDS, NUMBERS, POWER_KINDS
from engine.anima.model.content import Power, Sheet
from engine.anima.model.state import Conflict, Fighter, TableRules
from engine.anima.rules import numbers, pools, powers, threat, wounds
from engine.anima.rules.defense import defense_of
from engine.anima.rules.traits import traits_of
from engine.anima.rules.view import View
from engine.anima.ui import cards, protections
from engine.api import HouseRules, Region, Words, capitalised, joined, why_not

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
        "protections": protections.chips(traits_of(conflict, fighter), sheet.defense + fighter.defense_shift),
        "weaknesses": [(each, _weakness_text(conflict.house_rules, each)) for each in sheet.weaknesses],
        "bound_to": cards.bond_name(conflict, fighter),
        "weapon_rules": _weapon_rules(conflict.house_rules, sheet),
        "choices": _gm_choices(conflict, fighter) if view.viewer.gm else {},
        "threat": threat.of_sheet(conflict.house_rules, sheet) if view.viewer.gm and fighter.side == "foes" else None,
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


def _weakness_text(rules: HouseRules, written: str) -> Words:
    book = house_rules.books(rules)[house_rules.OF_WEAKNESSES]
    return joined(" ", map(book.text, house_rules.weaknesses_among(rules, [written])))


def _weapon_rules(rules: HouseRules, sheet: Sheet) -> dict[str, tuple[Words, Words]]:
    book = house_rules.books(rules)[house_rules.OF_WEAPONS]
    effects = sheet.weapon.effects if sheet.weapon else ()
    return {effect.rule: (book.names[effect.rule], book.text(effect.rule)) for effect in effects if effect.rule}


def _gm_choices(conflict: Conflict, fighter: Fighter) -> dict[str, list[tuple[str, Words]]]:
    """What the GM can give this character."""
    typed = [each for each in WEAKNESSES.values() if each.id not in BOND_WEAKNESSES]
    allies = [each for each in conflict.fighters if each.side == fighter.side and not each.summoner]
    return {
        "powers": [(power.id, power.name) for power in sorted(_teachable(fighter), key=lambda power: power.name)],
        "weaknesses": [(each.name, WEAKNESSES.names[each.id]) for each in typed],
        "allies": [(ally.id, ally.name) for ally in allies if ally.id != fighter.id],
        "weapon_effects": list(WEAPON_EFFECT_NAMES.items()),
    }


def _teachable(fighter: Fighter) -> list[Power]:
    known = [power.standard_id for power in fighter.sheet.powers]
    unknown = [power for power in POWERS.values() if power.id not in known or may_have_again(power)]
    return [power for power in unknown if not why_not(powers.check_may_have, fighter, power)]
