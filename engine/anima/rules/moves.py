"""Sends each command to the rule that checks it and the rule that carries it out."""

from collections.abc import Callable
from typing import Any

from engine.anima.model import commands as c
from engine.anima.model.state import Conflict, Play
from engine.anima.rules import achievement, effects, eidolons, maneuver, passions, powers, strike, tokens, turns

_Rules = tuple[Callable[[Conflict, Any], object] | None, Callable[[Play, Any], None]]

_RULES: dict[type[c.Act], _Rules] = {
    c.Maneuver: (maneuver.check, maneuver.declare),
    c.Strike: (strike.check, strike.begin),
    c.Achieve: (achievement.check, achievement.begin),
    c.UsePower: (powers.plan, effects.use_power),
    c.Breathe: (None, turns.breathe),
    c.Disarm: (tokens.check_disarm, tokens.disarm),
    c.Dismiss: (eidolons.check_dismiss, eidolons.dismiss),
    c.EndTurn: (None, lambda play, _: turns.end_turn(play)),
    c.Give: (maneuver.check_gift, maneuver.give),
    c.Pick: (passions.check_pick, passions.pick),
    c.Describe: (strike.check_description, strike.describe),
}


def check_details(conflict: Conflict, command: c.Act) -> None:
    """Everything but whether it is this character's turn."""
    if rule := _RULES[type(command)][0]:
        rule(conflict, command)


def check(conflict: Conflict, command: c.Act) -> None:
    if isinstance(command, c.Move):
        turns.check_move(conflict, command)
    check_details(conflict, command)


def carry_out(play: Play, command: c.Act) -> None:
    if isinstance(command, c.Move):
        turns.open_move(play, command)
    _RULES[type(command)][1](play, command)
