"""A hidden unit acts by ambush: between turns, it comes out and takes the next one."""

from collections.abc import Iterator

from msgspec.structs import replace

from engine.api import Late, Refusal, require, start_fight
from engine.tactics.messages.refusals import BadTurn, Refused
from engine.tactics.model.commands import Ambush
from engine.tactics.model.events import Ambushed
from engine.tactics.model.grid import Tile
from engine.tactics.model.hooks import Permission
from engine.tactics.model.state import Battle, Unit
from engine.tactics.rules import fog_map, hiding, initiative, sight, sighting, targeting, turns
from engine.tactics.rules.play import Play
from engine.tactics.rules.unit_traits import check_allowed


def ambusher(battle: Battle, command: Ambush) -> Unit:
    """Whoever may not know of it gets the same refusal as for no unit at all."""
    unit = battle.find_hidden(command.unit)
    if unit is None or battle.clan(unit.clan).benched:
        raise Refusal(Refused.no_such_unit)
    return unit


def check(battle: Battle, unit: Unit) -> None:
    if battle.phase == "explore":
        require(unit.clan in fog_map.enemy_clans(battle), BadTurn.exploring)
    elif battle.phase != "turns" or battle.turn or battle.clash:
        raise Late(BadTurn.ambush_between_turns)
    else:
        require(not unit.acted, BadTurn.had_turn(unit.name))
    check_allowed(battle, unit, Permission.TAKE_TURN)


def enemies_in_view(battle: Battle, unit: Unit) -> Iterator[Unit]:
    """Those whom its side sees, and to whom it has a clear line."""
    return (enemy for enemy in battle.enemies(unit) if has_in_view(battle, unit, enemy.tile))


def has_in_view(battle: Battle, unit: Unit, tile: Tile) -> bool:
    return targeting.side_sees(battle, unit, tile) and not sight.obstacle(battle, unit.tile, tile)


def spring(play: Play, command: Ambush) -> None:
    """Its group stops waiting. A fight that it starts has no Initiative roll in its first round."""
    hidden = play[command.unit]
    hiding.reveal(play, hidden)
    # It may have been renumbered, and is the last to have been added.
    unit_id, group = play.state.units[-1].id, hidden.sheet.group
    if play.state.phase == "explore":
        sighting.adopt(play, start_fight(fog_map.map_state(play.state), [group]))
        initiative.start_round(play)
        play.set(phase="turns", idle_moves=0)
    fog = play.state.fog
    play.set(fog=replace(fog, waiting=tuple(other for other in fog.waiting if other != group)))
    unit_id = sighting.look_around(play).get(unit_id, unit_id)
    play.set(order=tuple(dict.fromkeys((hidden.clan, *play.state.order))))
    turns.open_turn(play, unit_id)
    play.commit_turn()
    play.log_about(unit_id, Ambushed(play[unit_id].name))
