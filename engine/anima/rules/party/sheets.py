"""A character's whole sheet, with its eidolons, whether or not it is finished."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.anima.data.catalogue import POWER_LIST, pick_of_power
from engine.anima.data.powers import POWERS
from engine.anima.model.content import Power, Sheet
from engine.anima.model.party import Draft
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import builds, numbers, setup
from engine.anima.rules.party import records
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


def standard_power(power_id: str) -> Power:
    require(power_id in POWERS, _("There is no such standard power."))
    return POWERS[power_id]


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
    """A weapon effect or an eidolon goes with the power that made room for it."""
    old, member = sheet_of(play.state, seat), play.state.party.member(seat)
    if not member.draft:
        records.update(
            play,
            seat,
            given_slots=member.given_slots + max(0, effects_held(old) - weapon_slots(play.state, old)),
            given_bonds=member.given_bonds + max(0, len(old.eidolons) - bonds(play.state, old)),
        )
    new = replace(old, powers=tuple(powers))
    slots, rules = weapon_slots(play.state, new), play.state.house_rules
    if new.weapon and slots < weapon_slots(play.state, old):
        new = replace(new, weapon=replace(new.weapon, effects=new.weapon.effects[:slots]) if slots else None)
        records.update(play, seat, refit=None)
    if builds.bond_level(rules, new) < builds.bond_level(rules, old):
        new = replace(new, eidolons=tuple(each for each in new.eidolons if not builds.why_not_bond(rules, new, each)))
    store(play, replace(new, eidolons=new.eidolons[: bonds(play.state, new)]))


def store(play: Play, sheet: Sheet) -> None:
    seat = sheet.id
    if draft := play.state.party.member(seat).draft:
        records.update(play, seat, draft=replace(draft, sheet=sheet))
        return
    play.update(seat, sheet=replace(sheet, eidolons=()))
    bonded = {eidolon.sheet.id: eidolon.id for eidolon in play.state.eidolons(play[seat])}
    for gone in bonded.keys() - {eidolon.id for eidolon in sheet.eidolons}:
        play.update(bonded[gone], place="gone")
    newly_bonded = tuple(eidolon for eidolon in sheet.eidolons if eidolon.id not in bonded)
    _summoner, *newcomers = setup.new_fighters(replace(sheet, eidolons=newly_bonded), "party", play.state.table_rules)
    play.set(fighters=(*play.state.fighters, *newcomers))
    for fighter in (play[seat], *play.state.eidolons(play[seat])):
        numbers.keep_in_bounds(play, fighter.id)
