"""People's own content, coming to a table. It is checked here, however it was sent."""

from engine.core.content.drafts import checked
from engine.core.errors import Late, NotYours, require
from engine.core.game.changes import AddOwn, Substitute
from engine.core.game.events import event
from engine.core.game.steps import Step
from engine.core.game.viewer import GM_ONLY
from engine.core.messages import _
from webapp.tables.commands import Bring, Recruit
from webapp.tables.events import SideBrought
from webapp.tables.handlers import actions, playing
from webapp.tables.request import Request, step_to
from webapp.tables.seats import player_seat, sides_are_secret
from webapp.tables.table import Table


def bring(request: Request, command: Bring) -> Step[Table]:
    """A player's own character or army takes the place of their seat's."""
    table, game, who, schema = request.table, request.game, request.who, request.game.content
    if not who.viewer.controls(command.seat):
        raise NotYours(_("That is not your seat."))
    if not request.status.preparing:
        raise Late(_("The game has begun, so only the GM can change it now."))
    # Trying a side against a map and opponents that are still secret would tell of them.
    require(who.viewer.gm or not sides_are_secret(table, game), _("The GM is still preparing the next game."))
    seat = player_seat(table, game, command.seat)
    content = checked(schema.forms, schema.side, command.content)
    played = game.gm.override(table.game, Substitute(seat.id, content), request.dice)
    logged = event(SideBrought(who.name, content.name, seat.name, schema.forms[schema.side].summary(content)))
    if who.viewer.gm and not table.in_play:
        logged = logged.kept_for(GM_ONLY)
    return actions.recorded(request, step_to(table.with_game(played.state), logged, *played.events), command)


def recruit(request: Request, change: Recruit) -> Step[Table]:
    schema = request.game.content
    content = checked(schema.forms, schema.piece, change.content)
    return playing.play(request, AddOwn("", change.side, change.hidden, content))
