"""A figure's characteristics as they stand, and the penalties on its tests."""

from engine.confrontation.model.magic import SHORT, Stat
from engine.confrontation.model.state import Battle, Figure
from engine.confrontation.rules.rolls import Terms, bonus
from engine.core.dice.modifiers import Modifier

WOUNDS = ("Unhurt", "Light", "Serious", "Critical")
_HURT_BY_WOUNDS = ("initiative", "attack", "defence", "aim", "power")
_HURT_BY_A_CHARGE = ("initiative", "attack", "defence", "aim")


def movement(battle: Battle, figure: Figure) -> float:
    return max(0, figure.profile.move + bonus(_enchantments(battle, figure, "move")))


def own(battle: Battle, figure: Figure, stat: Stat) -> Terms:
    """The characteristic with any spells and miracles on it."""
    profile = figure.profile
    if stat == "courage" and profile.fear:
        base = Modifier("FEAR", profile.fear)
    elif stat == "power":
        base = Modifier("POW", profile.magic.power if profile.magic else 0)
    else:
        base = Modifier(SHORT[stat], int(getattr(profile, stat)))
    return (base, *_enchantments(battle, figure, stat))


def value(battle: Battle, figure: Figure, stat: Stat) -> int:
    return bonus(own(battle, figure, stat))


def terms(battle: Battle, figure: Figure, stat: Stat) -> Terms:
    """All that is added to the die in a test of this characteristic."""
    charged = (Modifier("charged", -1),) if figure.reeling and stat in _HURT_BY_A_CHARGE else ()
    return (*own(battle, figure, stat), *(penalties(figure) if stat in _HURT_BY_WOUNDS else ()), *charged)


def penalties(figure: Figure) -> Terms:
    return (*wound_penalty(figure), *([Modifier("Stunned", -1)] if figure.stunned else []))


def wound_penalty(figure: Figure) -> Terms:
    return (Modifier(f"{WOUNDS[figure.wound]} wound", -figure.wound),) if figure.wound else ()


def _enchantments(battle: Battle, figure: Figure, stat: Stat) -> Terms:
    return tuple(
        Modifier(lasting.name, effect.amount)
        for lasting in battle.lasting_on(figure)
        for effect in lasting.effects
        if effect.stat == stat
    )
