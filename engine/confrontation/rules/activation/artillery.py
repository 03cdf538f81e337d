"""Where an artillery shot goes: along a line, or into a zone. These are all our defaults."""

from math import ceil, dist

from engine.api import Modifier
from engine.confrontation.messages.shooting import ShotTerm
from engine.confrontation.model.content import Profile, Weapon
from engine.confrontation.model.figures import Figure
from engine.confrontation.model.geometry import SLACK, Point, heading, onward
from engine.confrontation.model.state import Battle
from engine.confrontation.model.trials import DamageResult
from engine.confrontation.rules.injury import wounds
from engine.confrontation.rules.injury.wound_table import LEVELS
from engine.confrontation.rules.space.ground import indexed_ground
from engine.confrontation.rules.stats import Modifiers

ZONES = {"light": 2.5, "heavy": 5.0}
# At short, medium and long range.
SCATTERS = (2, 4, 6)
SCATTER_WAYS = 6
STRENGTH_LOST = 2
_SPOT = Profile("spot", 0, 0, 0, 0, 0, 0, 0, 0, id="spot", size="small", scenery=True)


def strikes_a_zone(shooter: Figure) -> bool:
    weapon = shooter.profile.weapon
    return bool(weapon and weapon.artillery and weapon.zone)


def pierces(shooter: Figure) -> bool:
    weapon = shooter.profile.weapon
    return bool(weapon and weapon.artillery and not weapon.zone)


def spot(battle: Battle, shooter: Figure, at: Point) -> Figure:
    """A point that is aimed at. Range, sight and cover are those of a small figure that stood there."""
    return Figure("", f"({at[0]:.0f}, {at[1]:.0f})", battle.other(shooter.army).id, "", _SPOT, at, 0)


def scattered(shooter: Figure, target: Figure, length: float, face: int) -> Point:
    """A 1 is straight on, and the other faces follow clockwise."""
    return onward(target.at, heading(shooter.at, target.at) + (face - 1) * 360 / SCATTER_WAYS, length)


def in_zone(battle: Battle, weapon: Weapon, impact: Point, altitude: int) -> list[tuple[Figure, Modifiers]]:
    """Whom it strikes, the nearest first, each with what comes off its STR."""
    halved = (Modifier(ShotTerm.halved, ceil(weapon.strength / 2) - weapon.strength),)
    level = (figure for figure in battle.standing() if figure.altitude == altitude)
    gaps = sorted(((figure.footprint.distance_to(impact), figure) for figure in level), key=lambda each: each[0])
    return [(figure, halved if gap > SLACK else ()) for gap, figure in gaps if gap <= ZONES[weapon.artillery] + SLACK]


def line_end(shooter: Figure, weapon: Weapon, target: Figure) -> Point:
    return onward(shooter.at, heading(shooter.at, target.at), shooter.radius + weapon.ranges[-1])


def in_line(battle: Battle, shooter: Figure, weapon: Weapon, target: Figure) -> list[tuple[Figure, Modifiers]]:
    """Those behind the target that it could run on into, in order, until a wall or the last of its STR stops it."""
    end, ground, apart = line_end(shooter, weapon, target), indexed_ground(battle), dist(shooter.at, target.at)
    behind = (each for each in battle.standing() if each.id != target.id and dist(shooter.at, each.at) > apart)
    crossed = (
        each for each in behind if each.altitude == target.altitude and each.footprint.passes_within(target.at, end, 0)
    )
    found: list[tuple[Figure, Modifiers]] = []
    for struck, figure in enumerate(sorted(crossed, key=shooter.gap), 1):
        solid = set(ground.solid.near(target.at, figure.at)) & set(ground.opaque.near(target.at, figure.at))
        if solid or ground.walls.near(target.at, figure.at) or struck * STRENGTH_LOST >= weapon.strength:
            break
        found.append((figure, (Modifier(ShotTerm.slowed(struck), -struck * STRENGTH_LOST),)))
    return found


def runs_on(battle: Battle, weapon: Weapon, struck: Figure, result: DamageResult) -> bool:
    """`struck` is as it was before the roll."""
    if weapon.artillery == "heavy":
        return LEVELS[result] > 0
    return wounds.is_fatal(battle, struck, result) and not wounds.lives_left(battle, struck)
