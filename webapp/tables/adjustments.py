"""The adjustments by hand that wait at a table: which roll each is for, and how long it lasts."""

from collections.abc import Iterable, Mapping
from contextlib import AbstractContextManager, nullcontext
from functools import partial

from msgspec.structs import replace

from engine.core.contract import Game
from engine.core.dice.adjusting import counting
from engine.core.dice.adjustments import Adjustment, ComingRoll
from engine.core.dice.sources import Dice
from engine.core.game.steps import Step
from engine.core.game.viewer import PUBLIC
from engine.core.messages import Words
from engine.core.rules import naming
from webapp.tables.seats import all_seats, seat_of_roller
from webapp.tables.table import Table
from webapp.tables.views import seen_by

# So many that have been used are kept, for an undo to give back.
_MAX_USED_KEPT = 20


class AdjustedDice(Dice):
    """Gives each waiting adjustment to the first roll that it is for. The faces come from another source."""

    def __init__(self, source: Dice, table: Table, game: Game) -> None:
        self._source, self._table, self._game = source, table, game
        self.rolls = source.rolls
        self.waiting = table.dice.waiting_adjustments
        self.used: list[Adjustment] = []

    def begin(self, coming: ComingRoll) -> tuple[Adjustment, ...]:
        unused = [each for each in self.waiting if each not in self.used]
        found = meant_for(unused, self._table, self._game, coming)
        self.used += found
        return found

    def roll(self, count: int, sides: int, *, roller: str, purpose: Words, secret: bool = False) -> tuple[int, ...]:
        return self._source.roll(count, sides, roller=roller, purpose=purpose, secret=secret)

    def _face(self, sides: int) -> int:
        raise NotImplementedError("Whole rolls are passed on to the source.")


def meant_for(waiting: Iterable[Adjustment], table: Table, game: Game, coming: ComingRoll) -> tuple[Adjustment, ...]:
    kind = coming.kind_among(game.rules.roll_kinds)
    of_kind = [each for each in waiting if each.kind == kind]
    if not of_kind:
        return ()
    makers = (coming.roller, coming.piece, seat_of_roller(table, game, coming.roller))
    return tuple(each for each in of_kind if each.whose in makers)


def in_the_odds(table: Table, game: Game) -> AbstractContextManager[None]:
    """Within this, a game's forecasts count the adjustments that are waiting."""
    waiting = table.dice.waiting_adjustments
    return counting(partial(meant_for, waiting, table, game)) if waiting else nullcontext()


def rollers(table: Table, game: Game) -> Mapping[str, Words]:
    """The seats and pieces whose rolls can be adjusted. Adjustments are public, so these are too."""
    view = seen_by(PUBLIC, table, game).view
    names, in_play = game.rules.pieces(view), game.rules.owners(view)
    seats = {seat.id: seat.name for seat in all_seats(table, game) if not seat.benched}
    return seats | {piece: name for piece, name in names.items() if piece in in_play}


def with_used(table: Table, used: Iterable[Adjustment], seq: int) -> Table:
    ids = {each.id for each in used}
    if not ids:
        return table
    marked = [replace(each, used_at=seq) if each.id in ids else each for each in table.dice.adjustments]
    forgotten = [each for each in marked if each.used_at][:-_MAX_USED_KEPT]
    return table.with_dice(adjustments=tuple(each for each in marked if each not in forgotten))


def as_at(now: Table, then: Table) -> tuple[Adjustment, ...]:
    """For going back. Those used since wait again, and those made or withdrawn since stay so."""
    earlier = {each.id: each for each in then.dice.adjustments}
    return tuple(earlier.get(each.id, replace(each, used_at=0)) for each in now.dice.adjustments)


def without_outdated(before: Table, step: Step[Table], game: Game) -> Step[Table]:
    """A step of the pipeline. An adjustment follows its piece to a new id, and ends with the piece or the game."""
    table = step.state
    if not table.dice.adjustments or table.game is before.game:
        return step
    if table.fight.began != before.fight.began:
        return Step(table.with_dice(adjustments=()), step.events)
    moved, present = naming.new_ids(step.events), rollers(table, game)
    # One whose id has gone to another piece is for a piece that has left.
    stayed = [each for each in table.dice.adjustments if each.whose in moved or each.whose not in moved.values()]
    followed = [replace(each, whose=moved.get(each.whose, each.whose)) for each in stayed]
    kept = tuple(each for each in followed if each.used_at or each.whose in present)
    return Step(table.with_dice(adjustments=kept), step.events)
