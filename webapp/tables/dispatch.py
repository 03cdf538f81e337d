"""The way from any command to its result."""

from collections.abc import Callable
from typing import Any

from engine.core.data import Change, Command
from engine.core.errors import NotYours
from engine.core.game.events import note
from engine.core.game.steps import Step
from engine.core.game.viewer import GM_ONLY
from webapp.common import addresses
from webapp.tables import (
    bots,
    chat,
    drawings,
    handouts,
    history,
    own_content,
    playing,
    returning,
    scenes,
    seating,
    seeds,
)
from webapp.tables import commands as c
from webapp.tables.request import Request
from webapp.tables.table import Table

_HANDLERS: dict[type[Command], Callable[[Request, Any], Step[Table]]] = {
    c.Say: chat.say,
    c.Join: seating.join,
    c.Claim: returning.claim,
    c.AskToReturn: returning.ask,
    c.WithdrawReturn: returning.withdraw,
    c.AnswerReturn: returning.answer,
    c.RevealSeed: seeds.reveal,
    c.Sit: seating.change_seat,
    c.Stand: seating.change_seat,
    c.Assign: seating.assign,
    c.Dismiss: seating.dismiss,
    c.Lock: lambda request, lock: request.step(note("table_locked", locked=lock.locked), locked=lock.locked),
    c.Relinked: lambda request, done: request.step(note("table_relinked", link=done.link).kept_for(GM_ONLY)),
    c.SetAddress: lambda request, change: request.step(address=addresses.clean(change.address)),
    c.SetAway: playing.set_away,
    c.SetTimer: lambda request, timer: request.step(note("table_timer", seconds=timer.seconds), timer=timer.seconds),
    c.SetBot: bots.set_bot,
    c.SetPace: bots.set_pace,
    c.SetDice: lambda request, change: request.step(note("table_real_dice", on=change.on), physical=change.on),
    c.TimeUp: playing.time_up,
    c.Settle: playing.settle,
    c.SetNumber: playing.set_number,
    c.Retract: history.retract,
    c.Undo: history.undo,
    c.Restore: history.restore,
    c.MarkPoint: history.mark_point,
    c.ForgetPoint: history.forget_point,
    c.NextGame: scenes.next_game,
    c.Bring: own_content.bring,
    c.Recruit: own_content.recruit,
    c.Export: lambda request, _: request.step(note("table_exported"), exported=request.seq + 1),
    c.SetStage: scenes.set_stage,
    c.SetScene: scenes.set_scene,
    c.SaveHandout: handouts.save,
    c.Reveal: handouts.reveal,
    c.ShowNow: handouts.show_now,
    c.DeleteHandout: handouts.delete,
    c.SetPortrait: handouts.set_portrait,
    c.Draw: drawings.draw,
    c.Erase: drawings.erase,
}


def perform(request: Request, command: Command) -> Step[Table]:
    if isinstance(command, Change) and not request.who.viewer.gm:
        raise NotYours("Only the GM can do that.")
    return _HANDLERS.get(type(command), playing.play)(request, command)
