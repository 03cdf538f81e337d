"""Doors, which a token opens and closes by standing at them."""

from math import dist

from engine.api import FogRefused, LockTried, MapWall, Share, event, require, share_of, with_lock_tried
from engine.open.messages.refusals import Refused
from engine.open.model import events
from engine.open.model.commands.ground import UseDoor
from engine.open.model.ground import Grid
from engine.open.model.tokens import Token
from engine.open.rules import moving, sight, walls
from engine.open.rules.play import Play

# In cells, from a token's edge.
_REACH = 1.0
# In the map's units: a wall this near a door's middle is part of the door.
_FRAME = 0.25


def is_at(grid: Grid, token: Token, door: MapWall, share: Share | None = None) -> bool:
    """With a player's share, no wall that they know may be between them."""
    middle = ((door.a[0] + door.b[0]) / 2, (door.a[1] + door.b[1]) / 2)
    if min(dist(token.at, place) for place in (door.a, middle, door.b)) > (token.size / 2 + _REACH) * grid.size:
        return False
    free = walls.known(share).free_length(token.at, middle) if share else None
    return free is None or free >= dist(token.at, middle) - _FRAME


def use(play: Play, command: UseDoor) -> None:
    board, token = play.state, play.own(command.token)
    require(board.fog.on, FogRefused.no_such_door)
    state = sight.map_state(board)
    if not play.by_gm:
        moving.check_may_move(play, [token])
        # The door as they remember it comes first, since the GM may have changed it out of their sight.
        share = share_of(state, play.viewer)
        known = [wall for wall in share.walls if wall.kind == "door" and wall.name == command.door]
        require(known, FogRefused.no_such_door)
        require(is_at(board.grid, token, known[0], share), Refused.door_too_far(token.name))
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
