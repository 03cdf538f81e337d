"""Sends each of a unit's commands to the rule that checks it and the rule that carries it out."""

from engine.tactics.model import commands
from engine.tactics.model.state import Battle
from engine.tactics.rules import actions, deployment, doors, exploring, movement, turns
from engine.tactics.rules.play import Play


def check(battle: Battle, command: commands.UnitCommand) -> None:
    if isinstance(command, commands.TurnCommand) and battle.phase == "explore":
        exploring.check_free(battle, command)
    elif isinstance(command, commands.TurnCommand):
        turns.check_turn(battle, command)
    match command:
        case commands.Act():
            actions.check(battle, command)
        case commands.Move():
            movement.check_move(battle, command)
        case commands.TakeBack():
            movement.check_take_back(battle, command)
        case commands.UseDoor():
            doors.check(battle, command)
        case commands.Place():
            deployment.check_place(battle, command)
        case commands.Ready():
            deployment.check_ready(battle, command)


def carry_out(play: Play, known: Battle, command: commands.UnitCommand) -> None:
    """`known` is the battle as whoever gave the command sees it."""
    before = play.state
    if isinstance(command, commands.TurnCommand) and before.phase != "explore":
        turns.open_turn(play, command.unit)
    match command:
        case commands.Act():
            actions.act(play, command)
        case commands.Move():
            movement.move(play, known, command)
        case commands.TakeBack():
            movement.take_back(play, command)
        case commands.UseDoor():
            doors.use(play, known, command)
        case commands.Wait():
            turns.wait(play, command)
        case commands.Place():
            deployment.place(play, command)
        case commands.Ready():
            deployment.ready(play, command)
    if before.phase == "explore" and isinstance(command, commands.Move | commands.UseDoor):
        exploring.count_move(play, before)
