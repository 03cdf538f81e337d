"""Emblems for imported profiles."""

from collections.abc import Sequence

from msgspec.structs import replace

from engine.api import choose_emblems
from engine.confrontation.model.content import Profile, Troop


def given_to(troops: Sequence[Troop]) -> list[Troop]:
    chosen = choose_emblems((troop.profile.name, _clues(troop.profile)) for troop in troops)
    return [replace(troop, profile=replace(troop.profile, emblem=chosen[troop.profile.name])) for troop in troops]


def _clues(profile: Profile) -> list[str]:
    held = {ability.name for ability in profile.abilities}
    callings = {
        "scenery": profile.scenery,
        "machine": profile.structure,
        "magician": profile.magic,
        "priest": profile.faith,
        "standard": "standard" in held,
        "musician": "musician" in held,
        "cavalry": profile.base == "cavalry",
    }
    kinds = {
        "archer": profile.weapon,
        "bird": "flight" in held,
        "undead": "living-dead" in held,
        "scout": "scout" in held,
        "giant": profile.size not in ("small", "medium"),
        "champion": profile.character,
        "soldier": True,
    }
    arms = (profile.weapon.name if profile.weapon else "", profile.equipment)
    return [profile.name, *filter(callings.get, callings), *arms, *filter(kinds.get, kinds)]
