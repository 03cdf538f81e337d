"""What the board lights up. The script only draws these, and sends the commands with a tile filled in."""

from contextlib import suppress

from engine.api import Command, Refusal, why_not
from engine.tactics.model import commands
from engine.tactics.model.grid import name_of
from engine.tactics.model.state import Battle, Turn, Unit
from engine.tactics.rules import actions, deployment, exploring, movement, targeting, turns
from engine.tactics.rules.post import planned_turns, plans
from engine.tactics.rules.view import View


def overlay(view: View, piece: str, command: Command | None) -> dict[str, object]:
    battle = view.battle
    unit = battle.find(piece)
    if unit is None or not unit.standing:
        return {}
    if command is None:
        return _selected(battle, unit, view.viewer.controls(unit.clan))
    if isinstance(command, commands.Plan):
        return _planning(plans.as_on_its_turn(battle), unit, command)
    if isinstance(command, commands.Act):
        return _aiming(battle, unit, command)
    if isinstance(command, commands.Move):
        return {**_reach(battle, unit), "chosen": command.to}
    if isinstance(command, commands.Place):
        return {"reach": list(map(name_of, battle.clan(unit.clan).zone)), "chosen": command.to}
    return {}


def _selected(battle: Battle, unit: Unit, mine: bool) -> dict[str, object]:
    clan = battle.clan(unit.clan)
    if mine and clan in deployment.undeployed(battle):
        place = commands.Place(unit=unit.id, to=name_of(unit.tile), facing=unit.facing)
        return {"reach": list(map(name_of, clan.zone)), "go": place, "turn": place}
    if mine and battle.phase == "explore":
        move = commands.Move(unit=unit.id, to="")
        return {} if why_not(exploring.check_free, battle, move) else {**_reach(battle, unit), "go": move}
    if not (mine and unit in turns.choosable(battle)):
        return _reach(battle, unit)
    turn = battle.turn or Turn(unit.id)
    lit: dict[str, object] = {"turn": commands.Wait(unit=unit.id, facing=unit.facing, stamp=battle.stamp)}
    lit["turning"] = turn.moved and turn.acted
    if not turn.moved:
        lit |= {**_reach(battle, unit), "go": commands.Move(unit=unit.id, to="", stamp=battle.stamp)}
    if not why_not(actions.check_available, battle, commands.Attack(unit=unit.id, target="")):
        lit["attackable"] = [enemy.id for enemy in targeting.units_in_reach(battle, unit, unit.sheet.weapon)]
    return lit


def _reach(battle: Battle, unit: Unit) -> dict[str, object]:
    ways = movement.routes(battle, unit)
    return {
        "reach": list(map(name_of, movement.destinations(battle, unit))),
        "before": {name_of(tile): name_of(before) for tile, (_, before) in ways.items() if tile != before},
    }


def _planning(battle: Battle, unit: Unit, plan: commands.Plan) -> dict[str, object]:
    """Where it can go and where it is sent, or what it reaches from the tile that it would act from."""
    with suppress(Refusal):
        if plan.do == "move":
            return {**_reach(battle, unit), "chosen": plan.target and name_of(planned_turns.target_tile(battle, plan))}
        if plan.do != "wait":
            moved = planned_turns.from_best_tile(battle, plan)
            return _aiming(moved, moved.unit(unit.id), planned_turns.action_of(moved, plan))
    return {}


def _aiming(battle: Battle, unit: Unit, command: commands.Act) -> dict[str, object]:
    technique = actions.technique_of(unit, command)
    in_range = targeting.tiles_in_reach(battle, unit, technique)
    area = []
    with suppress(Refusal):
        centre = targeting.aimed_tile(battle, command.target)
        area = targeting.area(battle, unit, technique, centre) if centre in in_range else []
    return {"range": list(map(name_of, in_range)), "area": list(map(name_of, area)), "helpful": not technique.harmful}
