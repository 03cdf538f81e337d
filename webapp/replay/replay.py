"""A stretch of a table's history, as one watcher may see it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice, takewhile

from msgspec.structs import replace

from engine.core.contract import Game
from engine.core.errors import Late, NotYours
from engine.core.game.events import Event
from engine.core.game.ui import Region
from engine.core.game.viewer import PUBLIC, Viewer
from engine.core.messages import _
from engine.core.vision.ui import FogUi
from webapp.render import fog
from webapp.render.regions import drawn_lines, game_regions, heading
from webapp.storage.store import Entry, Store
from webapp.tables import turns, visibility
from webapp.tables.access import Caller
from webapp.tables.events import is_of_the_table, tells_of_the_game
from webapp.tables.fog import drawings_for
from webapp.tables.games import game_of
from webapp.tables.live_table import LiveTable
from webapp.tables.seats import bot_seats
from webapp.tables.table import Table

_LINES_SHOWN = 25
_MAX_STEPS_TRIED = 50


@dataclass(frozen=True)
class Replay:
    live: LiveTable
    store: Store
    first: int
    last: int
    # Nobody, for a finished game that was shared by link.
    caller: Caller | None

    def of_one_fight(self, entry_id: int) -> "Replay":
        """The steps of an entry in the chronicle."""
        for entry in self.live.table.chronicle.played:
            if entry.id == entry_id and self.caller:
                first = entry.id if entry.resumed else entry.first
                return Replay(self.live, self.store, first, entry.last or self.last, self.caller)
        raise Late(_("That fight is no longer in the chronicle."))

    def since(self, seq: int) -> "Replay":
        """From how the table stood after a step."""
        return Replay(self.live, self.store, min(max(self.first, seq), self.last), self.last, self.caller)

    def game_at(self, seq: int) -> Game:
        return game_of(self.moment(seq)[0], self.live.own_game)

    def steps_seen(self) -> list[int]:
        """The steps at which this watcher saw something happen in the game."""
        entries = self._readable(self.store.entries_from(self.live.id, self.first, self.last))
        return [entry.seq for entry in entries if any(map(tells_of_the_game, entry.events))]

    def opening(self, steps_seen: list[int]) -> tuple[int, dict[str, Region]] | None:
        """The first frame of the latest game that this watcher has seen."""
        began = self.live.table.fight.began if self.caller and self.first == 1 else self.first
        while steps_seen:
            its_steps = [seq for seq in steps_seen if seq >= began]
            if found := self.first_frame(its_steps):
                return found
            if steps_seen := steps_seen[: len(steps_seen) - len(its_steps)]:
                began = min(self.live.table_at(steps_seen[-1]).fight.began, steps_seen[-1])
        return None

    def first_frame(self, steps: list[int]) -> tuple[int, dict[str, Region]] | None:
        """At the first of these steps that had the game in this watcher's sight."""
        for seq in steps[:_MAX_STEPS_TRIED]:
            if frame := self.frame(seq):
                return seq, frame
        return None

    def lines(self, seq: int) -> list[Entry]:
        past = takewhile(lambda entry: entry.seq >= self.first, self.store.entries_before(self.live.id, seq + 1))
        return list(islice(self._readable(past), _LINES_SHOWN))[::-1]

    def frame(self, seq: int) -> dict[str, Region] | None:
        """None while the game was out of this watcher's sight."""
        table, viewer = self.moment(seq)
        game = game_of(table, self.live.own_game)
        if viewer is None or not table.fight.exists:
            return None
        view = game.rules.view(table.game, viewer)
        status = game.rules.status(view)
        players = turns.without_bots(viewer, table.people.players, bot_seats(table, game))[1]
        waiting = turns.others_tasks(status, PUBLIC, players, turns.THE_GM if table.has_gm else _("the other side"))
        parts = {
            "heading": heading(table, game, status),
            "banner": Region("replay/banner.html", (status.result, waiting)),
            "portraits": Region(
                "table/data.html", ("portraits", visibility.cropped_portraits_for(table, self.live.own_game, viewer))
            ),
            "drawings": drawn_lines(drawings_for(table.journal.drawings, game, view, viewer), table.people.members),
            **game_regions(game, view, players),
        }
        if isinstance(game.ui, FogUi):
            parts |= fog.regions(table, game, view, viewer)
        parts.pop("game-tools", None)
        parts.pop("fog-switches", None)
        return parts

    def shows_picture(self, seq: int, name: str) -> bool:
        table, viewer = self.moment(seq)
        game = game_of(table, self.live.own_game)
        return viewer is not None and name in (
            *game.ui.pictures(game.rules.view(table.game, viewer)),
            *visibility.portraits_for(table, self.live.own_game, viewer).values(),
        )

    def moment(self, seq: int) -> tuple[Table, Viewer | None]:
        """The table at a step, and who this watcher then was. They were nobody while its game was out of sight."""
        if not self.first <= seq <= self.last:
            raise Late(_("There is no such step in this replay."))
        if self.caller and not self.live.participant(self.caller).viewer.gm:
            # Players see the game as the GM had left it when they could first look.
            seq = max(seq, self.live.private_steps().until)
        table = self.live.table_at(seq)
        game = game_of(table, self.live.own_game)
        if self.caller is None:
            seats = tuple(seat.id for seat in game.rules.seats(game.rules.view(table.game, PUBLIC)))
            # Another game may have been set up and undone in the middle of this one.
            shared = table.in_play and table.fight.began == self.first
            return table, Viewer(seats, gm=True) if shared else None
        try:
            viewer = self.caller.participant(table, game).viewer
        except NotYours:
            # They had not joined yet.
            viewer = PUBLIC
        return table, viewer if viewer.gm or not table.hides_game_from(viewer) else None

    def _readable(self, entries: Iterable[Entry]) -> Iterator[Entry]:
        if self.caller:
            return self.live.readable(entries, self.live.participant(self.caller).viewer)
        opened = (entry.with_events(filter(None, map(_opened, entry.events))) for entry in entries)
        return (entry for entry in opened if entry.events)


def _opened(event: Event) -> Event | None:
    """What a side kept from the others is told in full. What only the GM ever knew of stays untold."""
    if not tells_of_the_game(event):
        return None
    if is_of_the_table(event):
        return event.seen_by(PUBLIC)
    known = event.audience is None or event.audience.seats or event.cover
    return replace(event, audience=None, cover=None) if known else None
