"""What a character's powers let them hold: further powers, weapon effects and bonds."""

from collections import Counter
from collections.abc import Iterator, Sequence

from engine.anima.data.catalogue import POWER_LIST, pick_of_power, pick_of_weapon_effect
from engine.anima.messages.refusals import Refused
from engine.anima.model.content import MAX_FEW, MAX_POWERS, Power, Sheet, WeaponEffect
from engine.anima.model.hooks import Fact, Value
from engine.anima.rules.traits import sheet_traits_of
from engine.api import HouseRules, Words, _, n_

USUAL_BOND_LEVEL = 3
_MOST_COPIES = {"": 1, "each": 1, "twice": 2, "freely": MAX_FEW}


def why_not_power(held: Sequence[Power], power: Power) -> Words:
    """Why a player's character who has these powers cannot take this one. It is empty if they can."""
    if power.adversaries_only:
        return Refused.adversaries_only(power.name)
    if len(held) >= MAX_POWERS:
        return _("A character has at most {limit} powers.", limit=MAX_POWERS)
    pick = pick_of_power(power)
    listing = pick[0] if pick else None
    if listing and listing.needs and not any(other.standard_id == listing.needs for other in held):
        return _("{power} needs {needed}.", power=listing.name, needed=POWER_LIST[listing.needs].name)
    most = _MOST_COPIES[listing.repeats if listing else ""]
    if sum(other.standard_id == power.standard_id for other in held) >= most:
        return n_("{power} can be taken only once.", "{power} can be taken only {n} times.", most, power=power.name)
    return ""


def power_problems(powers: Sequence[Power]) -> Iterator[Words]:
    """What is wrong with a whole set of picks, in whatever order they were made."""
    problems = (why_not_power((*powers[:place], *powers[place + 1 :]), power) for place, power in enumerate(powers))
    yield from dict.fromkeys(filter(None, problems))


def weapon_slots(rules: HouseRules, sheet: Sheet) -> int:
    return min(MAX_FEW, sheet_traits_of(rules, sheet).value(Value.WEAPON_SLOTS, 0))


def weapon_problems(effects: Sequence[WeaponEffect], slots: int) -> Iterator[Words]:
    if len(effects) != slots:
        yield n_("The weapon takes exactly {n} effect.", "The weapon takes exactly {n} effects.", slots)
    names = Counter(pick[0].name for pick in map(pick_of_weapon_effect, effects) if pick)
    for name, count in names.items():
        if count > 1:
            yield _("A weapon can have {effect} only once.", effect=name)


def bonds(rules: HouseRules, sheet: Sheet) -> int:
    """How many eidolons the character's powers give them."""
    return min(MAX_FEW, sheet_traits_of(rules, sheet).value(Value.BONDS, 0))


def bond_level(rules: HouseRules, sheet: Sheet) -> int:
    """The highest level that a new bond may have."""
    return sheet_traits_of(rules, sheet).value(Value.BOND_LEVEL, USUAL_BOND_LEVEL)


def bond_boxes(rules: HouseRules, summoner: Sheet, eidolon: Sheet) -> int:
    traits = sheet_traits_of(rules, summoner).given({Fact.HIGH_LEVEL: eidolon.level > USUAL_BOND_LEVEL})
    return min(MAX_FEW, max(0, traits.value(Value.EIDOLON_BOXES, 0)))


def why_not_bond(rules: HouseRules, summoner: Sheet, eidolon: Sheet) -> Words:
    highest = bond_level(rules, summoner)
    if eidolon.level <= highest:
        return ""
    return _(
        "{eidolon} is of level {level}, and {name} can bond only up to level {highest}.",
        eidolon=eidolon.name,
        level=eidolon.level,
        name=summoner.name,
        highest=highest,
    )
