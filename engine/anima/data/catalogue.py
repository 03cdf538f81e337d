"""What a character can pick: the standard powers, weapon effects and weaknesses, each listed once."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

import msgspec
from msgspec.structs import replace

from engine.anima.data.powers import POWERS
from engine.anima.data.traits import CONDITIONS, WEAKNESSES
from engine.anima.data.variants import in_general, variants
from engine.anima.messages.terms import ELEMENTS, KINDS
from engine.anima.model.content import Power, Sheet, WeaponEffect
from engine.anima.model.hooks import HOOKS
from engine.anima.model.trait_ids import variant_ids
from engine.api import Msg, TraitBook, Words, bundled

T = TypeVar("T")

# Of each word that an entry can be taken with.
WORD_NAMES: dict[str, Msg] = {**ELEMENTS, **KINDS, **CONDITIONS.names}


@dataclass(frozen=True)
class Listing(Generic[T]):
    id: str
    name: Words
    text: Words
    # For the rules reference: what its source says, and then our ruling.
    rule: Words
    ruling: Words
    source: str
    # What a sheet stores, by the element, condition or type that it is taken with. With none, the one key is "".
    variants: Mapping[str, T]
    variant_ids: tuple[str, ...]
    # The id of the power that must be held with it.
    needs: str = ""
    # "each" is once with each word.
    repeats: Literal["", "each", "twice", "freely"] = ""

    @property
    def words(self) -> tuple[str, ...]:
        return tuple(filter(None, self.variants))

    @property
    def first(self) -> T:
        """For what all its variants share, such as a power's kind and cost."""
        return next(iter(self.variants.values()))


def _listings(name: str, stored: Mapping[str, T], source: str) -> dict[str, Listing[T]]:
    entries: list[dict[str, Any]] = bundled(__package__, name)
    in_words = [{"source": source, **in_general(entry)} for entry in entries]
    book = TraitBook(f"anima.listing.{name}", msgspec.json.encode(in_words), HOOKS)
    return {entry["id"]: _listing(book, entry, stored) for entry in entries}


def _listing(book: TraitBook, entry: dict[str, Any], stored: Mapping[str, T]) -> Listing[T]:
    key = entry["id"]
    text, texts = book.text(key), book.texts[key]
    return Listing(
        id=key,
        name=book.names[key],
        text=text,
        rule=texts.get("reference", text),
        ruling=texts.get("ruling", ""),
        source=book[key].source,
        variants={word: stored[variant] for word, variant in variant_ids(entry).items()},
        variant_ids=tuple(variant_ids(entry).values()),
        needs=entry.get("needs", ""),
        repeats=entry.get("repeats", ""),
    )


_WEAPON_ENTRIES = variants(bundled(__package__, "weapon_effects"))
# By the id of each variant, such as "warding-fire".
WEAPON_EFFECTS = {
    entry["id"]: msgspec.convert(entry.get("gives", {"rule": entry["id"]}), WeaponEffect) for entry in _WEAPON_ENTRIES
}
_WEAPON_WORDS = [{"id": entry["id"], "name": entry["name"]} for entry in _WEAPON_ENTRIES]
WEAPON_EFFECT_NAMES = TraitBook("anima.weapon_effect", msgspec.json.encode(_WEAPON_WORDS), HOOKS).names
# As a spreadsheet has them.
WEAPON_EFFECT_SPELLINGS = {WEAPON_EFFECTS[entry["id"]]: entry["name"] for entry in _WEAPON_ENTRIES}
POWER_LIST = _listings("powers", POWERS, "published")
WEAPON_EFFECT_LIST = _listings("weapon_effects", WEAPON_EFFECTS, "default")
WEAKNESS_LIST = _listings("weaknesses", {key: weakness.name for key, weakness in WEAKNESSES.items()}, "sheet")

# The id of each weakness's listing, by the id of each of its variants.
WEAKNESS_ENTRIES = {variant: each.id for each in WEAKNESS_LIST.values() for variant in each.variant_ids}

_POWER_PICKS = {power.id: (each, word) for each in POWER_LIST.values() for word, power in each.variants.items()}
_WEAPON_PICKS = {gift: (each, word) for each in WEAPON_EFFECT_LIST.values() for word, gift in each.variants.items()}


def pick_of_power(power: Power) -> tuple[Listing[Power], str] | None:
    """The listing and the word that a sheet's power was taken from, if it is a standard one."""
    return _POWER_PICKS.get(power.standard_id)


def pick_of_weapon_effect(effect: WeaponEffect) -> tuple[Listing[WeaponEffect], str] | None:
    return _WEAPON_PICKS.get(WeaponEffect(rule=effect.rule) if effect.rule else effect)


def may_have_again(power: Power) -> bool:
    pick = pick_of_power(power)
    return pick is not None and pick[0].repeats in ("twice", "freely")


def with_power(sheet: Sheet, power: Power) -> Sheet:
    """A second copy of a power gets a number, as in "Open Bond 2"."""
    taken = {held.id for held in sheet.powers}
    copy, number = power, 1
    while copy.id in taken:
        number += 1
        copy = replace(power, id=f"{power.id}-{number}", name=f"{power.name} {number}", rule=power.standard_id)
    return replace(sheet, powers=(*sheet.powers, copy))


for _listed in POWER_LIST.values():
    if _listed.needs and _listed.needs not in POWER_LIST:
        raise ValueError(f"The power {_listed.id} needs “{_listed.needs}”, which is not a power.")
