"""Commands that go to the game: a player's moves, and a GM's changes."""

import msgspec

from engine.core.data import Change, Command
from engine.core.errors import Late, Refusal, require
from engine.core.game.gm_screen import ScreenNumber
from engine.core.game.orders import Order
from engine.core.game.refusals import Refused
from engine.core.game.steps import Step
from engine.core.game.viewer import GM
from engine.core.messages import _
from engine.core.reading import read
from webapp.common.names import in_english
from webapp.tables.commands.fight import SetNumber
from webapp.tables.handlers import actions, defaults, portraits
from webapp.tables.request import Request, step_to
from webapp.tables.seats import without
from webapp.tables.table import Table

NOT_IN_PLAY = _("No game is being played just now.")


def play(request: Request, command: Command) -> Step[Table]:
    table, game, viewer = request.table, request.game, request.who.viewer
    require(viewer.gm or table.in_play, NOT_IN_PLAY)
    require(table.fight.exists or isinstance(command, Change | Order), NOT_IN_PLAY)
    if table.guest and not isinstance(command, (*game.rules.commands, *game.gm.changes)):
        raise Late(_("The scene has changed, and that cannot be done in this one."))
    for picture in command.pictures():
        portraits.check_picture(request, picture)
    state = game.rules.with_players(table.game, {seat: in_english(name) for seat, name in table.people.players.items()})
    if isinstance(command, Change):
        played = game.gm.override(state, command, request.dice)
    else:
        played = game.rules.play(state, viewer, command, request.dice)
    # Whoever plays is plainly back.
    table = table.with_game(played.state).with_people(away=without(table.people.away, *viewer.seats))
    step = defaults.answer_for_the_absent(request, Step(table, played.events))
    return actions.recorded(request, step, command)


def set_number(request: Request, change: SetNumber) -> Step[Table]:
    """Works from the number as it is now, so that nothing which has happened since the screen was drawn is undone."""
    number = _number_to_set(request, change)
    require(number.low <= change.to <= number.high, Refused.out_of_range(number.label, number.low, number.high))
    if change.to == number.value:
        return step_to(request.table)
    by = change.to - number.value
    raw = msgspec.to_builtins(number.change) | {"by": int(by) if by == int(by) else by}
    try:
        edit = read(raw, type(number.change), number.label)
    except Refusal:
        raise Refusal(_("{number} must be a whole number.", number=number.label)) from None
    return play(request, edit)


def _number_to_set(request: Request, change: SetNumber) -> ScreenNumber:
    screen = request.game.gm.screen(request.game.rules.view(request.table.game, GM))
    for number in screen.numbers(change.holder):
        if number.id == change.number or (change.label and in_english(number.label) == change.label):
            return number
    raise Late(_("That number is no longer in the game."))
