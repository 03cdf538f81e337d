"""What a save makes of a page: the text is merged with what others saved meanwhile, and stored as a new version."""

import re
from typing import NamedTuple

from msgspec.structs import replace

from engine.core.errors import Refusal, require
from engine.core.messages import Words, _
from webapp.tables.documents import StepDocuments
from webapp.tables.journal import gm_parts, links, merging, versions
from webapp.tables.journal.readers import Reader, VisiblePages, name_key
from webapp.tables.journal.versions import Version
from webapp.tables.parts.journal import Page

MAX_PAGE_LENGTH = 20_000
# A merge keeps both texts, so it may go past that.
MAX_MERGED_LENGTH = 3 * MAX_PAGE_LENGTH
_MAX_FORMER_TITLES = 20
_MAX_OTHERS = 10
_BLANK_LINES = re.compile(r"\n\s*\n")
_AS_GM = Reader("", gm=True)


class Typed(NamedTuple):
    """What a save holds. A part that is None stays as it is."""

    title: str | None
    text: str | None
    picture: str | None


class Editor:
    """One person's changes to pages, in one step."""

    def __init__(self, documents: StepDocuments, visible: VisiblePages, name: Words, seq: int) -> None:
        self._documents, self._visible, self._seq = documents, visible, seq
        self._reader = visible.reader
        self._player = "" if self._reader.gm else name

    def new_page(self, title: str, text: str, picture: str, folder: str) -> Page:
        text = self._checked(text, "")
        written = self._documents.write(Version(self._seq, title, text, picture, self._player))
        page = Page(self._seq, title, "", picture, (), folder, self._reader.person, latest=written, latest_open=written)
        return replace(page, edited_by_players=not self._reader.gm)

    def saved(self, page: Page, typed: Typed, started_from: int | None) -> Page:
        """With no version to start from, what is typed replaces what is there."""
        now = versions.current(self._documents, page, self._reader)
        base = now if started_from is None else self._held(page, started_from)
        title, other_titles = _chosen(base.title if base else None, now.title, typed.title)
        picture, other_pictures = _chosen(base.picture if base else None, now.picture, typed.picture)
        text = now.text if typed.text is None else self._merged(page, base, now, typed.text)
        return replace(
            self._with_version(page, now, title, text, picture),
            other_titles=_without(title, *page.other_titles, *other_titles),
            other_pictures=_without(picture, *page.other_pictures, *other_pictures),
        )

    def restored(self, page: Page, earlier: Version) -> Page:
        now = versions.current(self._documents, page, self._reader)
        return self._with_version(page, now, earlier.title, earlier.text, earlier.picture)

    def _held(self, page: Page, number: int) -> Version | None:
        held = versions.held(self._documents, page, self._reader)
        found = next((version for version in held if version.number <= number), None)
        return found if found and found.number == number else None

    def _merged(self, page: Page, base: Version | None, now: Version, typed: str) -> str:
        text = self._checked(typed, versions.source(base or now, page, self._visible))
        whole = links.with_titles_back(text, (base or now).text, self._visible, by_gm=not page.edited_by_players)
        if base and base.text == now.text:
            return whole
        if base and base.text == whole:
            return now.text
        require(
            len(text) + len(versions.source(now, page, self._visible)) <= MAX_MERGED_LENGTH,
            _("Someone else has added so much to this page that yours no longer fits. Put some of it on a new page."),
        )
        return merging.merged(base.text if base else None, now.text, whole)

    def _checked(self, typed: str, given: str) -> str:
        """`given` is what the editor started with, which may already be past the limit."""
        text = gm_parts.with_plain_newlines(typed)
        require(
            len(text) <= max(MAX_PAGE_LENGTH, len(given)),
            _(
                "That text has {length} characters, and a page holds {limit}. Move some of it to another page.",
                length=f"{len(text):,}",
                limit=f"{MAX_PAGE_LENGTH:,}",
            ),
        )
        if not self._reader.gm and gm_parts.has_marker(text):
            line = next(filter(gm_parts.has_marker, text.split("\n")))
            raise Refusal(_("Only a GM can hide a part of a page. Take the colons out of “{line}”.", line=line[:60]))
        return text

    def _with_version(self, page: Page, now: Version, title: str, text: str, picture: str) -> Page:
        """`now` and `text` are as this editor sees them."""
        if (title, text, picture) == (now.title, now.text, now.picture):
            return page
        whole = now if self._reader.gm else versions.current(self._documents, page, _AS_GM)
        if not self._reader.gm:
            text = merging.with_gm_parts_of(whole.text, text)
        shown = versions.current(self._documents, page, Reader(""))
        is_hidden_change = self._reader.gm and (title, picture) == (now.title, now.picture) and _reads_as(shown, text)
        # A released handout's text becomes its first version.
        previous = page.latest or self._documents.write(whole)
        previous_open = page.latest_open or (self._documents.write(shown) if page.latest else previous)
        written = self._documents.write(Version(self._seq, title, text, picture, self._player, previous, previous_open))
        if is_hidden_change:
            return replace(page, latest=written)
        return replace(
            page,
            title=title,
            text="",
            picture=picture,
            latest=written,
            latest_open=written,
            former_titles=self._former_titles(page, title),
            edited_by_players=page.edited_by_players or not self._reader.gm,
        )

    def _former_titles(self, page: Page, title: str) -> tuple[tuple[str, int], ...]:
        if name_key(title) == name_key(page.title):
            return page.former_titles
        others = [former for former in page.former_titles if name_key(former[0]) != name_key(page.title)]
        return (*others, (page.title, self._seq))[-_MAX_FORMER_TITLES:]


def _chosen(base: str | None, saved: str, typed: str | None) -> tuple[str, tuple[str, ...]]:
    """The title or picture to use, and the other if both people changed it."""
    if typed is None or typed in (base, saved):
        return saved, ()
    if saved == base or not saved:
        return typed, ()
    return saved, (typed,) if typed else ()


def _without(chosen: str, *others: str) -> tuple[str, ...]:
    return tuple(other for other in dict.fromkeys(others) if other != chosen)[-_MAX_OTHERS:]


def _reads_as(shown: Version, text: str) -> bool:
    """Adding a part for the GM often adds blank lines too."""
    before, after = (_BLANK_LINES.sub("\n\n", f"\n\n{each}\n\n") for each in (shown.text, gm_parts.open_text(text)))
    return before == after
