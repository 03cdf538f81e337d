"""Sends each command to the rule that checks it and the rule that carries it out."""

from collections.abc import Callable
from typing import Any

from engine.confrontation.model import commands as c
from engine.confrontation.model.state import Battle
from engine.confrontation.rules import (
    assault,
    cards,
    combat,
    deployment,
    disengage,
    frays,
    gems,
    miracles,
    movement,
    pursuit,
    shooting,
    spells,
    strategy,
)
from engine.confrontation.rules.play import Play
from engine.core.errors import Late

_RULES: dict[type[c.Stamped], tuple[Callable[[Battle, Any], None], Callable[[Play, Any], None]]] = {
    c.Place: (deployment.check_place, deployment.place),
    c.Deploy: (deployment.check_deploy, deployment.deploy),
    c.OrderCards: (strategy.check_order, strategy.order_cards),
    c.EndTurn: (cards.check_end_turn, cards.end_turn),
    c.Move: (movement.check_move, movement.move),
    c.Face: (movement.check_face, movement.face),
    c.UseDoor: (movement.check_door, movement.use_door),
    c.Assault: (assault.check, assault.assault),
    c.Disengage: (disengage.check, disengage.disengage),
    c.Fire: (shooting.check, shooting.fire),
    c.Cast: (spells.check, spells.cast),
    c.Call: (miracles.check, miracles.call),
    c.Split: (frays.check_split, frays.split),
    c.PlaceDice: (combat.check_place, combat.place),
    c.HandOver: (combat.check_hand_over, combat.hand_over),
    c.StayPut: (pursuit.check_stay, pursuit.finish),
    c.TakeGems: (gems.check_take, gems.take),
}


def check(battle: Battle, command: c.Stamped) -> None:
    if battle.stage == "over":
        raise Late("The battle is over.")
    if command.stamp not in (None, battle.stamp):
        raise Late("Too late: the game has moved on since that was offered.")
    _RULES[type(command)][0](battle, command)


def carry_out(play: Play, command: c.Stamped) -> None:
    _RULES[type(command)][1](play, command)
