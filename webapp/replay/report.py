"""The log as a battle report in plain text: without whispers, and without what was undone."""

from collections.abc import Iterator
from datetime import UTC, datetime

from engine.core import messages
from engine.core.game.events import Event
from engine.core.game.viewer import Viewer
from engine.core.language import sample_text
from engine.core.messages import Words, _, listed
from webapp.i18n import languages
from webapp.render.renderer import Renderer
from webapp.storage.store import Entry, Store
from webapp.tables.events import ChatRoll, Emoted, FightShown, Said, Undone, tells_of_the_game, undone_to
from webapp.tables.live_table import LiveTable

_CHAT = (Said, Emoted, ChatRoll)
# A game's event of this kind begins a new paragraph.
_ROUND = "round"


def written(live: LiveTable, store: Store, viewer: Viewer, renderer: Renderer) -> str:
    title = sample_text(live.table.title)
    lines = [title, "=" * len(title), str(_subtitle(live, viewer))]
    newest_first = list(live.readable(_standing(store.entries_before(live.id, live.seq + 1)), viewer))
    for entry in reversed(newest_first):
        lines += (_line(live, renderer, entry, event) for event in entry.events if _belongs(event))
    return "\n".join([*lines, ""])


def _subtitle(live: LiveTable, viewer: Viewer) -> Words:
    latest = next(live.entries(viewer), None)
    day = languages.written_date(datetime.fromtimestamp(latest.at / 1000 if latest else 0, UTC).date())
    game, names = live.own_game.name, [member.name for member in live.table.people.members]
    if names:
        return _("{game}, played by {names}. Last played {day}.", game=game, names=listed(names), day=day)
    return _("{game}. Last played {day}.", game=game, day=day)


def _standing(newest_first: Iterator[Entry]) -> Iterator[Entry]:
    """An undo takes back the game's lines since the step that it went to, but not what people said."""
    back_to = None
    for entry in newest_first:
        if back_to is not None and entry.seq > back_to:
            yield entry.with_events(event for event in entry.events if event.is_a(*_CHAT))
        else:
            back_to = undone_to(entry.events)
            yield entry


def _belongs(event: Event) -> bool:
    if event.is_a(*_CHAT):
        return not event.audience
    return tells_of_the_game(event) and not event.is_a(Undone)


def _line(live: LiveTable, renderer: Renderer, entry: Entry, event: Event) -> str:
    if said := event.read(Said):
        return "  " + str(
            _("{name}: “{text}”", name=said.by or entry.author, text=messages.written(" ".join(said.text.split())))
        )
    text = renderer.sentence(live.own_game.id, event).striptags()
    if event.is_a(live.own_game.rules.opening, FightShown) or event.kind == _ROUND:
        return f"\n{text}"
    if event.faces:
        return f"  {text} [{' '.join(map(str, event.faces))}]"
    return f"  {text}"
