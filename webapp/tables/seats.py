"""The seats of a table's game, and which of them the computer plays."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.core.contract import Game
from engine.core.errors import Refusal
from engine.core.game.refusals import Refused
from engine.core.game.status import Status
from engine.core.game.viewer import GM, PUBLIC, Seat, Viewer
from webapp.tables.table import Table
from webapp.tables.views import seen_by


def all_seats(table: Table, game: Game) -> list[Seat]:
    return list(seen_by(PUBLIC, table, game).seats)


def player_seats(table: Table, game: Game) -> list[Seat]:
    return [seat for seat in all_seats(table, game) if not seat.gm_only]


def player_seat(table: Table, game: Game, seat_id: str) -> Seat:
    for seat in player_seats(table, game):
        if seat.id == seat_id:
            return seat
    raise Refusal(Refused.no_such_seat)


def seat_of_roller(table: Table, game: Game, roller: str) -> str:
    """A game names a seat, a piece or a side as the roller."""
    rules, players = game.rules, table.people.players
    view = seen_by(GM, table, game).view
    if any(seat.id == roller for seat in rules.seats(view)):
        return roller
    if owner := rules.owners(view).get(roller):
        return owner
    for side in rules.sides(view):
        if side.id == roller and side.seats:
            return next((seat for seat in side.seats if seat in players), side.seats[0])
    return ""


def seats_on_offer(table: Table, game: Game, viewer: Viewer) -> list[Seat]:
    """The free sides of a fight that is being prepared are still the GM's secret."""
    if sides_are_secret(table, game) and not viewer.gm:
        return [seat for seat in player_seats(table, game) if seat.id in table.people.players]
    return player_seats(table, game)


def sides_are_secret(table: Table, game: Game) -> bool:
    return (table.scene.stage == "prepare" or table.fight.unseen) and game.rules.rivals


def first_side(table: Table, game: Game) -> tuple[str, ...]:
    """The seats that a lone player takes."""
    playable = {seat.id for seat in player_seats(table, game) if not seat.benched}
    for side in game.rules.sides(seen_by(GM, table, game).view):
        if seats := tuple(seat for seat in side.seats if seat in playable):
            return seats
    return ()


def bot_seats(table: Table, game: Game) -> set[str]:
    if table.has_guest_up:
        return set()
    handed_over = set(table.people.bots).union(*(each.seats for each in table.post.stand_ins))
    if table.has_gm:
        return handed_over
    if not table.people.solo:
        # Nobody else could play the GM's own seats.
        return {*handed_over, *(seat.id for seat in all_seats(table, game) if seat.gm_only)}
    free = {seat.id for seat in all_seats(table, game)} - table.people.players.keys()
    return free | handed_over


def awaited_bots(table: Table, game: Game, status: Status) -> list[str]:
    """The computer's seats that have something to do."""
    if not table.in_play or table.proposals.open or not (bots := bot_seats(table, game)):
        return []
    pending = table.dice.pending
    awaited = [pending.seat] if pending else [wait.seat for wait in status.waiting if not wait.by_change]
    if status.preparing and table.has_gm:
        # When to begin is for the GM to say.
        bots -= {seat.id for seat in all_seats(table, game) if seat.gm_only}
    invited = [] if pending else [seat for seat in status.invited if seat in bots]
    return invited or [seat for seat in awaited if seat in bots]


def without_lost_seats(table: Table, game: Game) -> Table:
    """For when the game has been replaced by one that has other seats. A guest has those of the table's own."""
    if table.has_guest_up:
        return table
    people, seats = table.people, all_seats(table, game)
    playable = {seat.id for seat in seats if not seat.gm_only}

    def kept(held: Iterable[str]) -> tuple[str, ...]:
        return tuple(seat for seat in held if seat in playable)

    return table.with_people(
        members=tuple(replace(member, seats=kept(member.seats)) for member in people.members),
        away=kept(people.away),
        bots=tuple(seat.id for seat in seats if seat.id in people.bots),
    )


def without(seats: Iterable[str], *removed: str) -> tuple[str, ...]:
    return tuple(seat for seat in seats if seat not in removed)
