"""Chooses a command's handler by the command's type, and runs the steps that every command passes on its way."""

from dataclasses import replace
from functools import partial

from engine.core.data import Command
from engine.core.dice.sources import Roll
from engine.core.game.party import PartyCommand
from engine.core.game.steps import Step
from webapp.tables import adjustments
from webapp.tables.commands.chat import ForgetRoll, KeepRoll, Say
from webapp.tables.commands.dice import (
    AdjustRoll,
    CancelRoll,
    Faces,
    RevealSeed,
    RollAgain,
    SetPhysicalDice,
    WithdrawAdjustment,
)
from webapp.tables.commands.fight import Bring, Recruit, SetNumber, SetPace, SetTimer, Settle, TimeUp, WaiveLimits
from webapp.tables.commands.history import Export, ForgetPoint, MarkPoint, Restore, Retract, StrikeFromChronicle, Undo
from webapp.tables.commands.journal import (
    CropPortrait,
    DeletePage,
    Draw,
    Erase,
    LetEdit,
    MoveFolder,
    MovePage,
    RestorePage,
    SavePage,
    SetPortrait,
    SharePage,
    ShowNow,
)
from webapp.tables.commands.people import (
    AnswerReturn,
    AskToReturn,
    Assign,
    Claim,
    Join,
    Lock,
    RecordWithdrawal,
    RemoveMember,
    RenameTable,
    SetAddress,
    SetAway,
    SetBot,
    SetName,
    Sit,
    Stand,
    WithdrawReturn,
)
from webapp.tables.commands.post import MissDeadline, Remind, SetByPost
from webapp.tables.commands.proposals import Consent, Propose
from webapp.tables.commands.scenes import (
    ArrangeSceneFolder,
    CopyScene,
    DeleteScene,
    MoveScene,
    NextGame,
    SaveScene,
    ShowScene,
)
from webapp.tables.handlers import (
    adjusting,
    bots,
    chat,
    chronicle,
    consent,
    deadlines,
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
    post,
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
    typing = physical_dice.with_typed_dice(request, command, earlier_rolls)
    try:
        step = _with_adjustments(*consent.authorised(typing, command))
    except physical_dice.RollNeeded as needed:
        return physical_dice.wait_for(typing, command, needed)
    step = open_scenes.brought_up_to_date(typing, physical_dice.keep_game_waiting(typing, command, step, run))
    return post.with_game_told(request, step)


def handle(request: Request, command: Command) -> Step[Table]:
    """Whatever is not the table's own command is its game's."""
    if request.table.has_guest_up:
        if isinstance(command, NextGame) or (isinstance(command, PartyCommand) and command.starts_fight):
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
    Join: seating.join,
    SetName: seating.set_name,
    Sit: seating.sit,
    Stand: seating.stand,
    Assign: seating.assign,
    RemoveMember: seating.remove_member,
    AskToReturn: returning.ask,
    WithdrawReturn: returning.withdraw,
    AnswerReturn: returning.answer,
    Claim: returning.claim,
    Lock: links.lock,
    RenameTable: links.rename,
    SetAddress: links.set_address,
    RecordWithdrawal: links.record_withdrawal,
    SetBot: bots.set_bot,
    SetPace: bots.set_pace,
    # Chat
    Say: chat.say,
    KeepRoll: saved_rolls.keep,
    ForgetRoll: saved_rolls.forget,
    # The journal
    SavePage: writing_pages.save,
    MovePage: writing_pages.move,
    MoveFolder: writing_pages.move_folder,
    DeletePage: writing_pages.delete,
    RestorePage: writing_pages.restore,
    SharePage: sharing_pages.share,
    LetEdit: sharing_pages.let_edit,
    ShowNow: sharing_pages.show_now,
    SetPortrait: portraits.set_portrait,
    CropPortrait: portraits.crop,
    Draw: drawings.draw,
    Erase: drawings.erase,
    # Scenes
    SaveScene: scenes.save,
    CopyScene: scenes.copy,
    MoveScene: scenes.move,
    ArrangeSceneFolder: scenes.arrange_folder,
    DeleteScene: scenes.delete,
    ShowScene: showing.show,
    NextGame: next_game.next_game,
    # The fight
    SetNumber: playing.set_number,
    Bring: own_content.bring,
    WaiveLimits: own_content.waive_limits,
    Recruit: own_content.recruit,
    SetAway: defaults.set_away,
    SetTimer: defaults.set_timer,
    TimeUp: defaults.time_up,
    Settle: defaults.settle,
    # Play by post
    SetByPost: post.set_by_post,
    Remind: deadlines.remind,
    MissDeadline: partial(deadlines.miss, run=run),
    # History
    StrikeFromChronicle: chronicle.strike,
    Retract: undo.retract,
    Undo: undo.undo,
    Restore: undo.restore,
    MarkPoint: undo.mark_point,
    ForgetPoint: undo.forget_point,
    # Dice
    RevealSeed: fairness.reveal_seed,
    Export: fairness.export,
    SetPhysicalDice: physical_dice.switch,
    AdjustRoll: adjusting.adjust,
    WithdrawAdjustment: adjusting.withdraw,
    # These hold another command, or find one in the log, and so are given the means to play it.
    RollAgain: partial(rolling_again.roll_again, handle=handle),
    CancelRoll: partial(rolling_again.cancel, handle=handle),
    Faces: partial(physical_dice.take_faces, run=run),
    Propose: partial(consent.propose, handle=handle),
    Consent: partial(consent.answer, handle=handle),
}
