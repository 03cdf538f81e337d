"""Writing the journal's pages, filing them in folders, and deleting them."""

from msgspec.structs import replace

from engine.core.errors import Late, NotYours, require
from engine.core.game.steps import Step
from engine.core.messages import _
from webapp.tables.commands.journal import DeletePage, MoveFolder, MovePage, RestorePage, SavePage
from webapp.tables.handlers.portraits import check_picture
from webapp.tables.journal import versions
from webapp.tables.journal.editing import Editor, Typed
from webapp.tables.journal.readers import NO_SUCH_PAGE, VisiblePages, pages_for
from webapp.tables.parts.journal import Page
from webapp.tables.request import Request, step_to
from webapp.tables.table import Table

# Each has a limit of their own, so that no refusal tells a player how many pages the GM has.
MAX_GM_PAGES, MAX_PAGES_A_PLAYER, MAX_PAGES_OF_ALL_PLAYERS = 3000, 200, 2000
MAX_FOLDER_DEPTH, MAX_FOLDER_NAME_LENGTH = 6, 40


def save(request: Request, command: SavePage) -> Step[Table]:
    title = None if command.title is None else " ".join(command.title.split())
    if not command.page:
        return _add(request, title or "", command)
    page = _edited_by_sender(request, command.page)
    require(not command.folder, _("A page changes its folder by “move_page”."))
    if command.picture != page.picture:
        check_picture(request, command.picture or "")
    page = _editor(request).saved(page, Typed(title, command.text, command.picture), command.version)
    if command.settles == "title":
        page = replace(page, other_titles=())
    elif command.settles == "picture":
        page = replace(page, other_pictures=())
    return step_to(with_pages(request.table, page))


def move(request: Request, command: MovePage) -> Step[Table]:
    page = kept_by_sender(request, command.page)
    return step_to(with_pages(request.table, replace(page, folder=_folder(command.folder))))


def move_folder(request: Request, command: MoveFolder) -> Step[Table]:
    """Other people's pages stay where they are."""
    visible, old, new = _visible(request), _folder(command.folder), _folder(command.to)
    within = [page for page in visible.by_id.values() if f"{page.folder}/".startswith(f"{old}/") and old]
    moved = [
        replace(page, folder=_folder(new + page.folder.removeprefix(old)))
        for page in filter(visible.reader.keeps, within)
    ]
    if not moved:
        raise Late(_("You have no page in that folder."))
    return step_to(with_pages(request.table, *moved))


def delete(request: Request, command: DeletePage) -> Step[Table]:
    table = request.table
    if command.for_good:
        gone = _visible(request).deleted.get(command.page) or kept_by_sender(request, command.page)
        table = table.with_journal(pages=tuple(page for page in table.journal.pages if page is not gone))
    else:
        gone = kept_by_sender(request, command.page)
        table = with_pages(table, replace(gone, deleted=True))
    return step_to(table.with_journal(showing=None) if table.journal.is_showing(gone) else table)


def restore(request: Request, command: RestorePage) -> Step[Table]:
    visible = _visible(request)
    if command.version is None:
        if command.page not in visible.deleted:
            raise Late(_("That page is not among your deleted ones."))
        return step_to(with_pages(request.table, replace(visible.deleted[command.page], deleted=False)))
    page = _edited_by_sender(request, command.page)
    for version in versions.history(request.documents, page, visible.reader):
        if version.number == command.version:
            return step_to(with_pages(request.table, _editor(request).restored(page, version)))
    raise Late(_("That is not among this page’s earlier versions."))


def kept_by_sender(request: Request, page_id: int) -> Page:
    page = _read_by_sender(request, page_id)
    if not _visible(request).reader.keeps(page):
        raise NotYours(_("That page is someone else’s to share, move or delete."))
    return page


def with_pages(table: Table, *changed: Page) -> Table:
    by_id = {page.id: page for page in changed}
    return table.with_journal(pages=tuple(by_id.get(page.id, page) for page in table.journal.pages))


def _add(request: Request, title: str, command: SavePage) -> Step[Table]:
    table, text, picture = request.table, command.text or "", command.picture or ""
    require(title, _("A page needs a title."))
    _check_room(table, _visible(request).reader.person)
    check_picture(request, picture)
    page = _editor(request).new_page(title, text, picture, _folder(command.folder))
    return step_to(table.with_journal(pages=(*table.journal.pages, page)))


def _check_room(table: Table, author: str) -> None:
    authors = [page.author for page in table.journal.pages]
    limit = MAX_PAGES_A_PLAYER if author else MAX_GM_PAGES
    require(
        authors.count(author) < limit,
        _(
            "You have {limit} pages, which is the limit. Deleted ones count, so delete some for good.",
            limit=f"{limit:,}",
        ),
    )
    require(
        not author or len(authors) - authors.count("") < MAX_PAGES_OF_ALL_PLAYERS,
        _(
            "The players have {limit} pages between them, which is the limit. Delete some for good.",
            limit=f"{MAX_PAGES_OF_ALL_PLAYERS:,}",
        ),
    )


def _folder(typed: str) -> str:
    names = [name for part in typed.split("/") if (name := " ".join(part.split()))]
    require(len(names) <= MAX_FOLDER_DEPTH, _("Folders go at most {limit} deep.", limit=MAX_FOLDER_DEPTH))
    require(
        all(len(name) <= MAX_FOLDER_NAME_LENGTH for name in names),
        _("A folder’s name has at most {limit} characters.", limit=MAX_FOLDER_NAME_LENGTH),
    )
    return "/".join(names)


def _visible(request: Request) -> VisiblePages:
    return pages_for(request.table, request.who.viewer)


def _editor(request: Request) -> Editor:
    return Editor(request.documents, _visible(request), request.who.name, request.next_seq)


def _read_by_sender(request: Request, page_id: int) -> Page:
    """A hidden page is refused in the same words as one that never was."""
    if page := _visible(request).by_id.get(page_id):
        return page
    raise Late(NO_SUCH_PAGE)


def _edited_by_sender(request: Request, page_id: int) -> Page:
    page = _read_by_sender(request, page_id)
    if not _visible(request).reader.edits(page):
        raise NotYours(_("You may read that page, but not edit it."))
    return page
