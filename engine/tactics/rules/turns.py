"""Whose go it is, and how a unit's turn starts and ends."""

from collections.abc import Iterator
from itertools import cycle

from engine.core.errors import Late, require
from engine.tactics.model.commands import TurnCommand, Wait
from engine.tactics.model.grid import Facing, distance, facing_toward
from engine.tactics.model.state import Battle, Play, Turn, Unit
from engine.tactics.rules import channeling, conditions


def yet_to_act(battle: Battle, clan: str = "") -> list[Unit]:
    return [unit for unit in battle.standing(clan) if not unit.acted]


def choosable(battle: Battle) -> list[Unit]:
    """The units that could take the present turn."""
    if battle.phase != "turns" or battle.clash:
        return []
    if battle.turn:
        return [battle.unit(battle.turn.unit)]
    return [unit for unit in yet_to_act(battle, battle.order[0]) if not unit.has("sleep")]


def coming(battle: Battle) -> Iterator[str]:
    """The clan of each turn left in this round, the present one first, unless someone falls or rises."""
    left = {clan: len(yet_to_act(battle, clan)) for clan in battle.order}
    for clan in cycle(battle.order):
        if not any(left.values()):
            return
        if left[clan]:
            left[clan] -= 1
            yield clan


def check_turn(battle: Battle, command: TurnCommand) -> None:
    unit = battle.unit(command.unit)
    if battle.phase == "over":
        raise Late("The battle is over.")
    if command.stamp not in (None, battle.stamp):
        raise Late("Too late: the battle has moved on since that was chosen.")
    require(battle.phase != "deploy", "The clans are still deploying.")
    require(battle.phase != "initiative", "Initiative has not been rolled yet.")
    require(unit.standing, f"{unit.name} is knocked out.")
    require(not battle.clash, "A Break must be settled first.")
    require(not unit.acted, f"{unit.name} has had its turn this round.")
    require(unit.clan == battle.order[0], f"It is the turn of {battle.clan(battle.order[0]).name}.")
    require(not unit.has("sleep"), f"{unit.name} is asleep.")
    if battle.turn and battle.turn.unit != unit.id:
        require(False, f"{battle.unit(battle.turn.unit).name} is in the middle of its turn.")


def open_turn(play: Play, unit_id: str) -> None:
    play.set(turn=play.state.turn or Turn(unit_id), stamp=play.state.stamp + 1)


def watchful_facing(battle: Battle, unit: Unit) -> Facing:
    nearest = min(battle.enemies(unit), key=lambda enemy: distance(enemy.tile, unit.tile), default=unit)
    return facing_toward(unit.tile, nearest.tile, unit.facing)


def wait(play: Play, command: Wait) -> None:
    play.update(command.unit, facing=command.facing)
    if not (play.turn.moved or play.turn.acted):
        play.tell("waited", "wait", command.unit)
    end_turn(play)


def sleep_through(play: Play, unit: Unit) -> None:
    open_turn(play, unit.id)
    play.tell("slept", "sleep", unit.id)
    end_turn(play)


def end_turn(play: Play) -> None:
    unit_id = play.turn.unit
    conditions.end_of_turn(play, unit_id)
    play.update(unit_id, acted=True)
    channeling.count_turn(play, unit_id)
    play.set(turn=None)
    pass_the_go(play)


def pass_the_go(play: Play) -> None:
    first, *rest = play.state.order
    play.set(order=(*rest, first))
