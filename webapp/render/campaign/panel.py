"""The campaign panel: a pane that shows one section at a time."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from engine.core.errors import NotYours
from engine.core.game.ui import Region
from engine.core.messages import Words, _
from webapp.render.campaign import chronicle, journal, party, scenes
from webapp.tables.access import DISPLAY_ONLY_WATCHES, Participant
from webapp.tables.live_table import LiveTable


class _Section(NamedTuple):
    label: Words
    # It is given the query of the link that opened it.
    content: Callable[[LiveTable, Participant, Mapping[str, str]], Region]
    is_for: Callable[[LiveTable, Participant], bool] = lambda _live, _who: True


# The first that a person has is the one that the panel opens with.
_SECTIONS = {
    "scenes": _Section(_("Scenes"), scenes.content, lambda _live, who: who.manages),
    "party": _Section(_("Party"), party.content),
    "journal": _Section(_("Journal"), journal.content),
    "chronicle": _Section(_("Chronicle"), chronicle.content),
}


def content(live: LiveTable, who: Participant, asked: Mapping[str, str]) -> Region:
    if who.mode == "display":
        raise NotYours(DISPLAY_ONLY_WATCHES)
    sections = {name: section for name, section in _SECTIONS.items() if section.is_for(live, who)}
    shown = asked["section"] if asked.get("section") in sections else next(iter(sections))
    value = {
        "tabs": [(name, section.label) for name, section in sections.items()],
        "shown": shown,
        "content": sections[shown].content(live, who, asked),
    }
    return Region("table/campaign/panel.html", value)
