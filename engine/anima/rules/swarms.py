"""The swarms that an adversary spawns."""

from msgspec.structs import replace

from engine.anima.data.tables import SPAWNED_TEMPLATE
from engine.anima.messages.refusals import Refused
from engine.anima.model import events
from engine.anima.model.state import Conflict, Fighter
from engine.anima.rules import arrivals, designs, moments, setup
from engine.anima.rules.play import Play
from engine.api import require, why_not


def _spawned_by(conflict: Conflict, user: Fighter) -> list[Fighter]:
    return [fighter for fighter in conflict.on_field(user.side) if fighter.spawner == user.id]


def check_spawn(conflict: Conflict, user: Fighter, most: int) -> None:
    require(user.side == "foes" and not user.spawner, Refused.cannot_spawn(user.name))
    swarms = _spawned_by(conflict, user)
    too_many = Refused.too_many_swarms(user.name, most)
    require(sum(swarm.standing for swarm in swarms) < most, too_many)
    if all(swarm.standing for swarm in swarms):
        setup.check_room_for(conflict.fighters, designs.adversary(conflict.house_rules, SPAWNED_TEMPLATE))


def spawn(play: Play, who: str, most: int) -> None:
    conflict, user = play.state, play[who]
    if why_not(check_spawn, conflict, user, most):
        return
    sheet = designs.adversary(conflict.house_rules, SPAWNED_TEMPLATE)
    # It takes a defeated swarm's place, or a long conflict would fill the board with them.
    fallen = next((swarm for swarm in _spawned_by(conflict, user) if swarm.defeated), None)
    if fallen:
        [fresh] = setup.new_fighters(replace(sheet, id=fallen.id, name=fallen.name), "foes", conflict.table_rules)
        fresh = replace(fresh, stamp=fallen.stamp + 1)
        play.set(fighters=tuple(fresh if each.id == fallen.id else each for each in conflict.fighters))
    swarm = fallen.id if fallen else arrivals.place(play, sheet, "foes")
    play.update(swarm, spawner=who, seat=user.seat, turn="done")
    play.log(events.Spawned(user.name, play[swarm].name))
    moments.on_entering(play, swarm)
