"""The rolls that each person keeps as buttons in their dice tray. Nothing about them is logged."""

from engine.core.dice.notation.reading import read_dice
from engine.core.errors import Late, require
from engine.core.game.steps import Step
from engine.core.messages import _
from webapp.tables.commands.chat import ForgetRoll, KeepRoll
from webapp.tables.handlers import chat
from webapp.tables.parts.dice import SavedRoll
from webapp.tables.request import Request, step_to
from webapp.tables.table import Table

MAX_SAVED_ROLLS = 30


def keep(request: Request, command: KeepRoll) -> Step[Table]:
    person, dice = request.who.viewer.person, request.table.dice
    name, expression = " ".join(command.name.split()), read_dice(command.dice)
    new = SavedRoll(command.roll or request.next_seq, person, name, expression.text, command.secret)
    # With its name as its label, it must still be short enough.
    read_dice(chat.rolls_in(new.chat_line)[0])
    if command.roll:
        old = _own(request, command.roll)
        rolls = tuple(new if roll is old else roll for roll in dice.saved_rolls)
    else:
        require(
            len(dice.saved_by(person)) < MAX_SAVED_ROLLS,
            _("You can keep {limit} rolls. Remove one first.", limit=MAX_SAVED_ROLLS),
        )
        rolls = (*dice.saved_rolls, new)
    return step_to(request.table.with_dice(saved_rolls=rolls))


def forget(request: Request, command: ForgetRoll) -> Step[Table]:
    table, gone = request.table, _own(request, command.roll)
    return step_to(table.with_dice(saved_rolls=tuple(roll for roll in table.dice.saved_rolls if roll is not gone)))


def _own(request: Request, roll_id: int) -> SavedRoll:
    for roll in request.table.dice.saved_by(request.who.viewer.person):
        if roll.id == roll_id:
            return roll
    raise Late(_("That roll is no longer among yours."))
