"""One card of an army list, as `confrontation/builder.html` draws it."""

from collections.abc import Sequence
from typing import Any

from engine.api import TraitBook, Words, _, capitalised, joined
from engine.confrontation.data.trait_books import Books
from engine.confrontation.data.words import for_reader
from engine.confrontation.messages import names
from engine.confrontation.model.basics import Ability
from engine.confrontation.model.content import ArmyList, Profile, Troop, Weapon
from engine.confrontation.model.magic import STATS
from engine.confrontation.rules import army_limits, traits

_ARTILLERY = {
    ("light", False): _("light piercing artillery"), ("light", True): _("light zone artillery"),
    ("heavy", False): _("heavy piercing artillery"), ("heavy", True): _("heavy zone artillery"),
}  # fmt: skip


def face(troop: Troop, army: ArmyList | None, books: Books) -> dict[str, object]:
    profile = troop.profile
    held = [each.trait.id for each in traits.of_profile(profile, books).abilities.held]
    written = {ability.name for ability in profile.abilities}
    written |= {ability.name for artifact in profile.artifacts for ability in artifact.abilities}
    return {
        "troop": troop,
        "profile": profile,
        "kind": _kind(profile),
        "stats": _stats(profile),
        "weapon": _weapon(profile.weapon) if profile.weapon else "",
        "mystic": _mystic(profile),
        "abilities": [_ability(books.abilities, ability) for ability in profile.abilities],
        "implied": [books.abilities.names[each] for each in dict.fromkeys(held) if each not in written],
        "carried": _carried(profile),
        "max_artifacts": army_limits.max_artifacts(profile, books),
        "machines": _machines_to_serve(troop, army),
        "may_be_bold": _may_be_bold(profile) if "concentration" in held else {},
    }


def _kind(profile: Profile) -> Words:
    size = _("{size} size", size=capitalised(names.SIZES[profile.size]))
    character = _("Character") if profile.character else ""
    rank, base = names.RANKS.get(profile.rank, ""), names.BASES.get(profile.base, "")
    return joined(" · ", (character, rank, profile.people, size, base))


def _stats(profile: Profile) -> list[tuple[Words, str, bool]]:
    """Each one's name, its value, and whether it is in bold."""
    values: dict[Any, str] = {stat: f"{getattr(profile, stat):g}" for stat in STATS if stat != "power"}
    if profile.air_move:
        values["move"] += f"/{profile.air_move:g}"
    if profile.fear:
        values["courage"] = str(profile.fear)
    if not profile.aim:
        del values["aim"]
    if profile.magic:
        values["power"] = str(profile.magic.power)
    labels = names.STATS | ({"courage": names.STATS["fear"]} if profile.fear else {})
    return [(labels[stat], value, stat in profile.bold) for stat, value in values.items()]


def _may_be_bold(profile: Profile) -> dict[str, Words]:
    lacking = {"aim": not profile.aim, "power": not profile.magic}
    return {stat: names.STATS[stat] for stat in STATS if stat in profile.bold or not lacking.get(stat)}


def _weapon(weapon: Weapon) -> Words:
    ranges = "/".join(f"{length:g}" for length in weapon.ranges)
    line = _("{name}: STR {strength}, {ranges} cm", name=weapon.name, strength=weapon.strength, ranges=ranges)
    return joined(", ", (line, _ARTILLERY.get((weapon.artillery, weapon.zone), "")))


def _mystic(profile: Profile) -> Words:
    if magic := profile.magic:
        elements = joined(", ", (names.ELEMENTS[element] for element in magic.elements))
        return joined(" · ", (names.MAGIC_RANKS[magic.rank], elements, magic.paths))
    if faith := profile.faith:
        aspects = f"{faith.creation}/{faith.alteration}/{faith.destruction}"
        line = _("Aspects {aspects}, aura {aura} cm", aspects=aspects, aura=faith.aura)
        return joined(" · ", (names.PRIEST_RANKS[faith.rank], line))
    return ""


def _ability(book: TraitBook, ability: Ability) -> dict[str, object]:
    has_rule = ability.name in book
    return {
        "written": ability,
        "title": traits.title_in(book, ability),
        "text": book.text(ability.name, for_reader(ability.word) or ability.value) if has_rule else "",
        "is_reminder": not has_rule,
    }


def _carried(profile: Profile) -> list[tuple[str, str, int]]:
    """Each one's path within the profile, its name and its points."""
    lists: dict[str, Sequence[Any]] = {
        "artifacts": profile.artifacts,
        "magic.spells": profile.magic.spells if profile.magic else (),
        "faith.miracles": profile.faith.miracles if profile.faith else (),
    }
    return [(f"{path}.{n}", each.name, each.points) for path, held in lists.items() for n, each in enumerate(held)]


def _machines_to_serve(troop: Troop, army: ArmyList | None) -> list[str]:
    if army is None or troop.profile.scenery or army_limits.is_machine(troop.profile):
        return []
    machines = [other.profile.name for other in army.troops if army_limits.is_machine(other.profile)]
    return list(dict.fromkeys(filter(None, (*machines, troop.serves))))
