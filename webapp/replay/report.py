"""The log as a battle report in plain text: without whispers, and without what was undone."""

from collections.abc import Iterator
from datetime import UTC, datetime

from engine.core.notes import Note
from engine.core.viewer import Viewer
from engine.core.words import listed
from webapp.live.drawing import Artist
from webapp.storage.store import Entry, Store
from webapp.tables.log import tells_of_the_game
from webapp.tables.room import Room

_TALK = ("table_said", "table_emote", "table_rolled")
_HEADINGS = ("round", "table_fight")


def written(room: Room, store: Store, viewer: Viewer, artist: Artist) -> str:
    table, lines = room.table, list[str]()
    for entry in reversed(list(room.readable(_standing(store.entries_before(room.id, room.seq + 1)), viewer))):
        lines += (_line(room, artist, entry, told) for told in entry.notes if _belongs(told))
    players = f", played by {listed(member.name for member in table.members)}" if table.members else ""
    day = datetime.fromtimestamp(next(room.entries(viewer), Entry(0, 0, "", ())).at / 1000, UTC)
    heading = [table.title, "=" * len(table.title), f"{room.rules.name}{players}. Last played {day:%Y-%m-%d}."]
    return "\n".join([*heading, *lines, ""])


def _standing(newest_first: Iterator[Entry]) -> Iterator[Entry]:
    """An undo takes back the game's lines since the step that it went to, but not what people said."""
    upto = None
    for entry in newest_first:
        if upto is not None and entry.seq > upto:
            yield Entry(entry.seq, entry.at, entry.author, tuple(n for n in entry.notes if n.kind in _TALK))
        else:
            upto = next((told.facts["to"] for told in entry.notes if told.kind == "table_undone"), None)
            yield entry


def _belongs(told: Note) -> bool:
    return not told.audience if told.kind in _TALK else tells_of_the_game(told) and told.kind != "table_undone"


def _line(room: Room, artist: Artist, entry: Entry, told: Note) -> str:
    if told.kind == "table_said":
        return f"  {entry.author}: “{' '.join(told.facts['text'].split())}”"
    text = artist.sentence(room.rules.id, told).striptags()
    if told.kind in (room.rules.opening, *_HEADINGS):
        return f"\n{text}"
    return f"  {text}" + (f" [{' '.join(map(str, told.faces))}]" if told.faces else "")
