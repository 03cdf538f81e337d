"""Whose go it is, and how a unit's turn starts and ends."""

from collections.abc import Iterator
from itertools import cycle

from engine.api import Late, Refusal, require, without_exposed
from engine.tactics.messages.refusals import BadTurn, Refused
from engine.tactics.model.commands import TurnCommand, Wait
from engine.tactics.model.events import TurnLost, Waited
from engine.tactics.model.hooks import Occasion, Permission
from engine.tactics.model.state import Battle, Turn, Unit
from engine.tactics.rules import channeling, conditions, effects, fog_map, sighting
from engine.tactics.rules.play import Play
from engine.tactics.rules.unit_traits import check_allowed, traits_of


def yet_to_act(battle: Battle, clan: str = "") -> list[Unit]:
    return [unit for unit in battle.fighting(clan) if not unit.acted]


def can_act(battle: Battle, unit: Unit) -> bool:
    return unit.standing and not traits_of(battle, unit).forbids(Permission.TAKE_TURN)


def choosable(battle: Battle) -> list[Unit]:
    """The units that could take the present turn."""
    if battle.phase != "turns" or battle.clash:
        return []
    if battle.turn:
        return [battle.unit(battle.turn.unit)]
    return [unit for unit in yet_to_act(battle, battle.order[0]) if can_act(battle, unit)]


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
        raise Late(BadTurn.over)
    if command.stamp not in (None, battle.stamp):
        raise Late(BadTurn.stale)
    require(battle.phase != "deploy", BadTurn.deploying)
    require(battle.phase != "initiative", BadTurn.no_initiative)
    if not unit.standing:
        raise Refusal(Refused.knocked_out(unit.name))
    require(not battle.clash, BadTurn.break_pending)
    if unit.acted:
        raise Refusal(BadTurn.had_turn(unit.name))
    require(unit.sheet.group not in battle.fog.waiting, BadTurn.group_waits(unit.name))
    if unit.clan != battle.order[0]:
        raise Refusal(BadTurn.other_clans(battle.clan(battle.order[0]).name))
    check_allowed(battle, unit, Permission.TAKE_TURN)
    if battle.turn and battle.turn.unit != unit.id:
        raise Refusal(BadTurn.other_units(battle.unit(battle.turn.unit).name))


def open_turn(play: Play, unit_id: str) -> None:
    if play.state.fog.exposed and not play.state.turn:
        play.set(fog=without_exposed(play.state.fog, unit_id))
    battle = play.state
    play.set(turn=battle.turn or Turn(unit_id), stamp=battle.stamp + fog_map.is_public(battle, unit_id))


def wait(play: Play, command: Wait) -> None:
    play.update(command.unit, facing=command.facing)
    if not (play.turn.moved or play.turn.acted):
        play.log_about(command.unit, Waited(play[command.unit].name))
    end_turn(play)


def lose_turn(play: Play, unit: Unit) -> None:
    """For a unit that a condition keeps from acting. The turn still counts."""
    cause = traits_of(play.state, unit).forbids(Permission.TAKE_TURN)
    assert cause is not None
    open_turn(play, unit.id)
    play.log_about(unit.id, TurnLost(unit.name), rule=cause.trait.id)
    end_turn(play)


def end_turn(play: Play) -> None:
    unit_id = play.turn.unit
    sighting.report_turn(play, unit_id)
    effects.happen(play, unit_id, Occasion.TURN_ENDS)
    conditions.count_turn(play, unit_id)
    play.update(unit_id, acted=True)
    channeling.count_turn(play, unit_id)
    play.set(turn=None)
    pass_the_go(play)


def pass_the_go(play: Play) -> None:
    first, *rest = play.state.order
    play.set(order=(*rest, first))
