"""The GM changes one character's type, weaknesses and weapon."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.anima.data.catalogue import WEAPON_EFFECTS
from engine.anima.gm.sheet_edits import edit_sheet
from engine.anima.messages.terms import KINDS
from engine.anima.model import changes, gm_events
from engine.anima.model.content import MAX_FEW, Weapon, WeaponEffect
from engine.anima.model.state import Fighter
from engine.anima.rules.play import Play
from engine.api import GM_ONLY, TraitGiven, _, event, require, stock_name

_WEAPON = stock_name(_("Soulbound Weapon"))


def set_kind(play: Play, change: changes.SetKind) -> None:
    play.log_about(change.who, gm_events.KindSet(play[change.who].name, KINDS[change.kind]))
    edit_sheet(play, change.who, kind=change.kind)


def set_weakness(play: Play, change: changes.SetWeakness) -> None:
    fighter, weakness = play[change.who], change.weakness
    others = [each for each in fighter.sheet.weaknesses if each != weakness]
    if change.on:
        is_new = weakness not in fighter.sheet.weaknesses
        require(is_new, _("{who} already has {weakness}.", who=fighter.name, weakness=weakness))
    else:
        require(weakness in fighter.sheet.weaknesses, _("{who} has no such weakness.", who=fighter.name))
    switch_weakness(play, fighter, others, weakness, change.on)


def switch_weakness(play: Play, fighter: Fighter, others: Sequence[str], weakness: str, on: bool) -> None:
    require(len(others) + on <= MAX_FEW, _("A character has at most {limit} weaknesses.", limit=MAX_FEW))
    play.log_about(fighter.id, TraitGiven(fighter.name, weakness, on))
    edit_sheet(play, fighter.id, weaknesses=(*others, weakness) if on else tuple(others))


def bind(play: Play, change: changes.Bind) -> None:
    fighter = play[change.who]
    ally = play.state.find(change.to or fighter.sheet.bound_to)
    if change.to:
        is_ally = ally is not None and ally.side == fighter.side and ally.id != fighter.id
        require(is_ally, _("A character can be bound only to an ally."))
    told = gm_events.BondSet(fighter.name, ally.name if ally and change.to else "")
    is_secret = fighter.out_of_sight or (ally is not None and ally.out_of_sight)
    play.log(event(told).kept_for(GM_ONLY if is_secret else None))
    edit_sheet(play, fighter.id, bound_to=change.to)


def fit(play: Play, change: changes.Fit) -> None:
    require(change.effect in WEAPON_EFFECTS, _("There is no such weapon effect."))
    fighter, effect = play[change.who], WEAPON_EFFECTS[change.effect]
    weapon = fighter.sheet.weapon or Weapon(_WEAPON)
    require(effect not in weapon.effects, _("{weapon} has that effect already.", weapon=weapon.name))
    require(len(weapon.effects) < MAX_FEW, _("A weapon has at most {limit} effects.", limit=MAX_FEW))
    _set_effects(play, fighter, weapon, (*weapon.effects, effect))


def unfit(play: Play, change: changes.Unfit) -> None:
    fighter = play[change.who]
    weapon = fighter.sheet.weapon
    require(weapon and change.slot < len(weapon.effects), _("There is no such weapon effect."))
    assert weapon is not None
    _set_effects(play, fighter, weapon, (*weapon.effects[: change.slot], *weapon.effects[change.slot + 1 :]))


def _set_effects(play: Play, fighter: Fighter, weapon: Weapon, effects: tuple[WeaponEffect, ...]) -> None:
    play.log_numbers(fighter.id, gm_events.WeaponChanged(fighter.name, weapon.name))
    edit_sheet(play, fighter.id, weapon=replace(weapon, effects=effects))
