"""People's own content, coming to a table. It is checked here, however it was sent."""

from collections.abc import Sequence
from typing import Any

from engine.core.content.drafts import checked
from engine.core.data import Command
from engine.core.errors import Late, NotYours, require
from engine.core.game.changes import AddOwn, Substitute
from engine.core.game.events import event
from engine.core.game.steps import Step
from engine.core.game.viewer import GM_ONLY, PUBLIC, Seat
from engine.core.messages import _
from webapp.tables.commands.fight import Bring, Recruit, WaiveLimits
from webapp.tables.commands.proposals import Propose
from webapp.tables.events import LimitsBroken, SideBrought, TableFacts
from webapp.tables.handlers import actions, consent, playing
from webapp.tables.request import Request, step_to
from webapp.tables.seats import player_seat, sides_are_secret
from webapp.tables.table import Table
from webapp.tables.views import seen_by


def bring(request: Request, command: Bring) -> Step[Table]:
    """A player's own character or army takes the place of their seat's. To break a limit takes consent."""
    table, who, schema = request.table, request.who, request.game.content
    if not who.viewer.controls(command.seat):
        raise NotYours(_("That is not your seat."))
    seat, content = _checked(request, command)
    broken = _broken_limits(request, content, waived=False)
    if broken and not table.has_gm and table.people.opponents(who.member):
        return consent.propose(request, Propose(WaiveLimits(command.seat, command.content)), _waiving)
    brought = SideBrought(who.name, content.name, seat.name, schema.forms[schema.side].summary(content))
    return _substituted(request, command, content, [brought, *broken])


def waive_limits(request: Request, change: WaiveLimits) -> Step[Table]:
    content = _checked(request, change)[1]
    broken = _broken_limits(request, content, waived=True)
    require(broken, _("That army breaks no limit, so its player can simply bring it."))
    return _substituted(request, change, content, broken)


def _waiving(request: Request, change: Command) -> Step[Table]:
    assert isinstance(change, WaiveLimits)
    return waive_limits(request, change)


def _checked(request: Request, command: Bring | WaiveLimits) -> tuple[Seat, Any]:
    table, game, schema = request.table, request.game, request.game.content
    if not game.rules.takes_own_side(seen_by(request.who.viewer, table, game).view, command.seat):
        raise Late(_("The game has begun, so only the GM can change it now."))
    # Trying a side against a map and opponents that are still secret would tell of them.
    require(request.who.viewer.gm or not sides_are_secret(table, game), _("The GM is still preparing the next game."))
    return player_seat(table, game, command.seat), checked(schema.forms, schema.side, command.content)


def _broken_limits(request: Request, content: Any, waived: bool) -> list[LimitsBroken]:
    """One event for them all, or none."""
    schema, builder = request.game.content, request.game.content.builder
    view = seen_by(PUBLIC, request.table, request.game).view
    if builder is None or not (points := builder.agreed_points(view)):
        return []
    limits = builder.at_table(view).limits(content, points)
    broken = tuple((limit.name, limit.measure) for limit in limits if not limit.is_kept)
    return [LimitsBroken(content.name, schema.forms[schema.side].summary(content), broken, waived)] if broken else []


def _substituted(
    request: Request, command: Bring | WaiveLimits, content: Any, told: Sequence[TableFacts]
) -> Step[Table]:
    table = request.table
    played = request.game.gm.override(table.game, Substitute(command.seat, content), request.dice)
    logged = [event(facts) for facts in told]
    if request.who.viewer.gm and not table.in_play:
        logged = [each.kept_for(GM_ONLY) for each in logged]
    return actions.recorded(request, step_to(table.with_game(played.state), *logged, *played.events), command)


def recruit(request: Request, change: Recruit) -> Step[Table]:
    schema = request.game.content
    content = checked(schema.forms, schema.piece, change.content)
    return playing.play(request, AddOwn("", change.side, change.hidden, content))
