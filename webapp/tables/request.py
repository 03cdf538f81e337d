"""What a handler is given, and how it makes its answer."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

from engine.core.contract import Game
from engine.core.data import Command
from engine.core.dice.sources import Dice, Roll
from engine.core.game.events import Event, Facts, event
from engine.core.game.status import Status
from engine.core.game.steps import Step
from engine.core.game.viewer import PUBLIC
from engine.core.language import ENGLISH, Language
from webapp.storage.store import Entry
from webapp.tables.access import Participant
from webapp.tables.commands import commands_at
from webapp.tables.documents import StepDocuments
from webapp.tables.games import game_of
from webapp.tables.table import Table
from webapp.tables.views import seen_by


@dataclass(frozen=True)
class Request:
    """All that a handler may draw on. It is the same however the command arrived."""

    table: Table
    own_game: Game
    who: Participant
    dice: Dice
    # The latest step.
    seq: int
    table_at: Callable[[int], Table]
    has_picture: Callable[[str], bool]
    documents: StepDocuments
    # The log with all its secrets, newest first.
    entries: Callable[[], Iterable[Entry]] = tuple
    # Whether this person has ever looked at the table.
    has_visited: Callable[[str], bool] = bool
    # A step's command as plain data, and its rolls, secret ones too.
    step_at: Callable[[int], tuple[Any, list[Roll]]] = lambda _seq: (None, [])
    # The last of the steps that were the GM's alone.
    private_until: Callable[[], int] = int
    # The sender's, for reading the names that they type.
    language: Language = ENGLISH

    @property
    def game(self) -> Game:
        """The one that `table` is playing."""
        return game_of(self.table, self.own_game)

    def game_of(self, table: Table) -> Game:
        return game_of(table, self.own_game)

    @property
    def commands(self) -> tuple[type[Command], ...]:
        return commands_at(self.table, self.own_game)

    @property
    def next_seq(self) -> int:
        """The step that this command will be. It also serves as the id of whatever the command makes."""
        return self.seq + 1

    @property
    def status(self) -> Status:
        return public_status(self.table, self.game)


Handler = Callable[[Request, Any], Step[Table]]


def step_to(table: Table, *happened: Event | Facts) -> Step[Table]:
    """The step that leaves the table like this, and logs these."""
    return Step(table, tuple(event(each) if isinstance(each, Facts) else each for each in happened))


def public_status(table: Table, game: Game) -> Status:
    return seen_by(PUBLIC, table, game).status
