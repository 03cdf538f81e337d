"""Sends each command to the rule that checks it and the rule that carries it out."""

from collections.abc import Callable
from typing import Any

from engine.api import Late
from engine.confrontation.messages.refusals import Refused
from engine.confrontation.model import commands
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import deployment, strategy, uses
from engine.confrontation.rules.activation import assault, cards, disengage, doors, movement, shooting, shots
from engine.confrontation.rules.combat import combat_dice, frays, pursuit
from engine.confrontation.rules.fog import attacks, exploring
from engine.confrontation.rules.magic import gems, miracles, spells
from engine.confrontation.rules.play import Play
from engine.confrontation.rules.preparation import infiltration, minelaying

_RULES: dict[type[commands.Stamped], tuple[Callable[[Battle, Any], None], Callable[[Play, Any], None]]] = {
    commands.Place: (deployment.check_place, deployment.place),
    commands.Deploy: (deployment.check_deploy, deployment.deploy),
    commands.PassDeployment: (deployment.check_pass, deployment.pass_turn),
    commands.LayMine: (minelaying.check, minelaying.lay),
    commands.Infiltrate: (infiltration.check, infiltration.infiltrate),
    commands.EndInfiltration: (infiltration.check_end, infiltration.end),
    commands.OrderCards: (strategy.check_order, strategy.order_cards),
    commands.EndTurn: (cards.check_end_turn, cards.end_turn),
    commands.Move: (movement.check_move, movement.move),
    commands.Face: (movement.check_face, movement.face),
    commands.UseDoor: (doors.check, doors.use),
    commands.MeetExplorers: (exploring.check_meet, exploring.meet),
    commands.StopExploring: (exploring.check_stop, exploring.stop),
    commands.Assault: (assault.check, assault.assault),
    commands.Disengage: (disengage.check, disengage.disengage),
    commands.Fire: (shooting.check, shots.fire),
    commands.Cast: (spells.check, spells.cast),
    commands.Call: (miracles.check, miracles.call),
    commands.Use: (uses.check, uses.use),
    commands.Split: (frays.check_split, frays.split),
    commands.PlaceDice: (combat_dice.check_place, combat_dice.place),
    commands.HandOver: (combat_dice.check_hand_over, combat_dice.hand_over),
    commands.StayPut: (pursuit.check_stay, pursuit.finish),
    commands.TakeGems: (gems.check_take, gems.take),
}


def check(battle: Battle, command: commands.Stamped) -> None:
    if battle.stage == "over":
        raise Late(Refused.battle_over)
    if command.stamp not in (None, battle.stamp):
        raise Late(Refused.moved_on)
    exploring.check_open(battle, command)
    _RULES[type(command)][0](battle, command)


def carry_out(play: Play, command: commands.Stamped) -> None:
    if play.state.fog.on and isinstance(command, attacks.Attack) and not attacks.begin(play, command):
        return
    _RULES[type(command)][1](play, command)
