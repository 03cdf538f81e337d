"""The pages of one character: the steps of making them, and the same forms for changing them later."""

from collections.abc import Callable

from engine.anima.data import house_rules, packages
from engine.anima.data.packages import PACKAGE_WORDS, PACKAGES
from engine.anima.data.samples import CAST
from engine.anima.data.traits import NEMESIS_PASSIONS, PASSIONS
from engine.anima.model.content import MAX_FEW, Power, Sheet
from engine.anima.model.options import METHODS
from engine.anima.model.party_commands import MAX_LINE_LENGTH
from engine.anima.model.state import Conflict
from engine.anima.rules import passions
from engine.anima.rules.party import advancement, creation, equipment, offered, records, seeds, sheets, slots, wording
from engine.anima.rules.view import View
from engine.anima.ui.party import listings, overview
from engine.anima.ui.party.listings import Row
from engine.api import Region, _, why_not

_EMBLEMS = {
    "cowled": _("Cowl"), "swordwoman": _("Sword"), "visored-helm": _("Helm"), "wizard-face": _("Wizard"),
    "witch-face": _("Witch"), "bowman": _("Archer"), "monk-face": _("Monk"), "pirate-captain": _("Captain"),
    "hooded-figure": _("Rogue"), "lantern-flame": _("Lantern"),
}  # fmt: skip
_CREATION = {
    "name": _("Name"),
    "passion": _("Passion"),
    "talents": _("Traits and skills"),
    "powers": _("Powers"),
    "gear": _("Weapon and eidolons"),
    "story": _("Story"),
    "review": _("Finish"),
}
_CHANGES = {
    "pick": _("Spend a pick"),
    "words": _("Reword"),
    "gear": _("Weapon and eidolons"),
    "story": _("Story"),
    "equip": _("Power slots"),
    "gm": _("GM"),
}
_BLANK_LINKS = 2


def first_step(conflict: Conflict) -> Region:
    taken = {sheets.sheet_of(conflict, seat).emblem for seat in records.names(conflict)}
    emblem = min(_EMBLEMS, key=lambda each: each in taken)
    steps = [(step, label, False) for step, label in _CREATION.items() if step != "gear"]
    value = {"seat": "", "step": "name", "steps": steps, "drafting": True, "next": "passion", "back": ""}
    blank = {"name": "", "concept": "", "mark": "", "emblem": emblem, "emblems": _EMBLEMS, "line": MAX_LINE_LENGTH}
    return Region("anima/party/character.html", value | blank)


def region(view: View, seat: str, step: str) -> Region | None:
    conflict, member = view.conflict, view.conflict.party.member(seat)
    sheet = sheets.sheet_of(conflict, seat)
    labels = _CREATION if member.draft else _CHANGES
    steps = [each for each in labels if _applies(view, sheet, each)]
    missing = list(creation.missing(conflict, member.draft)) if member.draft else []
    if member.draft and step not in steps:
        step = missing[0].part if missing and not step else "story" if step == "gear" else "review"
    if step not in steps:
        return None
    place = steps.index(step)
    value = {
        "seat": seat,
        "name": sheet.name,
        "step": step,
        "steps": [(each, labels[each], any(todo.part == each for todo in missing)) for each in steps],
        "drafting": bool(member.draft),
        "back": steps[place - 1] if place else "",
        "next": steps[(place + 1) % len(steps)],
        "missing": missing,
        "gm": view.viewer.gm,
        "waives": view.viewer.amends,
        "line": MAX_LINE_LENGTH,
        "in_conflict": conflict.phase == "play" and not member.draft,
    }
    return Region("anima/party/character.html", value | _CONTENT[step](conflict, sheet))


def _applies(view: View, sheet: Sheet, step: str) -> bool:
    conflict = view.conflict
    match step:
        case "gear":
            return bool(sheet.weapon or sheet.eidolons or any(creation.unfilled(conflict, sheet)))
        case "pick":
            return bool(conflict.party.member(sheet.id).picks) and not conflict.options.power_slots
        case "equip":
            return conflict.options.power_slots
        case "gm":
            return view.viewer.amends
    return True


def _nemesis_name(sheet: Sheet) -> str:
    """A sample has its nemesis by id. The table's own adversaries are not looked at, since they may be hidden."""
    foe = CAST.get(sheet.nemesis)
    return foe.name if foe and foe.faction == sheet.nemesis_faction else sheet.nemesis


def _words(conflict: Conflict, sheet: Sheet) -> Row:
    member = conflict.party.member(sheet.id)
    book = house_rules.books(conflict.house_rules)[house_rules.OF_PASSIONS]
    return {
        "concept": sheet.blurb,
        "mark": member.story.mark,
        "emblem": sheet.emblem,
        "emblems": _EMBLEMS,
        "passion": sheet.passion,
        "passions": [(each, PASSIONS.names[each], book.text(each)) for each in PASSIONS],
        "for_ally": [each for each in PASSIONS if passions.is_for_ally(each)],
        "for_nemesis": NEMESIS_PASSIONS,
        "loves": sheet.loves,
        "others": wording.others(conflict, sheet.id),
        "nemesis": _nemesis_name(sheet),
        "faction": sheet.nemesis_faction,
        "traits": member.draft.traits if member.draft else sheet.traits,
        "skills": member.draft.skills if member.draft else [skill.name for skill in sheet.skills],
        "ratings": [skill.rating for skill in sheet.skills],
        "trait_ideas": packages.TRAITS,
        "skill_ideas": packages.SKILLS,
    }


