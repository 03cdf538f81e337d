"""The damage that an assault does on arrival, to each figure that touches the assailant's front."""

from math import ceil, dist

from engine.api import Modifier, total_of
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import SLACK, Path
from engine.confrontation.model.hooks import Value
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import traits
from engine.confrontation.rules.injury import damage, wounds
from engine.confrontation.rules.injury.damage import Damage
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.space import contact, slots

# Its STR counts once for each of these that it has begun.
STRETCH = 10


def strength(battle: Battle, figure: Figure, length: float) -> Modifier | None:
    """After travelling this far, if it has an impact at all."""
    terms = traits.of(battle, figure).modifiers(Value.IMPACT)
    total = total_of(terms) * ceil((length - SLACK) / STRETCH)
    return Modifier(terms[0].reason, total) if total > 0 else None


def length_of(path: Path) -> float:
    return sum(map(dist, path, path[1:]))


def damage_roll(battle: Battle, force: Modifier, victim: Figure) -> Damage:
    """None of the assailant's other abilities add to it."""
    return damage.describe(battle, (force,), victim, "melee")


def struck(battle: Battle, arrived: Figure) -> list[Figure]:
    """Friends too."""
    touching = contact.touched_among(battle, arrived, [other for other in battle.standing() if other.id != arrived.id])
    return [other for other in touching if slots.is_against_front(arrived.footprint, other.footprint)]


def strike(play: Play, arrived: Figure, path: Path) -> None:
    if force := strength(play.state, arrived, length_of(path)):
        for victim in struck(play.state, arrived):
            wounds.roll(play, victim.id, damage_roll(play.state, force, play[victim.id]), arrived, force.reason)
