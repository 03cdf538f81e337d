"""Powers, weapon effects and eidolons, as the Party page lists them."""

from collections.abc import Callable, Iterable
from typing import Any

from engine.anima.data import house_rules
from engine.anima.data.catalogue import POWER_LIST, WEAPON_EFFECTS, WORD_NAMES, Listing, pick_of_weapon_effect
from engine.anima.data.powers import POWER_TRAITS
from engine.anima.data.traits import WEAKNESSES
from engine.anima.messages.terms import KINDS
from engine.anima.model.content import Power, Sheet
from engine.anima.model.state import Conflict
from engine.anima.rules import builds, designs, powers
from engine.anima.rules.party import bonds, equipment, offered, sheets
from engine.anima.ui.sheet import power_text
from engine.api import Words, _, joined, listed, n_

Row = dict[str, Any]

_GROUPS = (
    (_("Passive powers"), _("Always on, and free."), ("passive",)),
    (_("Strike and achievement powers"), _("Pay charge dice to add dice to a roll."), ("strike", "achievement")),
    (_("Action powers"), _("Take your turn, and cost charge dice."), ("action", "boost")),
)
_FOR_PLAYERS = [listing for listing in POWER_LIST.values() if not listing.first.adversaries_only]


def cost(power: Power) -> Words:
    if power.kind == "passive":
        return _("passive")
    if powers.adds_level(power):
        return _("{cost} charge + level", cost=power.cost)
    if powers.has_chosen_cost(power):
        return _("{cost} charge or more", cost=power.cost)
    return _("{cost} charge", cost=power.cost)


def held(conflict: Conflict, sheet: Sheet) -> list[Row]:
    """Each with the powers that need it."""
    rows = []
    for power in sheet.powers:
        kept = sheets.without_power(sheet.powers, power.id)
        needed_for = [other.name for other in sheet.powers if other is not power and other not in kept]
        rows.append(describe(conflict, power) | {"needed_for": needed_for})
    return rows


def describe(conflict: Conflict, power: Power) -> Row:
    return {"id": power.id, "name": power.name, "cost": cost(power), "text": power_text(conflict.table_rules, power)}


def takeable(conflict: Conflict, sheet: Sheet, is_offered: Callable[[Power], bool]) -> list[Row]:
    """In groups. A power that needs another says so."""
    groups = []
    if own := [_own(conflict, sheet, power) for power in offered.own_powers(conflict).values() if is_offered(power)]:
        groups.append({"title": _("This setting’s powers"), "hint": _("Made by your GM."), "powers": own})
    for title, hint, kinds in _GROUPS:
        rows = [_takeable(conflict, sheet, each, is_offered) for each in _FOR_PLAYERS if each.first.kind in kinds]
        if rows := [row for row in rows if row["variants"]]:
            groups.append({"title": title, "hint": hint, "powers": rows})
    return groups


def _own(conflict: Conflict, sheet: Sheet, power: Power) -> Row:
    is_open = not builds.why_not_power(sheet.powers, power)
    return describe(conflict, power) | {"needs": [], "variants": [(power.id, "", is_open)]}


def _takeable(conflict: Conflict, sheet: Sheet, listing: Listing[Power], is_offered: Callable[[Power], bool]) -> Row:
    needs = sheets.missing_needs(sheet.powers, listing.first)
    variants = [
        (power.id, WORD_NAMES[word] if word else "", not builds.why_not_power((*sheet.powers, *needs), power))
        for word, power in listing.variants.items()
        if is_offered(power)
    ]
    is_changed = house_rules.own_rule_for(conflict.house_rules, listing.first)
    return {
        "name": listing.name,
        "cost": cost(listing.first),
        "text": power_text(conflict.table_rules, listing.first) if is_changed else listing.text,
        "needs": [POWER_TRAITS.names[power.id] for power in needs],
        "variants": variants,
    }


def power_choices(conflict: Conflict, choices: Iterable[Power]) -> list[tuple[str, Words]]:
    """For a menu."""
    book = house_rules.books(conflict.house_rules)[house_rules.OF_POWERS]
    return [(each.id, joined(": ", (book.names[each.id], book.text(each.id)))) for each in choices]


def legal_powers(conflict: Conflict, sheet: Sheet) -> list[Power]:
    return [power for power in offered.powers(conflict).values() if not builds.why_not_power(sheet.powers, power)]


def _effect_choices() -> list[tuple[str, Words]]:
    choices: list[tuple[str, Words]] = []
    for key, effect in WEAPON_EFFECTS.items():
        if pick := pick_of_weapon_effect(effect):
            choices.append((key, joined(": ", (equipment.effect_name(effect), pick[0].text))))
    return choices


EFFECT_CHOICES = _effect_choices()
EFFECT_IDS = {effect: key for key, effect in WEAPON_EFFECTS.items()}


def eidolon(sheet: Sheet) -> Row:
    summary = _(
        "Level {level} {kind}. Powers: {powers}. Weakness: {weaknesses}.",
        level=sheet.level,
        kind=KINDS[sheet.kind],
        powers=listed([power.name for power in sheet.powers] or [_("none")]),
        weaknesses=listed(list(sheet.weaknesses) or [_("none")]),
    )
    return {"id": sheet.id, "name": sheet.name, "emblem": sheet.emblem, "blurb": sheet.blurb, "summary": summary}


def eidolon_choices(conflict: Conflict, summoner: Sheet) -> Row:
    highest = builds.bond_level(conflict.house_rules, summoner)
    ready = [eidolon(each) for each in bonds.choices(conflict, summoner.id).values() if each.level <= highest]
    return design_choices(conflict, highest) | {"ready": ready}


def design_choices(conflict: Conflict, highest: int) -> Row:
    book = house_rules.books(conflict.house_rules)[house_rules.OF_POWERS]
    weaknesses = bonds.EIDOLON_WEAKNESSES.values()
    suitable = filter(designs.suits_eidolon, offered.powers(conflict).values())
    return {
        "levels": [(level, _level(conflict, level)) for level in designs.LEVELS if level <= highest],
        "kinds": list(KINDS.items()),
        "weaknesses": [
            (WEAKNESSES[each].name, joined(": ", (WEAKNESSES.names[each], listing.text)))
            for listing in weaknesses
            for each in listing.variant_ids
        ],
        "powers": [
            {"id": power.id, "name": book.names[power.id], "cost": cost(power), "text": book.text(power.id)}
            for power in suitable
        ],
    }


def _level(conflict: Conflict, level: int) -> Words:
    row = designs.level_row(conflict.house_rules, level)
    return n_(
        "Level {level}: {n} power, skill {skill}, defense {defense}, wounds {wounds}",
        "Level {level}: {n} powers, skill {skill}, defense {defense}, wounds {wounds}",
        row.powers,
        level=level,
        skill=row.skill,
        defense=row.defense,
        wounds=row.wound_boxes,
    )
