"""People's own content, coming to a table. It is checked here, however it was sent."""

from typing import Any

from msgspec.structs import replace

from engine.core.content.drafts import checked
from engine.core.content.schema import SCENARIO
from engine.core.errors import Late, NotYours, require
from engine.core.game.changes import AddOwn, Substitute
from engine.core.game.contract import Game
from engine.core.game.events import note
from engine.core.game.steps import Step
from engine.core.game.viewer import GM_ONLY
from webapp.tables import history, playing, seating
from webapp.tables.access import Participant
from webapp.tables.commands import Bring, Recruit
from webapp.tables.request import Request
from webapp.tables.table import Table


def own_id(seq: int) -> str:
    """Tells a table's own scenarios from each other and from the samples."""
    return f"own_{seq}"


def scenario(request: Request, raw: object) -> Any:
    return replace(checked(request.game.content.forms, SCENARIO, raw), id=own_id(request.seq + 1))


def bring(request: Request, command: Bring) -> Step[Table]:
    table, schema, who = request.table, request.game.content, request.who
    if not who.viewer.controls(command.seat):
        raise NotYours("That is not your seat.")
    if not request.status.preparing:
        raise Late("The game has begun, so only the GM can change it now.")
    require(who.viewer.gm or not in_secret(table, request.game), "The GM is still preparing the next game.")
    seat, content = seating.seat_named(request, command.seat), checked(schema.forms, schema.side, command.content)
    step = request.game.gm.override(table.game, Substitute(seat.id, content), request.dice)
    summary = schema.forms[schema.side].summary(content)
    told = note("table_brought", name=who.name, side=content.name, was=seat.name, summary=summary)
    told = told.kept_for(GM_ONLY if table.stage != "play" and who.viewer.gm else None)
    return history.recorded(request, Step(replace(table, game=step.state), (told, *step.events)), command)


def recruit(request: Request, change: Recruit) -> Step[Table]:
    schema = request.game.content
    content = checked(schema.forms, schema.piece, change.content)
    return playing.play(request, AddOwn("", change.side, change.hidden, content))


def in_secret(table: Table, game: Game) -> bool:
    """Trying a side against a map and opponents that are still secret would tell of them."""
    return table.stage == "prepare" and game.rules.rivals


def may_export(table: Table, who: Participant) -> bool:
    return bool(who.viewer.seats) if table.host else who.viewer.gm
