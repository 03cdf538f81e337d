"""Chooses a command's handler by the command's type, and runs the steps that every command passes on its way."""

from dataclasses import replace
from functools import partial

from engine.core.data import Command
from engine.core.dice.sources import Roll
from engine.core.game.party import PartyCommand
from engine.core.game.steps import Step
from webapp.tables import adjustments
from webapp.tables import commands as c
from webapp.tables.handlers import (
    adjusting,
    bots,
    chat,
    chronicle,
    consent,
    defaults,
    drawings,
    fairness,
    links,
    next_game,
    open_scenes,
    own_content,
    party,
    physical_dice,
    playing,
    portraits,
    returning,
    rolling_again,
    saved_rolls,
    scenes,
    seating,
    sharing_pages,
    showing,
    undo,
    writing_pages,
)
from webapp.tables.request import Handler, Request
from webapp.tables.table import Table


def run(request: Request, command: Command, earlier_rolls: tuple[Roll, ...] = ()) -> Step[Table]:
    """`earlier_rolls` are for a command that waited for physical dice, and is now run again with them."""
    command = physical_dice.settled(request, command)
    request = physical_dice.with_typed_dice(request, command, earlier_rolls)
    try:
        step = _with_adjustments(*consent.authorised(request, command))
    except physical_dice.RollNeeded as needed:
        return physical_dice.wait_for(request, command, needed)
    return open_scenes.brought_up_to_date(request, physical_dice.keep_game_waiting(request, command, step, run))


def handle(request: Request, command: Command) -> Step[Table]:
    """Whatever is not the table's own command is its game's."""
    if request.table.has_guest_up:
        if isinstance(command, c.NextGame) or (isinstance(command, PartyCommand) and command.starts_fight):
            return showing.after_leaving(request, command, handle)
        if open_scenes.is_for_own_game(request, command):
            return open_scenes.in_own_game(request, command, handle)
    if isinstance(command, PartyCommand):
        return party.play(request, command)
    return _HANDLERS.get(type(command), playing.play)(request, command)


def _with_adjustments(request: Request, command: Command) -> Step[Table]:
    """`handle`, where each roll uses up the adjustments by hand that wait for it."""
    if not request.table.dice.waiting_adjustments:
        return handle(request, command)
    dice = adjustments.AdjustedDice(request.dice, request.table, request.game)
    step = handle(replace(request, dice=dice), command)
    if step.state.dice.pending:
        # It will be run again from the start.
        return step
    return Step(adjustments.with_used(step.state, dice.used, request.next_seq), step.events)


_HANDLERS: dict[type[Command], Handler] = {
    # People
    c.Join: seating.join,
    c.SetName: seating.set_name,
    c.Sit: seating.sit,
    c.Stand: seating.stand,
    c.Assign: seating.assign,
    c.RemoveMember: seating.remove_member,
    c.AskToReturn: returning.ask,
    c.WithdrawReturn: returning.withdraw,
    c.AnswerReturn: returning.answer,
    c.Claim: returning.claim,
    c.Lock: links.lock,
    c.RenameTable: links.rename,
    c.SetAddress: links.set_address,
    c.RecordWithdrawal: links.record_withdrawal,
    c.SetBot: bots.set_bot,
    c.SetPace: bots.set_pace,
    # Chat
    c.Say: chat.say,
    c.KeepRoll: saved_rolls.keep,
    c.ForgetRoll: saved_rolls.forget,
    # The journal
    c.SavePage: writing_pages.save,
    c.MovePage: writing_pages.move,
    c.MoveFolder: writing_pages.move_folder,
    c.DeletePage: writing_pages.delete,
    c.RestorePage: writing_pages.restore,
    c.SharePage: sharing_pages.share,
    c.LetEdit: sharing_pages.let_edit,
    c.ShowNow: sharing_pages.show_now,
    c.SetPortrait: portraits.set_portrait,
    c.CropPortrait: portraits.crop,
    c.Draw: drawings.draw,
    c.Erase: drawings.erase,
    # Scenes
    c.SaveScene: scenes.save,
    c.CopyScene: scenes.copy,
    c.MoveScene: scenes.move,
    c.ArrangeSceneFolder: scenes.arrange_folder,
    c.DeleteScene: scenes.delete,
    c.ShowScene: showing.show,
    c.NextGame: next_game.next_game,
    # The fight
    c.SetNumber: playing.set_number,
    c.Bring: own_content.bring,
    c.WaiveLimits: own_content.waive_limits,
    c.Recruit: own_content.recruit,
    c.SetAway: defaults.set_away,
    c.SetTimer: defaults.set_timer,
    c.TimeUp: defaults.time_up,
    c.Settle: defaults.settle,
    # History
    c.StrikeFromChronicle: chronicle.strike,
    c.Retract: undo.retract,
    c.Undo: undo.undo,
    c.Restore: undo.restore,
    c.MarkPoint: undo.mark_point,
    c.ForgetPoint: undo.forget_point,
    # Dice
    c.RevealSeed: fairness.reveal_seed,
    c.Export: fairness.export,
    c.SetPhysicalDice: physical_dice.switch,
    c.AdjustRoll: adjusting.adjust,
    c.WithdrawAdjustment: adjusting.withdraw,
    # These hold another command, or find one in the log, and so are given the means to play it.
    c.RollAgain: partial(rolling_again.roll_again, handle=handle),
    c.CancelRoll: partial(rolling_again.cancel, handle=handle),
    c.Faces: partial(physical_dice.take_faces, run=run),
    c.Propose: partial(consent.propose, handle=handle),
    c.Consent: partial(consent.answer, handle=handle),
}
