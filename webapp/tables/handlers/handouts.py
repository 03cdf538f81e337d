"""Writing handouts, and revealing them."""

from msgspec.structs import replace

from engine.core.errors import Late, require
from engine.core.game.events import event
from engine.core.game.steps import Step
from engine.core.game.viewer import Audience
from engine.core.messages import _
from webapp.tables.commands import DeleteHandout, RevealHandout, SaveHandout, ShowNow
from webapp.tables.events import HandoutRevealed
from webapp.tables.handlers.portraits import check_picture
from webapp.tables.parts.journal import EVERYONE, Page
from webapp.tables.request import Request, step_to
from webapp.tables.seats import player_seats
from webapp.tables.table import Table
from webapp.tables.visibility import holders

MAX_HANDOUTS = 300


def save(request: Request, change: SaveHandout) -> Step[Table]:
    table, handouts = request.table, request.table.journal.pages
    check_picture(request, change.picture)
    require(change.text.strip() or change.picture, _("A handout needs some text or a picture."))
    title = " ".join(change.title.split())
    if change.handout:
        edited = replace(_find(table, change.handout), title=title, text=change.text, picture=change.picture)
        return step_to(_with_handout(table, edited))
    require(len(handouts) < MAX_HANDOUTS, _("A table holds at most {limit} handouts.", limit=MAX_HANDOUTS))
    new = Page(request.next_seq, title, change.text, change.picture, ())
    return step_to(table.with_journal(pages=(*handouts, new)))


def reveal(request: Request, change: RevealHandout) -> Step[Table]:
    table, handout = request.table, _find(request.table, change.handout)
    members = [member.id for member in table.people.members]
    seats = [f"seat:{seat.id}" for seat in player_seats(table, request.game)]
    require(change.to in (EVERYONE, *members, *seats), _("There is no such person at this table."))
    if not change.shown:
        return step_to(_taken_back(table, handout, change.to))
    shown = replace(handout, shown_to=tuple(dict.fromkeys((*handout.shown_to, change.to))))
    audience = None if change.to == EVERYONE else Audience(people=(change.to,))
    return step_to(_with_handout(table, shown), event(HandoutRevealed(handout.title, handout.id)).kept_for(audience))


def show_now(request: Request, change: ShowNow) -> Step[Table]:
    """To those who have it, or to everyone if nobody does."""
    table = request.table
    if not change.handout:
        return step_to(table.with_journal(showing=None))
    handout = _find(table, change.handout)
    step = step_to(table) if holders(table, handout) else reveal(request, RevealHandout(handout.id))
    return Step(step.state.with_journal(showing=(handout.id, request.next_seq)), step.events)


def delete(request: Request, change: DeleteHandout) -> Step[Table]:
    table, deleted = request.table, _find(request.table, change.handout)
    left = tuple(handout for handout in table.journal.pages if handout is not deleted)
    return step_to(table.with_journal(pages=left))


def _taken_back(table: Table, handout: Page, person: str) -> Table:
    if person == EVERYONE:
        had: tuple[str, ...] = ()
    elif EVERYONE in handout.shown_to:
        had = tuple(member.id for member in table.people.members)
    else:
        had = holders(table, handout)
    left = tuple(other for other in had if other != person)
    if not left and table.journal.is_showing(handout):
        # Otherwise it would spring open again if it were revealed later.
        table = table.with_journal(showing=None)
    return _with_handout(table, replace(handout, shown_to=left))


def _find(table: Table, handout_id: int) -> Page:
    for handout in table.journal.pages:
        if handout.id == handout_id:
            return handout
    raise Late(_("That handout is no longer there."))


def _with_handout(table: Table, changed: Page) -> Table:
    handouts = tuple(changed if handout.id == changed.id else handout for handout in table.journal.pages)
    return table.with_journal(pages=handouts)
