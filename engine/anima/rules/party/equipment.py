"""Filling a Soulbound Weapon's slots, and choosing an eidolon for each bond."""

from itertools import zip_longest

from msgspec.structs import replace

from engine.anima.data.catalogue import WEAKNESS_LIST, WEAPON_EFFECTS, WORD_NAMES, pick_of_weapon_effect, with_power
from engine.anima.messages.party import Benefit, Reward
from engine.anima.model import events
from engine.anima.model import party_commands as c
from engine.anima.model.content import Sheet, Skill, Weapon, WeaponEffect
from engine.anima.model.hooks import Permission
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import builds, designs, setup
from engine.anima.rules.party import records, sheets
from engine.anima.rules.play import Play
from engine.anima.rules.traits import sheet_traits_of
from engine.api import NAMES, Refusal, Rewarded, Viewer, Words, _, n_, numbered, require, slug

# Being bound takes another adversary.
EIDOLON_WEAKNESSES = {key: listing for key, listing in WEAKNESS_LIST.items() if key != "bound"}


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


def draft_eidolon(play: Play, command: c.DraftEidolon) -> None:
    sheet = sheets.unfinished(play.state, command.seat).sheet
    sheets.store(play, _with_bond(play.state, sheet, command))


def bond_eidolon(play: Play, command: c.BondEidolon, viewer: Viewer) -> None:
    summoner = sheets.finished(play.state, command.seat)
    sheets.check_between_conflicts(play.state)
    if command.replaces and not viewer.gm:
        require(play.state.party.member(summoner.id).may_exchange, _("Ask the GM to exchange an eidolon."))
        records.update(play, summoner.id, may_exchange=False)
    sheet = _with_bond(play.state, sheets.sheet_of(play.state, summoner.id), command)
    setup.check_room_for([each for each in play.state.fighters if not each.out_of_sight], sheet.eidolons[-1])
    sheets.store(play, sheet)
    play.log(Rewarded(sheet.name, Reward.bond(sheet.eidolons[-1].name)))


def _with_bond(conflict: Conflict, sheet: Sheet, command: c.EidolonChoice) -> Sheet:
    kept = [each for each in sheet.eidolons if each.id != command.replaces]
    if command.replaces:
        require(len(kept) < len(sheet.eidolons), _("{who} has no such eidolon.", who=sheet.name))
    else:
        require(len(kept) < sheets.bonds(conflict, sheet), _("{who} has no Open Bond left to fill.", who=sheet.name))
    eidolon = _ready(conflict, command.ready) if command.ready else _designed(conflict, command)
    if why := builds.why_not_bond(conflict.house_rules, sheet, eidolon):
        raise Refusal(why)
    return replace(sheet, eidolons=(*kept, named_apart(conflict, sheet, eidolon)))


def named_apart(conflict: Conflict, summoner: Sheet, eidolon: Sheet) -> Sheet:
    """Two summoners may choose the same kind, and the log must tell them apart."""
    drafted = (each for draft in conflict.party.drafts.values() for each in draft.sheet.eidolons)
    names = {each.name for each in (*drafted, *summoner.eidolons)}
    names |= {fighter.name for fighter in conflict.fighters if fighter.of_the_party}
    ids = [each.id for each in summoner.eidolons]
    return replace(
        eidolon,
        id=numbered(eidolon.id, ids) if eidolon.id in ids else eidolon.id,
        name=NAMES.free(eidolon.name, names) if eidolon.name in names else eidolon.name,
    )


def _ready(conflict: Conflict, key: str) -> Sheet:
    ready = designs.ready_eidolons(conflict.house_rules)
    require(key in ready, _("There is no such ready-made eidolon."))
    return ready[key]


def _designed(conflict: Conflict, command: c.EidolonChoice) -> Sheet:
    name, skill = command.name.strip(), command.skill.strip()
    require(name and skill, _("Name the eidolon and its skill."))
    weaknesses = [each for listing in EIDOLON_WEAKNESSES.values() for each in listing.variants.values()]
    require(command.weakness in weaknesses, _("Choose one of the weaknesses listed."))
    design = Sheet(
        slug(name)[:30] or "eidolon",
        name,
        (Skill(skill, 0),),
        emblem="magic-swirl",
        blurb=command.entrance.strip(),
        kind=command.kind,
        weaknesses=(command.weakness,),
        level=command.level,
    )
    for power in command.powers:
        design = with_power(design, sheets.standard_power(power))
    design = designs.at_level(conflict.house_rules, design)
    for _field, problem in designs.eidolon_problems(conflict.house_rules, design):
        raise Refusal(problem)
    return design
