"""The log as a battle report in plain text: without whispers, and without what was undone."""

from collections.abc import Iterator
from datetime import UTC, datetime

from engine.core.game.events import Event
from engine.core.game.viewer import Viewer
from engine.core.words import listed
from webapp.render.renderer import Renderer
from webapp.storage.store import Entry, Store
from webapp.tables.live_table import LiveTable
from webapp.tables.log import tells_of_the_game

_TALK = ("table_said", "table_emote", "table_rolled")
_HEADINGS = ("round", "table_fight")


def written(live: LiveTable, store: Store, viewer: Viewer, renderer: Renderer) -> str:
    table, lines = live.table, list[str]()
    for entry in reversed(list(live.readable(_standing(store.entries_before(live.id, live.seq + 1)), viewer))):
        lines += (_line(live, renderer, entry, told) for told in entry.events if _belongs(told))
    players = f", played by {listed(member.name for member in table.members)}" if table.members else ""
    day = datetime.fromtimestamp(next(live.entries(viewer), Entry(0, 0, "", ())).at / 1000, UTC)
    heading = [table.title, "=" * len(table.title), f"{live.game.name}{players}. Last played {day:%Y-%m-%d}."]
    return "\n".join([*heading, *lines, ""])


def _standing(newest_first: Iterator[Entry]) -> Iterator[Entry]:
    """An undo takes back the game's lines since the step that it went to, but not what people said."""
    upto = None
    for entry in newest_first:
        if upto is not None and entry.seq > upto:
            yield Entry(entry.seq, entry.at, entry.author, tuple(n for n in entry.events if n.kind in _TALK))
        else:
            upto = next((told.facts["to"] for told in entry.events if told.kind == "table_undone"), None)
            yield entry


def _belongs(told: Event) -> bool:
    return not told.audience if told.kind in _TALK else tells_of_the_game(told) and told.kind != "table_undone"


def _line(live: LiveTable, renderer: Renderer, entry: Entry, told: Event) -> str:
    if told.kind == "table_said":
        return f"  {entry.author}: “{' '.join(told.facts['text'].split())}”"
    text = renderer.sentence(live.game.id, told).striptags()
    if told.is_a(live.game.rules.opening) or told.kind in _HEADINGS:
        return f"\n{text}"
    return f"  {text}" + (f" [{' '.join(map(str, told.faces))}]" if told.faces else "")
