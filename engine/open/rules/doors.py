"""Doors, which a token opens and closes by standing at them."""

from math import dist

from engine.api import FogRefused, LockTried, MapWall, event, require, share_of, with_lock_tried
from engine.open.messages.refusals import Refused
from engine.open.model import events
from engine.open.model.commands.ground import UseDoor
from engine.open.model.ground import Grid
from engine.open.model.tokens import Token
from engine.open.rules import moving, sight
from engine.open.rules.play import Play

# In cells, from a token's edge.
_REACH = 1.0


def is_at(grid: Grid, token: Token, door: MapWall) -> bool:
    middle = ((door.a[0] + door.b[0]) / 2, (door.a[1] + door.b[1]) / 2)
    return min(dist(token.at, place) for place in (door.a, middle, door.b)) <= (token.size / 2 + _REACH) * grid.size


def use(play: Play, command: UseDoor) -> None:
    board, token = play.state, play.own(command.token)
    require(board.fog.on, FogRefused.no_such_door)
    state = sight.map_state(board)
    if not play.by_gm:
        moving.check_may_move(play, [token])
        known = [wall for wall in share_of(state, play.viewer).walls if wall.kind == "door"]
        require(any(wall.name == command.door for wall in known), FogRefused.no_such_door)
    index = state.layout.door(command.door)
    door, audience = board.ground.walls[index], sight.audience(board, token)
    require(is_at(board.grid, token, door), Refused.door_too_far(token.name))
    if door.locked:
        play.set(fog=with_lock_tried(state, sight.PARTY, index) if audience is None or not play.by_gm else board.fog)
        play.log(event(LockTried(token.name)).kept_for(audience))
        return
    others = set(board.open_doors) - {index}
    play.set(open_doors=tuple(sorted(others | {index} if command.open else others)))
    play.log(event(events.DoorUsed(token.name, command.open)).kept_for(audience))
