"""Which pages a viewer has, and what they may do with each. All else in the journal works from these alone."""

from functools import cached_property, lru_cache
from itertools import takewhile
from typing import NamedTuple
from zlib import crc32

from cachetools import LRUCache

from engine.core.game.viewer import Viewer
from engine.core.language import Language, current_language
from engine.core.messages import _
from engine.core.words import folded
from webapp.tables.parts.journal import EVERYONE, Page
from webapp.tables.parts.people import People
from webapp.tables.table import Table

SEAT = "seat:"
NO_SUCH_PAGE = _("That page is no longer there.")


class Reader(NamedTuple):
    """The GM and a display are no `person`."""

    person: str
    gm: bool = False
    # Only for the host of a table with no GM, who keeps the pages of those who are no longer among these.
    members: frozenset[str] | None = None

    def keeps(self, page: Page) -> bool:
        """May share, move and delete it."""
        if self.gm or (self.person and page.author == self.person):
            return True
        is_a_members = bool(page.author) and not page.author.startswith(SEAT)
        return is_a_members and self.members is not None and page.author not in self.members

    def reads(self, page: Page) -> bool:
        return not page.deleted and (EVERYONE in page.shown_to or self.person in page.shown_to or self.keeps(page))

    def edits(self, page: Page) -> bool:
        is_editor = bool(self.person) and (EVERYONE in page.editors or self.person in page.editors)
        return self.reads(page) and (is_editor or self.keeps(page))

    def has_since(self, page: Page) -> int:
        """The step that gave them the page, or 0 if it is their own or the step is not known."""
        if self.keeps(page):
            return 0
        steps = dict(page.given)
        return min((steps.get(to, 0) for to in (EVERYONE, self.person) if to in page.shown_to), default=0)

    def version(self, page: Page) -> int:
        """The step at which it last changed, as they see it. It is 0 for a released handout that was never edited."""
        document = page.latest if self.gm else page.latest_open
        return document.seq if document else 0


class VisiblePages:
    """One reader's pages. The same object serves until a page changes, so it can be an input of `remembered`."""

    def __init__(self, pages: tuple[Page, ...], reader: Reader) -> None:
        self._pages = pages
        self.reader = reader

    @cached_property
    def by_id(self) -> dict[int, Page]:
        """Oldest first."""
        return {page.id: page for page in self._pages if self.reader.reads(page)}

    @cached_property
    def deleted(self) -> dict[int, Page]:
        """Those that they can bring back."""
        return {page.id: page for page in self._pages if page.deleted and self.reader.keeps(page)}

    @cached_property
    def checksum(self) -> int:
        """It changes when they gain or lose a page."""
        return crc32(str(list(self.by_id)).encode())

    @cached_property
    def pictures(self) -> frozenset[str]:
        pages = (*self.by_id.values(), *self.deleted.values())
        return frozenset(picture for page in pages for picture in (page.picture, *page.other_pictures))

    def named(self, name: str, *, by_gm: bool) -> Page | None:
        """The page that a link names: the oldest with that title, or else the last to have had it.

        A title from before the reader had the page counts only in what the GM wrote, or they could try guesses.
        """
        key = name_key(name)
        if key in self._by_name:
            return self._by_name[key]
        for until, page in self._by_former_title.get(key, ()):
            if by_gm or until > self.reader.has_since(page):
                return page
        # A sample's text links to the other pages by their titles in the same language.
        if current_language().samples and (linked := self._by_translated_title(current_language()).get(key)):
            return linked
        # Its folder may have changed since.
        return self.named(name.rpartition("/")[2], by_gm=by_gm) if "/" in name else None

    def name_for(self, page: Page) -> str:
        """What to write in a link to it."""
        title = page.title.translate(_NOT_IN_A_LINK)
        is_enough = self._by_name.get(name_key(title)) is page
        return title if is_enough else f"{page.folder.translate(_NOT_IN_A_LINK)}/{title}"

    @cached_property
    def _by_name(self) -> dict[str, Page]:
        newest_first = list(reversed(self.by_id.values()))
        with_folders = {name_key(f"{page.folder}/{page.title}"): page for page in newest_first}
        return with_folders | {name_key(page.title): page for page in newest_first}

    def _by_translated_title(self, language: Language) -> dict[str, Page]:
        return {name_key(language.sample(page.title)): page for page in takewhile(_is_a_samples, self.by_id.values())}

    @cached_property
    def _by_former_title(self) -> dict[str, list[tuple[int, Page]]]:
        renamings = [(until, title, page) for page in self.by_id.values() for title, until in page.former_titles]
        found: dict[str, list[tuple[int, Page]]] = {}
        for until, title, page in sorted(renamings, key=lambda renaming: -renaming[0]):
            found.setdefault(name_key(title), []).append((until, page))
        return found


class News(NamedTuple):
    page: Page
    # The reader did not have it before. Otherwise it has changed.
    is_new: bool
    seq: int


_NOT_IN_A_LINK = str.maketrans("[]|", "()/", "\\")
# By the identity of a table's pages, which each value keeps alive.
_recent: LRUCache[tuple[int, Reader], VisiblePages] = LRUCache(256)


@lru_cache(maxsize=16_384)
def name_key(name: str) -> str:
    return " ".join(folded(name.translate(_NOT_IN_A_LINK)).split())


def _is_a_samples(page: Page) -> bool:
    return page.id < 0


def reader_of(table: Table, viewer: Viewer) -> Reader:
    if viewer.gm:
        return Reader("", gm=True)
    if viewer.person and viewer.person == table.people.host:
        return Reader(viewer.person, members=frozenset(member.id for member in table.people.members))
    return Reader(viewer.person)


def pages_for(table: Table, viewer: Viewer) -> VisiblePages:
    key = (id(table.journal.pages), reader_of(table, viewer))
    if key not in _recent:
        _recent[key] = VisiblePages(table.journal.pages, key[1])
    return _recent[key]


def news_since(table: Table, viewer: Viewer, seq: int) -> list[News]:
    """The pages that changed or were given to this viewer after this step, newest first."""
    visible = pages_for(table, viewer)
    found = []
    for page in visible.by_id.values():
        # A page's id is the step that made it.
        gained = max(visible.reader.has_since(page), page.id)
        latest = max(gained, visible.reader.version(page))
        if latest > seq:
            found.append(News(page, gained > seq, latest))
    return sorted(found, key=lambda news: -news.seq)


def holders(people: People, page: Page) -> tuple[str, ...]:
    """Those it is shown to, without anyone who has been removed from the table."""
    return tuple(to for to in page.shown_to if to == EVERYONE or to.startswith(SEAT) or people.member(to))
