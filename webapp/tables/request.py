"""All that carrying out a command at a table may draw on."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from engine.core.dice.sources import Dice
from engine.core.game.contract import Game
from engine.core.game.events import Event
from engine.core.game.status import Status
from engine.core.game.steps import Step
from engine.core.game.viewer import PUBLIC, Seat, Viewer
from webapp.storage.store import Entry
from webapp.tables.access import Participant
from webapp.tables.table import Table


@dataclass(frozen=True)
class Request:
    table: Table
    game: Game
    who: Participant
    dice: Dice
    # The latest step. This command's will be the next.
    seq: int
    table_at: Callable[[int], Table]
    has_picture: Callable[[str], bool]
    # The log with all its secrets, newest first.
    entries: Callable[[], Iterable[Entry]] = tuple
    # Whether this person has ever looked at the table.
    has_visited: Callable[[str], bool] = bool

    @property
    def status(self) -> Status:
        return self.game.rules.status(self.game.rules.view(self.table.game, PUBLIC))

    def step(self, *events: Event, **changes: Any) -> Step[Table]:
        return Step(replace(self.table, **changes), events)


def player_seats(table: Table, game: Game) -> list[Seat]:
    return [seat for seat in game.rules.seats(game.rules.view(table.game, PUBLIC)) if not seat.gm_only]


def seats_on_offer(table: Table, game: Game, viewer: Viewer) -> list[Seat]:
    """The free sides of a fight that is being prepared are still the GM's secret."""
    secret = table.stage == "prepare" and game.rules.rivals and not viewer.gm
    return [seat for seat in player_seats(table, game) if not secret or seat.id in table.players]


def with_real_seats(table: Table, game: Game) -> Table:
    """Without the seats that its game does not have."""
    seats = {seat.id for seat in player_seats(table, game)}
    members = tuple(replace(m, seats=tuple(seat for seat in m.seats if seat in seats)) for m in table.members)
    bots = tuple(seat.id for seat in game.rules.seats(game.rules.view(table.game, PUBLIC)) if seat.id in table.bots)
    return replace(table, members=members, away=tuple(seat for seat in table.away if seat in seats), bots=bots)
