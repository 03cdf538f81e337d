"""A table's log as one viewer may read it."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from msgspec.structs import replace

from engine.core.game.events import Event
from engine.core.game.viewer import Viewer
from webapp.storage.store import Entry
from webapp.tables.table import Table

# Of the table's own notes, those that tell of the game.
_OF_THE_GAME = ("table_fight", "table_undone", "table_default", "table_typed")


@dataclass(frozen=True)
class Private:
    """The steps up to `until` were the GM's alone, but for the one that opened the game that they left on show."""

    until: int = 0
    opening: int = 0


def tells_of_the_game(told: Event) -> bool:
    return not told.kind.startswith("table_") or told.kind in _OF_THE_GAME


def visible(entries: Iterable[Entry], viewer: Viewer) -> Iterator[Entry]:
    """By each note's own audience."""
    for entry in entries:
        if events := tuple(seen for note in entry.events if (seen := note.seen_by(viewer))):
            yield Entry(entry.seq, entry.at, entry.author, events)


def for_a_player(entries: Iterable[Entry], viewer: Viewer, table: Table, private: Private) -> Iterator[Entry]:
    """Also without the GM's preparations, and the handouts that this viewer no longer has."""
    for entry in visible(entries, viewer):
        hushed = entry.seq <= private.until and entry.seq != private.opening
        events = [told for told in entry.events if not (hushed and _names_the_game(told))]
        if events := [current for told in events if (current := _with_current_title(told, table, viewer))]:
            yield Entry(entry.seq, entry.at, entry.author, tuple(events))


def standing_events(newest_first: Iterable[Entry], after: int) -> Iterator[Event]:
    """What the log tells of the game since a step, newest first, without what has been undone already."""
    upto = None
    for entry in newest_first:
        if entry.seq <= after:
            return
        if upto is None or entry.seq <= upto:
            upto = next((told.facts["to"] for told in entry.events if told.kind == "table_undone"), None)
            # Going back over an undo that reaches further than this brings its events back.
            itself = upto is None or upto < after
            yield from (told for told in reversed(entry.events) if itself and tells_of_the_game(told))


def _names_the_game(told: Event) -> bool:
    return tells_of_the_game(told) or told.kind in ("table_brought", "table_rests", "table_bot")


def _with_current_title(told: Event, table: Table, viewer: Viewer) -> Event | None:
    """A handout's line has the title that it has now, and is gone if the viewer no longer has it."""
    if told.kind != "table_handout":
        return told
    # A line stored in format 1 has only the title.
    field, value = ("id", told.facts["handout"]) if "handout" in told.facts else ("title", told.facts["title"])
    for handout in table.handouts:
        if getattr(handout, field) == value and handout.is_for(viewer):
            return replace(told, facts=told.facts | {"title": handout.title})
    return None
