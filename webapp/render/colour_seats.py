"""Seats that are only a colour, as at the open table. The GM knows them by their players."""

from msgspec import UNSET

from engine.core.contract import Game
from engine.core.game.viewer import GM
from engine.core.messages import Words
from webapp.tables.seats import player_seats
from webapp.tables.table import Table
from webapp.tables.views import seen_by


def players(table: Table, game: Game) -> dict[str, Words]:
    """The player's name, for each that is taken."""
    names = table.people.players
    return {seat: names[seat] for seat in _ids(table, game) if seat in names}


def unused(table: Table, game: Game) -> set[str]:
    """Those with no player and no piece. Until one is in use, the first is left out, to stand for them all."""
    seats = _ids(table, game)
    if not seats:
        return set()
    used = {*table.people.players, *game.rules.owners(seen_by(GM, table, game).view).values()}
    return set(seats[1:] if used.isdisjoint(seats) else seats) - used


def _ids(table: Table, game: Game) -> list[str]:
    return [seat.id for seat in player_seats(table, game) if seat.colour is not UNSET]
