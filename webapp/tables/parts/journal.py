"""What people have written, drawn and uploaded for the others to see."""

from msgspec import field

from engine.core.data import Data
from webapp.tables.parts.documents import DocumentId

EVERYONE = "everyone"
# A third number is a height, for a map that has one.
MapPoint = tuple[float, ...]


class Page(Data, frozen=True, omit_defaults=True):
    """What a table keeps of a page. Its text is in a document."""

    id: int
    title: str
    # Only a released handout has its text here, until it is first edited.
    text: str
    picture: str
    # People, or `EVERYONE`.
    shown_to: tuple[str, ...]
    # With a slash between a folder and the one within it.
    folder: str = ""
    # The player whose page it is. The GM is no person.
    author: str = ""
    # People, or `EVERYONE` for all who read it.
    editors: tuple[str, ...] = ()
    # The step at which each of `shown_to` was given it.
    given: tuple[tuple[str, int], ...] = ()
    latest: DocumentId | None = None
    # The latest version in which something changed that players see.
    latest_open: DocumentId | None = None
    # Each with the step that replaced it. Links that name one still work.
    former_titles: tuple[tuple[str, int], ...] = ()
    # What someone else chose at the same time, until an editor picks one.
    other_titles: tuple[str, ...] = ()
    other_pictures: tuple[str, ...] = ()
    edited_by_players: bool = False
    # It can still be brought back.
    deleted: bool = False


class Drawing(Data, frozen=True):
    id: int
    person: str
    points: tuple[MapPoint, ...]


class Journal(Data, frozen=True):
    pages: tuple[Page, ...] = field(default=(), name="handouts")
    # The page that is open on its readers' screens, and the step that opened it.
    showing: tuple[int, int] | None = field(default=None, name="spotlight")
    # A picture for a piece, by the piece's id.
    portraits: dict[str, str] = field(default_factory=dict)
    # Where a portrait's crop has been moved to, by the picture's name.
    crops: dict[str, int] = field(default_factory=dict)
    drawings: tuple[Drawing, ...] = ()

    def is_showing(self, page: Page) -> bool:
        return self.showing is not None and self.showing[0] == page.id
