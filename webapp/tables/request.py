"""All that carrying out a command at a table may draw on."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from msgspec.structs import replace

from engine.core.contract import AnyRuleset, Status
from engine.core.dice import Dice
from engine.core.notes import Note
from engine.core.steps import Step
from engine.core.viewer import PUBLIC, Seat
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

    @property
    def status(self) -> Status:
        return self.rules.status(self.rules.view(self.table.game, PUBLIC))

    def step(self, *notes: Note, **changes: Any) -> Step[Table]:
        return Step(replace(self.table, **changes), notes)


def player_seats(table: Table, rules: AnyRuleset) -> list[Seat]:
    return [seat for seat in rules.seats(rules.view(table.game, PUBLIC)) if not seat.gm_only]