def _powers(conflict: Conflict, sheet: Sheet) -> Row:
    allowed, by_modules = advancement.starting_count(conflict), conflict.options.power_slots
    chosen = [power.standard_id for power in sheet.powers]
    unused = set(slots.modules(conflict, sheet)) - set(chosen)
    return {
        "allowed": allowed,
        "by_modules": by_modules,
        "packages": [
            (key, PACKAGE_WORDS.names[key], PACKAGE_WORDS.text(key), list(package.powers[:allowed]) == chosen)
            for key, package in PACKAGES.items()
        ],
        "held": listings.held(conflict, sheet),
        "groups": listings.takeable(conflict, sheet, lambda power: not by_modules or power.id in unused),
        "modules": _new_modules(conflict, sheet),
    }


def _pick(conflict: Conflict, sheet: Sheet) -> Row:
    member, named = conflict.party.member(sheet.id), advancement.named_powers(conflict, sheet.id)

    def is_offered(power: Power) -> bool:
        return member.picks > len(named) or power in named

    return {
        "picks": member.picks,
        "named": [power.name for power in named],
        "waits": why_not(advancement.check_may_spend, conflict, conflict.fighter(sheet.id)),
        "groups": listings.takeable(conflict, sheet, is_offered),
    }


def _gear(conflict: Conflict, sheet: Sheet) -> Row:
    member = conflict.party.member(sheet.id)
    effects = sheet.weapon.effects if sheet.weapon else ()
    filled = [(listings.EFFECT_IDS.get(effect, ""), equipment.effect_name(effect)) for effect in effects]
    empty = [("", "")] * (sheets.weapon_slots(conflict, sheet) - len(effects))
    return {
        "weapon": sheet.weapon.name if sheet.weapon else "",
        "slots": filled + empty,
        "effects": listings.EFFECT_CHOICES,
        "has_smith": any(equipment.is_smith(conflict, each) for each in records.current(conflict)),
        "refit_asked": member.refit is not None,
        "eidolons": [listings.eidolon(each) for each in sheet.eidolons],
        "open_bonds": max(0, sheets.bonds(conflict, sheet) - len(sheet.eidolons)),
        "may_exchange": bool(member.draft) or member.may_exchange,
        "choices": listings.eidolon_choices(conflict, sheet),
    }


def _story(conflict: Conflict, sheet: Sheet) -> Row:
    story, seed = conflict.party.member(sheet.id).story, seeds.open_seed(conflict.party, "character", sheet.id)
    blanks = [("", "")] * max(1, _BLANK_LINKS - len(story.links))
    return {
        "background": story.background,
        "links": [*((link.target, link.text) for link in story.links), *blanks][:MAX_FEW],
        "others": [name for seat, name in records.names(conflict).items() if seat != sheet.id],
        "seed": seed.text if seed else "",
    }


def _review(conflict: Conflict, sheet: Sheet) -> Row:
    return {"sheet": overview.sheet_in_full(conflict, sheet.id)}


def _equip(conflict: Conflict, sheet: Sheet) -> Row:
    character, equipped = conflict.fighter(sheet.id), {power.standard_id for power in sheet.powers}
    return {
        "allowed": advancement.count(conflict, character),
        "has_benefit": bool(character.benefits),
        "owned": [
            (listings.describe(conflict, offered.power(conflict, each)), each in equipped)
            for each in slots.modules(conflict, sheet)
        ],
    }


def _gm(conflict: Conflict, sheet: Sheet) -> Row:
    member = conflict.party.member(sheet.id)
    return {
        "picks": member.picks,
        "by_modules": conflict.options.power_slots,
        "held": [(power.id, power.name) for power in sheet.powers],
        "legal": listings.power_choices(conflict, listings.legal_powers(conflict, sheet)),
        "modules": _new_modules(conflict, sheet),
        "method": member.method or "",
        "methods": METHODS,
    }


def _new_modules(conflict: Conflict, sheet: Sheet) -> object:
    if not conflict.options.power_slots:
        return []
    owned = slots.modules(conflict, sheet)
    new = (power for power in offered.powers(conflict).values() if not (power.adversaries_only or power.id in owned))
    return listings.power_choices(conflict, new)


_CONTENT: dict[str, Callable[[Conflict, Sheet], Row]] = {
    "name": _words,
    "passion": _words,
    "talents": _words,
    "words": _words,
    "powers": _powers,
    "pick": _pick,
    "gear": _gear,
    "story": _story,
    "review": _review,
    "equip": _equip,
    "gm": _gm,
}
