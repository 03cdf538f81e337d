"""Brings the fog up to date at the end of each step. Under fog, the players explore while no round is running."""

from collections.abc import Collection

from msgspec.structs import replace

from engine.api import FogChange, StartFight, edit_fog, look
from engine.open.model.commands.turns import NextTurn
from engine.open.model.tokens import GM_SEAT
from engine.open.rules import grid as grids
from engine.open.rules import naming, sight, turns, walls
from engine.open.rules.play import Play


def settle(play: Play) -> None:
    _keep_off_walls(play)
    naming.meet(play)
    _keep_in_step(play)
    if not play.state.fog.on or play.state.private:
        return
    looked = look(sight.map_state(play.state))
    if looked.fog is not play.state.fog:
        play.set(fog=looked.fog)
    for each in looked.events:
        play.log(each)
    if looked.joined:
        _call_in(play, looked.joined)


def change(play: Play, change: FogChange) -> None:
    edit = edit_fog(sight.map_state(play.state), change)
    play.set(fog=edit.fog)
    if edit.walls is not None:
        play.set(ground=replace(play.state.ground, walls=edit.walls), open_doors=edit.open_doors)
    for each in edit.events:
        play.log(each)
    if isinstance(change, StartFight):
        _call_in(play, edit.joined)
        if not play.state.order.round:
            _begin_fight(play)


def _keep_off_walls(play: Play) -> None:
    """A wall may have been drawn through a token, a door closed on it, or the fog turned on."""
    board = play.state
    party = [token for token in board.tokens if token.owner != GM_SEAT] if board.fog.on else []
    if moved := [new for token in party if (new := walls.stepped_off(board, token)) != token]:
        play.put(moved)


def _keep_in_step(play: Play) -> None:
    board, fog = play.state, play.state.fog
    exploring = fog.on and not board.order.round
    groups = [token.group for token in board.tokens if token.group and token.owner == GM_SEAT] if fog.on else []
    new = replace(fog, exploring=exploring, waiting=tuple(dict.fromkeys(groups)))
    if not exploring:
        new = replace(new, paused=False, sighted=(), passed=())
    if new != fog:
        play.set(fog=new)


def _call_in(play: Play, groups: Collection[str]) -> None:
    """Their tokens roll for the turn order, and are a group no longer."""
    joining = [replace(t, group="") for t in play.state.tokens if t.group in groups and t.owner == GM_SEAT]
    play.put(joining)
    turns.call_in(play, joining)


def _begin_fight(play: Play) -> None:
    board = play.state
    turns.call_in(play, [t for t in board.tokens if t.owner != GM_SEAT and grids.is_on(board.ground, t.at)])
    turns.next_turn(play, NextTurn())
