"""The seats that the computer plays."""

from engine.core.errors import NotYours, require
from engine.core.game.contract import Game
from engine.core.game.events import note
from engine.core.game.status import Status
from engine.core.game.steps import Step
from engine.core.game.viewer import GM_ONLY, PUBLIC
from webapp.tables.commands import SetBot, SetPace
from webapp.tables.request import Request
from webapp.tables.table import Table


def seats(table: Table, game: Game) -> set[str]:
    if not table.solo:
        return set(table.bots)
    return {
        *table.bots,
        *({seat.id for seat in game.rules.seats(game.rules.view(table.game, PUBLIC))} - table.players.keys()),
    }


def awaited(table: Table, game: Game, status: Status) -> list[str]:
    """The computer's seats that have something to do."""
    if not (table.bots or table.solo) or table.stage != "play" or table.proposal:
        return []
    waiting = [table.throw.seat] if table.throw else [wait.seat for wait in status.waiting]
    theirs = seats(table, game)
    if status.preparing and not table.host:
        # When to begin is for the GM to say.
        theirs -= {seat.id for seat in game.rules.seats(game.rules.view(table.game, PUBLIC)) if seat.gm_only}
    return [seat for seat in waiting if seat in theirs]


def set_bot(request: Request, command: SetBot) -> Step[Table]:
    table, who = request.table, request.who
    names = {seat.id: seat.name for seat in request.game.rules.seats(request.game.rules.view(table.game, PUBLIC))}
    require(command.seat in names, "There is no such seat.")
    if not (who.viewer.controls(command.seat) or (who.manages and command.seat not in table.players)):
        raise NotYours("You can hand only your own seat to the computer.")
    free = table.solo and command.seat not in table.players
    require(command.on or not free, "The computer plays every free seat here. Give the seat to someone instead.")
    others = tuple(seat for seat in table.bots if seat != command.seat)
    told = note("table_bot", seat=names[command.seat], on=command.on)
    return request.step(
        told.kept_for(GM_ONLY if table.stage != "play" and who.viewer.gm else None),
        bots=(*others, command.seat) if command.on else others,
        away=tuple(seat for seat in table.away if seat != command.seat),
    )


def set_pace(request: Request, change: SetPace) -> Step[Table]:
    return request.step(pace=change.pace)
