"""Views of a table's game. Each is made once, though a command and its push ask for it many times."""

from typing import Any

from engine.core.contract import Game
from engine.core.game.rules import AnyRules
from engine.core.game.status import Status
from engine.core.game.viewer import Seat, Viewer
from webapp.tables.table import Table

_VIEWS_KEPT = 256


class Seen:
    """One viewer's view of one state, and what is most often asked of it."""

    __slots__ = ("_rules", "_seats", "_state", "_status", "view")

    def __init__(self, rules: AnyRules, state: Any, viewer: Viewer) -> None:
        self._rules = rules
        # While it is held, no other state can have its `id`.
        self._state = state
        self.view = rules.view(state, viewer)
        self._seats: tuple[Seat, ...] | None = None
        self._status: Status | None = None

    @property
    def seats(self) -> tuple[Seat, ...]:
        if self._seats is None:
            self._seats = tuple(self._rules.seats(self.view))
        return self._seats

    @property
    def status(self) -> Status:
        if self._status is None:
            self._status = self._rules.status(self.view)
        return self._status


# The oldest first. A state is known by its identity, since it is immutable and may be slow to compare.
_latest: dict[tuple[AnyRules, int, Viewer], Seen] = {}


def seen_by(viewer: Viewer, table: Table, game: Game) -> Seen:
    key = (game.rules, id(table.game), viewer)
    seen = _latest.get(key)
    if seen is None:
        seen = _latest[key] = Seen(game.rules, table.game, viewer)
        if len(_latest) > _VIEWS_KEPT:
            for oldest in list(_latest)[: _VIEWS_KEPT // 4]:
                _latest.pop(oldest, None)
    return seen
