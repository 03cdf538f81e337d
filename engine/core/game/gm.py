"""The part of a game that lets a GM overrule it."""

from collections.abc import Sequence
from typing import Any, Generic

from engine.core.content.floor_plans import Plan
from engine.core.content.free_rows import FreeRow
from engine.core.data import Change
from engine.core.dice.sources import Dice
from engine.core.errors import Refusal
from engine.core.game.gm_screen import GmScreen, Group, Row
from engine.core.game.refusals import Refused
from engine.core.game.rules import Rules, View
from engine.core.game.steps import State, Step


class Gm(Generic[State, View]):
    """The GM's screen and changes. This base lists each seat's pieces, and has no changes."""

    changes: tuple[type[Change], ...] = ()
    # The change that ends a game with no winner. With none, the next game simply replaces it.
    ending: Change | None = None

    def __init__(self, rules: Rules[State, View, Any, Any]) -> None:
        self.rules = rules

    def override(self, state: State, change: Change, dice: Dice) -> Step[State]:
        """The result of one of `changes`. A game that has content also takes `AddOwn` and `Substitute`."""
        raise Refusal(Refused.no_such_change)

    def for_map(self, plan: Plan) -> Change:
        """The change that a picture or a Universal VTT file means, when the GM drops it on the table."""
        raise Refusal(Refused.no_files_in_play)

    def for_rows(self, rows: Sequence[FreeRow]) -> Change:
        """The same, for a spreadsheet."""
        raise Refusal(Refused.no_files_in_play)

    def screen(self, view: View) -> GmScreen:
        """For a GM's view."""
        names, owners = self.rules.pieces(view), self.rules.owners(view)
        groups = []
        for seat in self.rules.seats(view):
            rows = (Row(piece, names[piece], seat.emblem, ()) for piece in names if owners.get(piece) == seat.id)
            groups.append(Group(seat.id, seat.name, tuple(rows)))
        return GmScreen(tuple(groups), kinds=(), sides=())
