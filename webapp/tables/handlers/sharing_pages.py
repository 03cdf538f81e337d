"""Choosing who reads a page and who edits it, and opening one on their screens."""

from collections.abc import Iterable

from msgspec.structs import replace

from engine.core.errors import require
from engine.core.game.events import event
from engine.core.game.steps import Step
from engine.core.game.viewer import Audience
from engine.core.messages import _
from webapp.tables.commands.journal import LetEdit, SharePage, ShowNow
from webapp.tables.events import HandoutRevealed
from webapp.tables.handlers.writing_pages import kept_by_sender, with_pages
from webapp.tables.journal.readers import SEAT, Reader, holders
from webapp.tables.parts.journal import EVERYONE, Page
from webapp.tables.request import Request, step_to
from webapp.tables.seats import player_seats
from webapp.tables.table import Table


def share(request: Request, command: SharePage) -> Step[Table]:
    page = kept_by_sender(request, command.page)
    _check_person(request, command.to)
    return _given(request, page, command.to) if command.shown else step_to(_taken_back(request.table, page, command.to))


def let_edit(request: Request, command: LetEdit) -> Step[Table]:
    """Someone who is named as an editor is given the page too."""
    table, page, to = request.table, kept_by_sender(request, command.page), command.to
    _check_person(request, to)
    if not command.edits:
        editors = _by_name(table, holders(table.people, page)) if EVERYONE in page.editors else page.editors
        return step_to(with_pages(table, replace(page, editors=_others(editors, to))))
    page = replace(page, editors=tuple(dict.fromkeys((*page.editors, to))))
    if to == EVERYONE or Reader(to).reads(page):
        return step_to(with_pages(table, page))
    return _given(request, page, to)


def show_now(request: Request, change: ShowNow) -> Step[Table]:
    """To those who have it, or to everyone if nobody does."""
    table = request.table
    if not change.handout:
        return step_to(table.with_journal(showing=None))
    page = kept_by_sender(request, change.handout)
    step = step_to(table) if holders(table.people, page) else _given(request, page, EVERYONE)
    return Step(step.state.with_journal(showing=(page.id, request.next_seq)), step.events)


def _check_person(request: Request, to: str) -> None:
    members = [member.id for member in request.table.people.members]
    seats = [SEAT + seat.id for seat in player_seats(request.table, request.game)]
    require(to in (EVERYONE, *members, *seats), _("There is no such person at this table."))


def _given(request: Request, page: Page, to: str) -> Step[Table]:
    viewer = request.who.viewer
    if to not in page.shown_to:
        page = replace(page, shown_to=(*page.shown_to, to), given=(*page.given, (to, request.next_seq)))
    audience = None if to == EVERYONE else Audience(people=(to,) if viewer.gm else (to, viewer.person))
    logged = HandoutRevealed(page.title, page.id, "" if viewer.gm else request.who.name)
    return step_to(with_pages(request.table, page), event(logged).kept_for(audience))


def _taken_back(table: Table, page: Page, person: str) -> Table:
    had = holders(table.people, page)
    left = _others(_by_name(table, had), person)
    if not left and table.journal.is_showing(page):
        # Otherwise it would spring open again if it were revealed later.
        table = table.with_journal(showing=None)
    given = tuple((other, Reader(other).has_since(page)) for other in left)
    editors = tuple(editor for editor in page.editors if editor in left or (editor == EVERYONE and left))
    return with_pages(table, replace(page, shown_to=left, given=given, editors=editors))


def _by_name(table: Table, people: tuple[str, ...]) -> tuple[str, ...]:
    """With each member in the place of `EVERYONE`."""
    return tuple(member.id for member in table.people.members) if EVERYONE in people else people


def _others(people: Iterable[str], person: str) -> tuple[str, ...]:
    return () if person == EVERYONE else tuple(other for other in people if other != person)
