"""A figure's characteristics as they stand, with the spells, miracles and traits that change them."""

from collections.abc import Mapping
from functools import lru_cache

from engine.api import Modifier, Words, signed, total_of
from engine.confrontation.messages import names
from engine.confrontation.messages.descriptions import Does
from engine.confrontation.model.content import Profile
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.hooks import Value
from engine.confrontation.model.magic import STAT_CODES, STATS, Effect, Stat
from engine.confrontation.model.state import Battle, Lasting
from engine.confrontation.rules import traits
from engine.confrontation.rules.holding.figure_traits import FigureTraits
from engine.confrontation.rules.space import contact

Modifiers = tuple[Modifier, ...]


def terms(battle: Battle, figure: Figure, stat: Stat, **facts: int) -> Modifiers:
    """The printed number, and then each change to it. A figure with FEAR uses that as its COU."""
    return _terms(figure.profile, battle.lasting_on(figure), traits.of(battle, figure), stat, **facts)


def value(battle: Battle, figure: Figure, stat: Stat, **facts: int) -> int:
    return total_of(terms(battle, figure, stat, **facts))


def terms_against(battle: Battle, figure: Figure, other: Figure, stat: Stat, **facts: int) -> Modifiers:
    return _terms(figure.profile, battle.lasting_on(figure), traits.against(battle, figure, other), stat, **facts)


def movement(battle: Battle, figure: Figure) -> float:
    """On the ground or in the air, whichever it is now."""
    return movement_at(battle, figure, figure.altitude)


def movement_at(battle: Battle, figure: Figure, altitude: int) -> float:
    return _movement(figure.profile, battle.lasting_on(figure), traits.of(battle, figure), aloft=altitude > 0)


def own_fear(battle: Battle, figure: Figure, toward: Figure | None = None) -> int:
    return _fear(figure.profile, traits.against(battle, figure, toward) if toward else traits.of(battle, figure))


def fear(battle: Battle, figure: Figure, toward: Figure | None = None) -> int:
    """The FEAR that it causes, with what the best of its lords lends it."""
    own = own_fear(battle, figure, toward)
    if not own:
        return 0
    lords = (friend for friend in battle.fighters(figure.army) if traits.of(battle, friend).changes(Value.FEAR_LENT))
    return max((own, *(_with_fear_lent(battle, figure, own, lord) for lord in lords)))


def _with_fear_lent(battle: Battle, figure: Figure, own: int, lord: Figure) -> int:
    held = traits.against(battle, lord, figure)
    if not contact.within(lord, figure, held.value(Value.LEADERSHIP_RANGE, 0)):
        return own
    return min(own + held.value(Value.FEAR_LENT, 0), own_fear(battle, lord))


def all_values(profile: Profile, lasting: tuple[Lasting, ...], held: FigureTraits) -> Mapping[str, float]:
    """Each characteristic, and FEAR."""
    values: dict[str, float] = {stat: total_of(_terms(profile, lasting, held, stat)) for stat in STATS}
    return values | {"move": _movement(profile, lasting, held), "fear": _fear(profile, held)}


def modifier_code(effect: Effect) -> str:
    """The id of a modifier that was added by hand, such as "+1 ATT"."""
    return f"{signed(effect.amount)} {STAT_CODES[effect.stat]}"


def lasting_name(lasting: Lasting) -> Words:
    for effect in lasting.effects:
        if lasting.name == modifier_code(effect):
            return Does.modify(signed(effect.amount), names.STATS[effect.stat])
    return lasting.name


@lru_cache(maxsize=8192)
def _terms(profile: Profile, lasting: tuple[Lasting, ...], held: FigureTraits, stat: Stat, **facts: int) -> Modifiers:
    dread = _fear(profile, held) if stat == "courage" else 0
    # FEAR that comes from an ability is used only where it helps.
    if dread and (profile.fear or dread > profile.courage):
        base = Modifier(names.STATS["fear"], dread)
    elif stat == "power":
        base = Modifier(names.STATS[stat], profile.magic.power if profile.magic else 0)
    else:
        base = Modifier(names.STATS[stat], int(getattr(profile, stat)))
    enchanted = (base, *_enchantments(profile, lasting, stat))
    return (*enchanted, *held.modifiers(Value(stat), total_of(enchanted), **facts))


def _movement(profile: Profile, lasting: tuple[Lasting, ...], held: FigureTraits, aloft: bool = False) -> float:
    printed = profile.air_move if aloft and profile.air_move else profile.move
    enchanted = float(printed + total_of(_enchantments(profile, lasting, "move")))
    return max(0, held.value(Value.MOVE, enchanted))


def _fear(profile: Profile, held: FigureTraits) -> int:
    return max(0, held.value(Value.FEAR, profile.fear))


def _enchantments(profile: Profile, lasting: tuple[Lasting, ...], stat: Stat) -> Modifiers:
    """From its artifacts, and from what lasts on it."""
    if not (profile.artifacts or lasting):
        return ()
    carried = (Modifier(each.name, it.amount) for each in profile.artifacts for it in each.changes if it.stat == stat)
    cast = (Modifier(lasting_name(each), it.amount) for each in lasting for it in each.effects if it.stat == stat)
    return (*carried, *cast)
