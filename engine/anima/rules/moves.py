"""Sends each command to the rule that checks it and the rule that carries it out."""

from collections.abc import Callable
from typing import Any, NamedTuple

from engine.anima.model import commands
from engine.anima.model.state import Conflict, Turn
from engine.anima.rules import (
    achievement,
    combined,
    descriptions,
    eidolons,
    gifts,
    maneuver,
    new_goals,
    passions,
    powers,
    rerolls,
    sharing,
    strike,
    tokens,
    turns,
)
from engine.anima.rules.play import Play
from engine.api import why_not


class _Rule(NamedTuple):
    check: Callable[[Conflict, Any], object] | None
    carry_out: Callable[[Play, Any], None]


_RULES: dict[type[commands.Act], _Rule] = {
    commands.Maneuver: _Rule(maneuver.check, maneuver.declare),
    commands.Strike: _Rule(strike.check, strike.begin),
    commands.Achieve: _Rule(achievement.check, achievement.declare),
    commands.UsePower: _Rule(powers.plan, powers.use_power),
    commands.Breathe: _Rule(None, turns.breathe),
    commands.Disarm: _Rule(tokens.check_disarm, tokens.disarm),
    commands.Dismiss: _Rule(eidolons.check_dismiss, eidolons.dismiss),
    commands.EndTurn: _Rule(None, lambda play, _command: turns.end_turn(play)),
    commands.Give: _Rule(gifts.check, gifts.give),
    commands.Pick: _Rule(passions.check_pick, passions.pick),
    commands.Describe: _Rule(descriptions.check, descriptions.describe),
    commands.JoinAction: _Rule(combined.check_join, combined.join),
    commands.LeaveAction: _Rule(combined.check_leave, lambda play, command: combined.leave(play, command.who)),
    commands.StayOut: _Rule(combined.check_stay_out, combined.stay_out),
    commands.HandDice: _Rule(sharing.check_hand, sharing.hand),
    commands.DescribeReroll: _Rule(rerolls.check_described, rerolls.reroll_described),
    commands.ProposeGoal: _Rule(new_goals.check_proposal, new_goals.propose),
}


def check_details(conflict: Conflict, command: commands.Act) -> None:
    """Everything but whether it is this character's turn."""
    if check_rule := _RULES[type(command)].check:
        check_rule(conflict, command)


def check(conflict: Conflict, command: commands.Act) -> None:
    if isinstance(command, commands.Move):
        turns.check_move(conflict, command)
    check_details(conflict, command)
    if isinstance(command, commands.Maneuver | commands.Achieve) and command.combined:
        combined.check_lead(conflict, command)


def carry_out(play: Play, command: commands.Act) -> None:
    if isinstance(command, commands.Move):
        traits_acted = turns.start_turn(play, command.who)
        if traits_acted and why_not(check, play.state, command):
            # The start of the turn took what the move needed. Its player chooses again, if they still stand.
            play.update(command.who, stamp=play[command.who].stamp + 1)
            play.set(turn=Turn(command.who, committed=True))
            return
        turns.open_move(play, command)
    _RULES[type(command)].carry_out(play, command)
