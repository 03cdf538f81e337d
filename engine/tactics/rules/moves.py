"""Sends each of a unit's commands to the rule that checks it and the rule that carries it out."""

from collections.abc import Callable
from typing import Any

from engine.tactics.model import commands as c
from engine.tactics.model.state import Battle, Play
from engine.tactics.rules import actions, deployment, movement, turns

_Rules = tuple[Callable[[Battle, Any], None] | None, Callable[[Play, Any], None]]

_RULES: dict[type[c.UnitCommand], _Rules] = {
    c.Place: (deployment.check_place, deployment.place),
    c.Ready: (deployment.check_ready, deployment.ready),
    c.Move: (movement.check_move, movement.move),
    c.Rush: (movement.check_move, movement.move),
    c.TakeBack: (movement.check_take_back, movement.take_back),
    c.UseDoor: (movement.check_door, movement.use_door),
    c.Wait: (None, turns.wait),
    c.Attack: (actions.check, actions.act),
    c.UseAbility: (actions.check, actions.act),
    c.UseItem: (actions.check, actions.act),
}


def check(battle: Battle, command: c.UnitCommand) -> None:
    if isinstance(command, c.TurnCommand):
        turns.check_turn(battle, command)
    if rule := _RULES[type(command)][0]:
        rule(battle, command)


def carry_out(play: Play, command: c.UnitCommand) -> None:
    if isinstance(command, c.TurnCommand):
        turns.open_turn(play, command.unit)
    _RULES[type(command)][1](play, command)
