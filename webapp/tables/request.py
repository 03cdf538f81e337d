"""All that carrying out a command at a table may draw on."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from engine.core.contract import AnyRuleset, Status
from engine.core.dice import Dice
from engine.core.notes import Note
from engine.core.steps import Step
from engine.core.viewer import PUBLIC, Seat, Viewer
from webapp.storage.store import Entry
from webapp.tables.access import Standpoint
from webapp.tables.table import Table


@dataclass(frozen=True)
class Request:
    table: Table
    rules: AnyRuleset
    who: Standpoint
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
        return self.rules.status(self.rules.view(self.table.game, PUBLIC))

    def step(self, *notes: Note, **changes: Any) -> Step[Table]:
        return Step(replace(self.table, **changes), notes)


def player_seats(table: Table, rules: AnyRuleset) -> list[Seat]:
    return [seat for seat in rules.seats(rules.view(table.game, PUBLIC)) if not seat.gm_only]


def seats_on_offer(table: Table, rules: AnyRuleset, viewer: Viewer) -> list[Seat]:
    """The free sides of a fight that is being prepared are still the GM's secret."""
    secret = table.stage == "prepare" and rules.rivals and not viewer.gm
    return [seat for seat in player_seats(table, rules) if not secret or seat.id in table.players]


def with_real_seats(table: Table, rules: AnyRuleset) -> Table:
    """Without the seats that its game does not have."""
    seats = {seat.id for seat in player_seats(table, rules)}
    members = tuple(replace(m, seats=tuple(seat for seat in m.seats if seat in seats)) for m in table.members)
    bots = tuple(seat.id for seat in rules.seats(rules.view(table.game, PUBLIC)) if seat.id in table.bots)
    return replace(table, members=members, away=tuple(seat for seat in table.away if seat in seats), bots=bots)
