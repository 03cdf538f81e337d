"""One socket at a table: whose it is, what its page has open, and what it has been sent."""

import logging
from dataclasses import dataclass, field

from engine.core.errors import Refusal
from engine.core.game.ui import Region
from engine.core.language import Language
from webapp.common.statuses import SERVER_FAULT, status_of
from webapp.render import panes
from webapp.render.panes import Content, Form, PaneName
from webapp.render.renderer import Renderer
from webapp.tables.access import Caller, Participant
from webapp.tables.live_table import LiveTable

_logger = logging.getLogger(__name__)


@dataclass
class OpenPane:
    name: PaneName
    # The page's own number for its request, by which it ignores what was drawn for an earlier one.
    serial: int
    form: Form
    # The status and the content that the page was last sent.
    has: tuple[int, Content] | None = None

    def update(self, live: LiveTable, who: Participant, renderer: Renderer) -> dict[str, object] | None:
        """What to send the page, unless it has that already."""
        try:
            now = 200, panes.content(self.name, live, who, self.form)
        except Refusal as refusal:
            now = status_of(refusal), str(refusal.reason)
        except Exception:
            # One page's pane must not cost the others their push.
            _logger.exception("Could not work out the pane %s at table %s", self.name, live.id)
            now = 500, str(SERVER_FAULT)
        if now == self.has:
            return None
        self.has = now
        return {"name": self.name, "serial": self.serial, "status": now[0], "text": panes.drawn(renderer, now[1])}


@dataclass
class Watcher:
    caller: Caller
    language: Language
    # It counts only its own pushes, so a step that it may not see never looks like a lost one.
    pushes: int = 0
    has: dict[str, Region] = field(default_factory=dict)
    # The GM screen is worked out only while it is open.
    gm_screen_open: bool = False
    # Its page is in the background, so nobody sees what it is pushed.
    hidden: bool = False
    panes: dict[PaneName, OpenPane] = field(default_factory=dict)
