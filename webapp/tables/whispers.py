"""The whispers that have come for one person."""

from itertools import islice, takewhile

from engine.core.game.events import Event
from engine.core.game.viewer import Viewer
from webapp.common.names import Names
from webapp.storage.store import Entry
from webapp.tables.events import Whispered
from webapp.tables.live_table import LiveTable

_MAX_ENTRIES_READ = 2000


def received_since(live: LiveTable, viewer: Viewer, seq: int) -> list[int]:
    """Their steps, oldest first."""
    later = takewhile(lambda entry: entry.seq > seq, live.entries(viewer, live.seq + 1))
    entries = list(islice(later, _MAX_ENTRIES_READ))[::-1]
    return [entry.seq for entry in entries if any(is_for(viewer, entry, event) for event in entry.events)]


def is_for(viewer: Viewer, entry: Entry, event: Event) -> bool:
    if not (event.is_a(Whispered) and event.audience):
        return False
    if entry.author == Names.gm:
        return not viewer.gm
    # Any other sender is the first of the audience.
    return event.audience.people[:1] != (viewer.person,)
