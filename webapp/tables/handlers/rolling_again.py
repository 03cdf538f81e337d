"""Rolling again and cancelling. Both go back to before the command that made the roll, as an undo does."""

from dataclasses import replace as with_fields

from msgspec.structs import replace

from engine.core.errors import require
from engine.core.game.events import Event, event
from engine.core.game.steps import Step
from engine.core.game.viewer import GM_ONLY
from engine.core.messages import _
from webapp.tables import adjustments, past_rolls
from webapp.tables.commands.dice import CancelRoll, PastRollChange, RollAgain
from webapp.tables.events import RollCancelled, RolledAgain, Undone, tells_of_the_game
from webapp.tables.handlers import physical_dice, portraits, undo
from webapp.tables.handlers.playing import NOT_IN_PLAY
from webapp.tables.parts.dice import MadeRoll, PlayedStep
from webapp.tables.parts.history import Action
from webapp.tables.request import Handler, Request, step_to
from webapp.tables.table import Table


def roll_again(request: Request, change: RollAgain, handle: Handler) -> Step[Table]:
    """Plays the command again. Its earlier rolls stay as they fell, and this one and all that follow are new."""
    physical_dice.check_none_awaited(request.table)
    played, place = _find(request, change, handle)
    logged = _described(request, played.rolls[place], RolledAgain)
    before = request.table_at(played.after)
    back = _going_back(request, played, before, logged)

    dice = past_rolls.RepeatingDice(request.dice, before, request.game, kept=played.rolls[:place])
    dice.waiting = back.state.dice.waiting_adjustments
    again = past_rolls.play_again(request, played, before, dice, handle)

    table = back.state.with_game(request.game.rules.rewound(again.state.game, request.table.game))
    pictures = portraits.after_step(with_fields(request, table=back.state), Step(table, again.events))
    table = table.with_journal(portraits=pictures).with_dice(repeated=replace(played, rolls=tuple(dice.made)))
    table = adjustments.with_used(table, dice.used, request.next_seq)
    return step_to(table, logged, *back.events, *filter(tells_of_the_game, again.events))


def cancel(request: Request, change: CancelRoll, handle: Handler) -> Step[Table]:
    """The command is taken back with its roll, since the rules cannot go on from a roll that has no result."""
    played, place = _find(request, change, handle)
    logged = _described(request, played.rolls[place], RollCancelled)
    back = _going_back(request, played, request.table_at(played.after), logged, closed=True)
    return step_to(back.state, logged, *back.events)


def _find(request: Request, change: PastRollChange, handle: Handler) -> tuple[PlayedStep, int]:
    require(request.table.in_play, NOT_IN_PLAY)
    played = past_rolls.played_at(request, change.seq, handle, secret=change.secret)
    places = past_rolls.numbered(played, secret=change.secret)
    require(change.roll < len(places), _("That step has no such roll."))
    return played, places[change.roll]


def _described(request: Request, roll: MadeRoll, kind: type[RolledAgain | RollCancelled]) -> Event:
    in_full = event(kind(past_rolls.roller_name(request, roll), roll.of.purpose, roll.faces))
    return in_full.kept_for(GM_ONLY, event(kind())) if roll.secret else in_full


def _going_back(
    request: Request, played: PlayedStep, before: Table, logged: Event, *, closed: bool = False
) -> Step[Table]:
    """This is an action itself, so that it can be undone in turn."""
    action = Action(request.seq, "", retractable=False, event=logged, closed=closed)
    return undo.go_back(request, played.after, before, action, event(Undone(played.after, "roll")))
