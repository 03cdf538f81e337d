"""Filling a Soulbound Weapon's slots."""

from itertools import zip_longest

from msgspec.structs import replace

from engine.anima.data.catalogue import WEAPON_EFFECTS, WORD_NAMES, pick_of_weapon_effect
from engine.anima.messages.party import Benefit
from engine.anima.model import events
from engine.anima.model import party_commands as c
from engine.anima.model.content import Sheet, Weapon, WeaponEffect
from engine.anima.model.hooks import Permission
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import builds
from engine.anima.rules.party import records, sheets
from engine.anima.rules.play import Play
from engine.anima.rules.traits import sheet_traits_of
from engine.api import Refusal, Viewer, Words, _, n_, require


def is_smith(conflict: Conflict, character: Fighter) -> bool:
    return bool(sheet_traits_of(conflict.house_rules, character.sheet).grants(Permission.REFIT_WEAPON))


def draft_weapon(play: Play, command: c.DraftWeapon) -> None:
    sheet = sheets.unfinished(play.state, command.seat).sheet
    sheets.store(play, replace(sheet, weapon=_weapon(play.state, sheet, command)))


def fit_weapon(play: Play, command: c.FitWeapon, viewer: Viewer) -> None:
    conflict, owner = play.state, sheets.finished(play.state, command.seat)
    sheets.check_between_conflicts(conflict)
    weapon, old = _weapon(conflict, owner.sheet, command), owner.sheet.weapon
    if viewer.gm or not old or set(old.effects) <= set(weapon.effects):
        fit(play, owner.id, weapon)
    elif owner.benefits and is_smith(conflict, owner):
        play.update(owner.id, benefits=0)
        fit(play, owner.id, weapon, smith=owner.name)
    else:
        smiths = [each for each in records.current(conflict) if is_smith(conflict, each)]
        require(smiths, _("Only a Soulsmith can change a weapon’s effects, and the party has none."))
        records.update(play, owner.id, refit=weapon)
        play.log(events.RefitAsked(owner.name, weapon.name))


def fit(play: Play, seat: str, weapon: Weapon, smith: str = "") -> None:
    sheets.store(play, replace(sheets.sheet_of(play.state, seat), weapon=weapon))
    records.update(play, seat, refit=None)
    play.log(events.WeaponFitted(play[seat].name, weapon.name, smith))


def _weapon(conflict: Conflict, sheet: Sheet, command: c.WeaponChoice) -> Weapon:
    slots = max(sheets.weapon_slots(conflict, sheet), sheets.effects_held(sheet))
    require(slots, _("{who} has no Soulbound Weapon.", who=sheet.name))
    require(len(command.effects) <= slots, n_("The weapon has {n} slot.", "The weapon has {n} slots.", slots))
    require(all(each in WEAPON_EFFECTS for each in command.effects if each), _("There is no such weapon effect."))
    held = sheet.weapon.effects if sheet.weapon else ()
    chosen = (WEAPON_EFFECTS[new] if new else old for new, old in zip_longest(command.effects, held))
    effects = tuple(effect for effect in chosen if effect is not None)
    for problem in builds.weapon_problems(effects, len(effects)):
        raise Refusal(problem)
    return Weapon(command.name.strip(), effects)


def effect_name(effect: WeaponEffect) -> Words:
    pick = pick_of_weapon_effect(effect)
    if not pick:
        return Benefit.own_effect
    listing, word = pick
    return Benefit.effect_with(listing.name, WORD_NAMES[word]) if word else listing.name
