"""A character's whole sheet, with its eidolons, whether or not it is finished."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from engine.anima.data.catalogue import POWER_LIST, pick_of_power
from engine.anima.model.content import Power, Sheet
from engine.anima.model.party import Draft, SpareEidolon
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import builds, numbers, setup, wounds
from engine.anima.rules.party import records, spares
from engine.anima.rules.play import Play
from engine.api import Late, Refusal, _, require


def sheet_of(conflict: Conflict, seat: str) -> Sheet:
    if draft := conflict.party.member(seat).draft:
        return draft.sheet
    character = finished(conflict, seat)
    bonded = (eidolon.sheet for eidolon in conflict.eidolons(character) if eidolon.place != "gone")
    return replace(character.sheet, eidolons=tuple(bonded))


def finished(conflict: Conflict, seat: str) -> Fighter:
    if draft := conflict.party.member(seat).draft:
        raise Refusal(_("{who}’s sheet must be finished first.", who=draft.sheet.name))
    for character in records.characters(conflict):
        if character.id == seat:
            return character
    raise Refusal(_("There is no such character in the party."))


def unfinished(conflict: Conflict, seat: str) -> Draft:
    if draft := conflict.party.member(seat).draft:
        return draft
    raise Late(_("{who}’s sheet is already finished.", who=finished(conflict, seat).name))


def check_between_conflicts(conflict: Conflict) -> None:
    require(conflict.phase != "play", _("That must wait until the conflict is over."))


def missing_needs(held: Sequence[Power], power: Power) -> list[Power]:
    """What must be taken before this power, in order."""
    pick = pick_of_power(power)
    if not pick or not pick[0].needs or any(other.standard_id == pick[0].needs for other in held):
        return []
    needed = POWER_LIST[pick[0].needs].first
    return [*missing_needs(held, needed), needed]


def without_power(held: Sequence[Power], power_id: str) -> tuple[Power, ...]:
    """And without those that would then lack a prerequisite."""
    kept = [power for power in held if power.id != power_id]
    while stranded := [power for power in kept if missing_needs(kept, power) and not missing_needs(held, power)]:
        kept = [power for power in kept if power not in stranded]
    return tuple(kept)


def weapon_slots(conflict: Conflict, sheet: Sheet) -> int:
    return builds.weapon_slots(conflict.house_rules, sheet) + conflict.party.member(sheet.id).given_slots


def bonds(conflict: Conflict, sheet: Sheet) -> int:
    return builds.bonds(conflict.house_rules, sheet) + conflict.party.member(sheet.id).given_bonds


def effects_held(sheet: Sheet) -> int:
    return len(sheet.weapon.effects) if sheet.weapon else 0


def set_powers(play: Play, seat: str, powers: Sequence[Power]) -> None:
    """A weapon effect or an eidolon is put by with the power that made room for it, and comes back with it."""
    old, member = sheet_of(play.state, seat), play.state.party.member(seat)
    if not member.draft:
        records.update(
            play,
            seat,
            given_slots=member.given_slots + max(0, effects_held(old) - weapon_slots(play.state, old)),
            given_bonds=member.given_bonds + max(0, len(old.eidolons) - bonds(play.state, old)),
        )
    new, rules = replace(old, powers=tuple(powers)), play.state.house_rules
    if builds.bond_level(rules, new) > builds.bond_level(rules, old):
        records.update(play, seat, may_exchange=not member.draft)
    store(play, _with_bonds_fitted(play, old, _with_weapon_fitted(play, old, new)))


def _with_weapon_fitted(play: Play, old: Sheet, new: Sheet) -> Sheet:
    slots = weapon_slots(play.state, new)
    if slots == weapon_slots(play.state, old):
        return new
    member = play.state.party.member(new.id)
    weapon, spare = spares.fitted_weapon(new.weapon, member.spare_weapon, slots)
    is_asked_still = weapon == new.weapon and slots > weapon_slots(play.state, old)
    records.update(play, new.id, spare_weapon=spare, refit=member.refit if is_asked_still else None)
    return replace(new, weapon=weapon)


def _with_bonds_fitted(play: Play, old: Sheet, new: Sheet) -> Sheet:
    conflict, rules = play.state, play.state.house_rules
    is_lowered = builds.bond_level(rules, new) < builds.bond_level(rules, old)

    def may_bond(eidolon: Sheet) -> bool:
        # A ready-made character may have come with one above their level.
        return (eidolon in old.eidolons and not is_lowered) or not builds.why_not_bond(rules, new, eidolon)

    wounded = {each.sheet.id: each.wounds for each in conflict.fighters if each.summoner == new.id}
    held = [SpareEidolon(each, wounded.get(each.id, 0)) for each in old.eidolons]
    spare = conflict.party.member(new.id).spare_eidolons
    bonded, left_over = spares.fitted_eidolons([*held, *spare], bonds(conflict, new), may_bond)
    # `store` takes those that come back off this list, with their wounds.
    returning = (each for each in spare if each.sheet in bonded)
    records.update(play, new.id, spare_eidolons=(*left_over, *returning))
    return replace(new, eidolons=bonded)


def store(play: Play, sheet: Sheet) -> None:
    seat, member = sheet.id, play.state.party.member(sheet.id)
    if member.spare_eidolons:
        ids = {eidolon.id for eidolon in sheet.eidolons}
        records.update(
            play, seat, spare_eidolons=tuple(each for each in member.spare_eidolons if each.sheet.id not in ids)
        )
    if member.draft:
        records.update(play, seat, draft=replace(member.draft, sheet=sheet))
        return
    play.update(seat, sheet=replace(sheet, eidolons=()))
    if play[seat].defeated:
        # Only healing brings a character back, and not a further wound box.
        play.update(seat, wounds=wounds.boxes(play.state.table_rules, play[seat]))
    _store_eidolons(play, sheet, {each.sheet.id: each.wounds for each in member.spare_eidolons})
    for fighter in (play[seat], *play.state.eidolons(play[seat])):
        numbers.keep_in_bounds(play, fighter.id)


def _store_eidolons(play: Play, sheet: Sheet, old_wounds: Mapping[str, int]) -> None:
    bonded = {eidolon.sheet.id: eidolon.id for eidolon in play.state.eidolons(play[sheet.id])}
    for gone in bonded.keys() - {eidolon.id for eidolon in sheet.eidolons}:
        play.update(bonded[gone], place="gone")
    newly_bonded = tuple(eidolon for eidolon in sheet.eidolons if eidolon.id not in bonded)
    _summoner, *fresh = setup.new_fighters(replace(sheet, eidolons=newly_bonded), "party", play.state.table_rules)
    newcomers = (replace(each, wounds=old_wounds.get(each.sheet.id, 0)) for each in fresh)
    play.set(fighters=(*play.state.fighters, *newcomers))
