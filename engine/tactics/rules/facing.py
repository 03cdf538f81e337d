"""Which way units face, and which side of one an attack comes from."""

from engine.tactics.model.grid import STEPS, Facing, Side, Tile, distance
from engine.tactics.model.state import Battle, Unit


def toward(origin: Tile, target: Tile, current: Facing) -> Facing:
    """Along the axis with the larger offset. On an exact diagonal, a unit turns no more than it must."""
    dx, dy = target[0] - origin[0], target[1] - origin[1]

    def fit(facing: Facing) -> tuple[int, bool]:
        forward_x, forward_y = STEPS[facing]
        return forward_x * dx + forward_y * dy, facing == current

    return max(STEPS, key=fit)


def nearest_enemy(battle: Battle, unit: Unit) -> Unit | None:
    return min(battle.enemies(unit), key=lambda enemy: distance(enemy.tile, unit.tile), default=None)


def toward_nearest_enemy(battle: Battle, unit: Unit) -> Facing:
    enemy = nearest_enemy(battle, unit)
    return toward(unit.tile, enemy.tile, unit.facing) if enemy else unit.facing


def side_struck(origin: Tile, target: Unit) -> Side:
    """The larger offset decides. An exact diagonal is the front ahead of the unit, and the side behind it."""
    forward_x, forward_y = STEPS[target.facing]
    dx, dy = origin[0] - target.tile[0], origin[1] - target.tile[1]
    ahead = dx * forward_x + dy * forward_y
    across = abs(dx * forward_y - dy * forward_x)
    if ahead >= across:
        return "front"
    return "behind" if -ahead > across else "side"
