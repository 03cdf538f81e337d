"""Which rule carries out each command."""

from collections.abc import Callable
from typing import Any

from engine.api import Change, Command, Dice, NotYours, Refusal, Step, Viewer
from engine.open.messages.refusals import Refused
from engine.open.model.commands import cards as card_commands
from engine.open.model.commands import ground as ground_commands
from engine.open.model.commands import tokens as token_commands
from engine.open.model.commands import turns as turn_commands
from engine.open.model.state import Board
from engine.open.rules import (
    decks,
    doors,
    fog,
    maps,
    markers,
    marks,
    moving,
    numbers,
    random_tables,
    rolls,
    tokens,
    turns,
)
from engine.open.rules.play import Play

Handler = Callable[[Play, Any], None]

HANDLERS: dict[type[Command], Handler] = {
    token_commands.AddToken: tokens.add,
    token_commands.ImportTokens: tokens.import_tokens,
    token_commands.MoveTokens: moving.move,
    token_commands.EditTokens: tokens.edit,
    token_commands.SetAura: tokens.set_aura,
    token_commands.CopyTokens: tokens.copy,
    token_commands.RemoveTokens: tokens.remove,
    token_commands.HideTokens: tokens.hide,
    token_commands.PutNumber: numbers.put,
    token_commands.AdjustNumber: numbers.adjust,
    token_commands.TypeNumber: numbers.type_in,
    token_commands.NudgeNumber: numbers.nudge,
    token_commands.RemoveNumber: numbers.remove,
    token_commands.PutMarker: markers.put,
    token_commands.RemoveMarker: markers.remove,
    token_commands.SaveRoll: rolls.save,
    token_commands.RemoveRoll: rolls.remove,
    token_commands.RollFor: rolls.roll_for,
    ground_commands.SetMap: maps.set_map,
    ground_commands.SetGrid: maps.set_grid,
    ground_commands.AlignGrid: maps.align_grid,
    ground_commands.UseDoor: doors.use,
    ground_commands.PutMark: marks.put,
    ground_commands.RemoveMark: marks.remove,
    turn_commands.JoinOrder: turns.join,
    turn_commands.AddEntry: turns.add_entry,
    turn_commands.EditEntry: turns.edit_entry,
    turn_commands.LeaveOrder: turns.leave,
    turn_commands.NextTurn: turns.next_turn,
    turn_commands.GoToTurn: turns.go_to,
    turn_commands.EndOrder: turns.end,
    turn_commands.SetInitiativeDice: turns.set_dice,
    card_commands.SaveDeck: decks.save,
    card_commands.WriteDeck: decks.write,
    card_commands.AddStandardDeck: decks.add_standard,
    card_commands.RemoveDeck: decks.remove,
    card_commands.ShuffleDeck: decks.shuffle,
    card_commands.DrawCards: decks.draw,
    card_commands.DealCards: decks.deal,
    card_commands.MoveCard: decks.move_card,
    card_commands.ClearCards: decks.clear,
    card_commands.SaveTable: random_tables.save,
    card_commands.WriteTable: random_tables.write,
    card_commands.RemoveTable: random_tables.remove,
    card_commands.RollTable: random_tables.roll,
}
COMMANDS = tuple(kind for kind in HANDLERS if not issubclass(kind, Change))
CHANGES = tuple(kind for kind in HANDLERS if issubclass(kind, Change))


def carry_out(play: Play, command: Command) -> None:
    if not (play.by_gm or play.viewer.seats):
        raise NotYours(Refused.no_seat)
    if isinstance(command, Change):
        play.require_gm()
    if type(command) not in HANDLERS:
        raise Refusal(Refused.no_such_change)
    HANDLERS[type(command)](play, command)


def played(board: Board, viewer: Viewer, command: Command, dice: Dice, handler: Handler = carry_out) -> Step[Board]:
    play = Play(board, dice, viewer)
    handler(play, command)
    fog.settle(play)
    return play.step()
