"""Ready-made sets of powers for a new character, and words to suggest for traits and skills."""

import msgspec

from engine.anima.model.hooks import HOOKS
from engine.api import Data, Msg, TraitBook, _, bundled, p_


class PackageWeapon(Data, frozen=True):
    name: str
    effects: tuple[str, ...]


class Package(Data, frozen=True):
    """A character with fewer picks takes the first of its powers, so each comes after any that it needs."""

    id: str
    name: str
    text: str
    powers: tuple[str, ...]
    weapon: PackageWeapon | None = None
    eidolons: tuple[str, ...] = ()


PACKAGES = {each.id: each for each in msgspec.convert(bundled(__package__, "packages"), list[Package])}
PACKAGE_WORDS = TraitBook(
    "anima.package",
    msgspec.json.encode([{"id": each.id, "name": each.name, "text": each.text} for each in PACKAGES.values()]),
    HOOKS,
)

TRAITS: tuple[Msg, ...] = (
    _("Stubborn"), _("Curious"), p_("character trait", "Loyal"), _("Reckless"),
    p_("character trait", "Kind"), _("Proud"), _("Haunted"), _("Lucky"), _("Patient"),
    _("Hot-headed"), _("Cursed"), _("Cheerful"),
)  # fmt: skip
SKILLS: tuple[Msg, ...] = (
    _("Swordplay"), _("Acrobatics"), _("Sorcery"), _("Brawling"), _("Archery"), _("Stealth"),
    _("Gadgets"), _("Tactics"), _("Fast Talk"), _("Old Lore"), _("Tracking"), _("Piloting"),
)  # fmt: skip
