"""A weapon effect or an eidolon is put by while no power makes room for it, and comes back when one does."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from engine.anima.model.content import MAX_FEW, Sheet, Weapon, WeaponEffect
from engine.anima.model.party import SpareEidolon
from engine.anima.rules import builds

MAX_SPARE_EIDOLONS = 2 * MAX_FEW


def fitted_weapon(held: Weapon | None, spare: Weapon | None, slots: int) -> tuple[Weapon | None, Weapon | None]:
    """The weapon with this many slots, and what is left over."""
    weapon = held or spare
    if weapon is None:
        return None, None
    effects = list(weapon.effects)
    for effect in spare.effects if held and spare else ():
        if not _repeats(effects, effect):
            effects.append(effect)
    if not slots:
        return None, replace(weapon, effects=tuple(effects[:MAX_FEW]))
    left_over = tuple(effects[slots:MAX_FEW])
    return replace(weapon, effects=tuple(effects[:slots])), replace(weapon, effects=left_over) if left_over else None


def _repeats(effects: Sequence[WeaponEffect], effect: WeaponEffect) -> bool:
    """The weapon may have been refitted since the effect was put by."""
    return any(any(builds.weapon_problems((other, effect), 2)) for other in effects)


def fitted_eidolons(
    eidolons: Sequence[SpareEidolon], bonds: int, may_bond: Callable[[Sheet], bool]
) -> tuple[tuple[Sheet, ...], tuple[SpareEidolon, ...]]:
    """The first that fit these bonds, and the rest."""
    bonded = [each for each in eidolons if may_bond(each.sheet)][:bonds]
    left_over = [each for each in eidolons if each not in bonded]
    return tuple(each.sheet for each in bonded), tuple(left_over[:MAX_SPARE_EIDOLONS])
