"""While exploring, one clan keeps up with others of its team."""

from itertools import takewhile

from engine.api import Viewer, require
from engine.tactics.messages.refusals import BadMove
from engine.tactics.model.commands import Follow
from engine.tactics.model.grid import UNKNOWN, Tile
from engine.tactics.model.state import Battle, Unit
from engine.tactics.rules import movement, searching
from engine.tactics.rules.play import Play
from engine.tactics.rules.view import view_of

MAX_FOLLOWERS = 12
# In steps from the nearest of those whom it follows.
_CLOSE_ENOUGH = 2


def check(battle: Battle, command: Follow) -> None:
    followers = battle.standing(command.clan)[:MAX_FOLLOWERS]
    require(any(_way(battle, unit, command) for unit in followers), BadMove.nobody_to_follow)


def carry_out(play: Play, command: Follow) -> None:
    for unit in play.state.standing(command.clan)[:MAX_FOLLOWERS]:
        known = view_of(play.state, Viewer((command.clan,))).battle
        if not play.state.fog.sighted and (path := _way(known, unit, command)):
            movement.go(play, unit.id, path)


def _way(battle: Battle, unit: Unit, command: Follow) -> list[Tile]:
    """One free move over known ground, or nothing if it can get no closer."""
    allies = (other for other in battle.standing() if other.clan != unit.clan and not battle.hostile(unit, other))
    goals = {other.tile for other in allies if other.clan in command.leaders}
    way = searching.way_to(battle, unit, goals) if goals and movement.allowance(battle, unit) else []
    if len(way) - 1 <= _CLOSE_ENOUGH:
        return []
    path = list(takewhile(lambda tile: battle.grid.kind(tile) != UNKNOWN, way[: movement.FREE_MOVE + 1]))
    while path and battle.occupant(path[-1]):
        path.pop()
    return path
