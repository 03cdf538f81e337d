"""A table's log as one viewer may read it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import dropwhile

from msgspec.structs import replace

from engine.core.game.events import Event
from engine.core.game.viewer import Viewer
from webapp.storage.store import Entry
from webapp.tables.events import (
    BotSet,
    FightLeft,
    HandoutRevealed,
    SceneShown,
    SideBrought,
    Undone,
    tells_of_the_game,
    undone_to,
)
from webapp.tables.journal.readers import pages_for
from webapp.tables.table import Table

_MAX_SKIPPED = 9


@dataclass(frozen=True)
class Private:
    """The steps up to `until` were the GM's alone, but for those that opened what they left on show."""

    until: int = 0
    openings: tuple[int, ...] = ()

    def includes(self, seq: int) -> bool:
        return seq <= self.until and seq not in self.openings


def visible(entries: Iterable[Entry], viewer: Viewer) -> Iterator[Entry]:
    """By each event's own audience."""
    for entry in entries:
        if events := tuple(seen for event in entry.events if (seen := event.seen_by(viewer))):
            yield entry.with_events(events)


def without_quiet(entries: Iterable[Entry]) -> Iterator[Entry]:
    """A long run of quiet entries leaves an empty one now and then, so that filling a page takes bounded work."""
    skipped = 0
    for entry in entries:
        events = tuple(event for event in entry.events if not event.quiet)
        if events or skipped == _MAX_SKIPPED:
            skipped = 0
            yield entry.with_events(events)
        else:
            skipped += 1


def for_a_player(entries: Iterable[Entry], viewer: Viewer, table: Table, private: Private) -> Iterator[Entry]:
    """Also without the GM's preparations, and the pages that this viewer no longer has."""
    for entry in visible(entries, viewer):
        events = list(entry.events)
        if private.includes(entry.seq):
            events = [event for event in events if not _names_the_game(event)]
        if events := [current for event in events if (current := _with_current_title(event, table, viewer))]:
            yield entry.with_events(events)


def standing_events(newest_first: Iterable[Entry], after: int) -> Iterator[Event]:
    """What the log tells of the game since a step, newest first, without what has been undone already."""
    for entry in standing_entries(newest_first, after):
        events, back_to = entry.events, undone_to(entry.events)
        # Going back over an undo that reaches further than this brings its events back.
        if back_to is not None and back_to >= after:
            # A step that rolls again goes on after it has gone back.
            events = tuple(dropwhile(lambda event: not event.is_a(Undone), events))[1:]
        yield from filter(tells_of_the_game, reversed(events))


def standing_entries(newest_first: Iterable[Entry], after: int) -> Iterator[Entry]:
    """The steps since this one that have not been undone, newest first."""
    back_to = None
    for entry in newest_first:
        if entry.seq <= after:
            return
        if back_to is not None and entry.seq > back_to:
            continue
        back_to = undone_to(entry.events)
        yield entry


def _names_the_game(event: Event) -> bool:
    return tells_of_the_game(event) or event.is_a(SideBrought, FightLeft, SceneShown, BotSet)


def _with_current_title(event: Event, table: Table, viewer: Viewer) -> Event | None:
    """A page's line has the title that it has now, and is gone if the viewer no longer has it."""
    revealed = event.read(HandoutRevealed)
    if revealed is None:
        return event
    pages = pages_for(table, viewer).by_id
    if revealed.handout:
        page = pages.get(revealed.handout)
    else:
        page = next((page for page in pages.values() if page.title == revealed.title), None)
    return replace(event, facts=event.facts | {"title": page.title}) if page else None
