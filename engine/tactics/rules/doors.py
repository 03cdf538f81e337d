"""On its turn, a unit at a door opens or closes it for free."""

from engine.api import require
from engine.tactics.messages.refusals import BadMove
from engine.tactics.model.commands import UseDoor
from engine.tactics.model.events import DoorUsed
from engine.tactics.model.state import Battle
from engine.tactics.rules.play import Play


def check(battle: Battle, command: UseDoor) -> None:
    unit = battle.unit(command.unit)
    require(command.door in battle.grid.doors_beside(unit.tile), BadMove.not_at_door(unit.name))


def use(play: Play, command: UseDoor) -> None:
    opens = command.door not in play.state.open_doors
    swing(play, {command.door}, opens)
    play.log(DoorUsed(play[command.unit].name, opens))


def swing(play: Play, doors: set[int], opens: bool) -> None:
    were_open = set(play.state.open_doors)
    play.set(open_doors=tuple(sorted(were_open | doors if opens else were_open - doors)))
    play.commit_turn()
