"""A page's versions. Each is a document, which names the one before it."""

from collections.abc import Collection, Iterator
from itertools import islice
from typing import Protocol, TypeVar

from msgspec.structs import replace

from engine.core.data import Data
from engine.core.language import sample_text
from engine.core.messages import Words
from webapp.common.names import Names
from webapp.tables.documents import Documents
from webapp.tables.journal import gm_parts, links
from webapp.tables.journal.readers import Reader, VisiblePages
from webapp.tables.parts.documents import DocumentId
from webapp.tables.parts.journal import Page

T = TypeVar("T")
# How far back a list of versions goes, and the search for the one that a save started from.
MAX_VERSIONS = 50


class Version(Data, frozen=True):
    # The step that saved it, or 0 for a released handout.
    number: int
    title: str
    text: str
    picture: str = ""
    # The name of the player who saved it. The GM has none.
    player: Words = ""
    previous: DocumentId | None = None
    # The latest earlier one in which something changed that players see.
    previous_open: DocumentId | None = None

    @property
    def saved_by(self) -> Words:
        return self.player or Names.gm


class Readable(Protocol):
    def read(self, wanted: DocumentId, kind: type[T]) -> T: ...


def current(documents: Readable, page: Page, reader: Reader) -> Version:
    """With only the open text, for a player. Theirs is the same document until something changes that they see."""
    document = _document(page, reader)
    return _for(reader, documents.read(document, Version)) if document else _released(page)


def all_current(documents: Documents, pages: Collection[Page], reader: Reader) -> dict[int, Version]:
    """By the page's id."""
    wanted = {page.id: document for page in pages if (document := _document(page, reader))}
    read = documents.read_all(wanted.values(), Version)
    return {page.id: _for(reader, read[wanted[page.id]]) if page.id in wanted else _released(page) for page in pages}


def held(documents: Readable, page: Page, reader: Reader) -> Iterator[Version]:
    """Newest first, back to the one that the reader was given."""
    return islice(_back_from(current(documents, page, reader), documents, reader, reader.has_since(page)), MAX_VERSIONS)


def history(documents: Readable, page: Page, reader: Reader) -> Iterator[Version]:
    """Those that the reader may look at. A player's end at the GM's latest, which may have taken a secret out."""
    for version in held(documents, page, reader):
        yield version
        if not (reader.gm or version.player):
            return


def source(version: Version, page: Page, visible: VisiblePages) -> str:
    """The Markdown that this reader is given, in the editor or by the API."""
    return links.withholding_titles(version.text, visible, by_gm=not page.edited_by_players)


def _back_from(version: Version, documents: Readable, reader: Reader, since: int) -> Iterator[Version]:
    yield version
    while version.number > since and (previous := version.previous if reader.gm else version.previous_open):
        version = _for(reader, documents.read(previous, Version))
        yield version


def _document(page: Page, reader: Reader) -> DocumentId | None:
    return page.latest if reader.gm else page.latest_open


def _for(reader: Reader, version: Version) -> Version:
    if (text := sample_text(version.text)) is not version.text:
        version = replace(version, text=text)
    return version if reader.gm else replace(version, text=gm_parts.open_text(version.text))


def _released(page: Page) -> Version:
    """It was written before any marker meant something."""
    return Version(0, page.title, gm_parts.without_markers(gm_parts.with_plain_newlines(page.text)), page.picture)
