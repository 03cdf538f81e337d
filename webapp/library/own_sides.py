"""What a seat plays at a table, as a thing for its player's library."""

from engine.core.content.drafts import Draft
from engine.core.errors import NotYours
from engine.core.language import current_language
from engine.core.messages import _
from webapp.library import sources
from webapp.storage.store import as_json
from webapp.tables.access import Participant, digest
from webapp.tables.live_table import LiveTable


def own_side(live: LiveTable, who: Participant, seat: str) -> tuple[Draft, str]:
    """What a seat plays, and a hash that stays the same until that changes."""
    live = live.in_own_game()
    schema, view = live.game.content, live.view(who.viewer)
    playable = [each.id for each in live.game.rules.seats(view) if not each.gm_only]
    if seat not in playable or not who.viewer.controls(seat):
        raise NotYours(_("That is not your seat."))
    draft = Draft.of(schema.forms, schema.side, schema.own(view, seat))
    draft = Draft.of(draft.forms, draft.kind, sources.detached(draft, [draft.root], draft.root.form)[0])
    return sources.worded(draft, current_language()), digest(live.id, seat, as_json(draft.raw))
