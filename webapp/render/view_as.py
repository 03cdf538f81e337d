"""Those as whom the GM can look at the table."""

from engine.core.contract import Game
from engine.core.messages import Words
from webapp.render import colour_seats
from webapp.tables.seats import player_seats
from webapp.tables.table import Table


def viewers(table: Table, game: Game) -> list[tuple[str, Words]]:
    """The id and name of each member, and of each free seat."""
    people = table.people
    left_out = {*people.players, *colour_seats.unused(table, game)}
    free = [seat for seat in player_seats(table, game) if seat.id not in left_out]
    return [(member.id, member.name) for member in people.members] + [(seat.id, seat.name) for seat in free]
