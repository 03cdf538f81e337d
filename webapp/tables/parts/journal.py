"""What people have written, drawn and uploaded for the others to see."""

from msgspec import field

from engine.core.data import Data
from engine.core.game.viewer import Viewer

EVERYONE = "everyone"
# A third number is a height, for a map that has one.
MapPoint = tuple[float, ...]


class Handout(Data, frozen=True):
    id: int
    title: str
    text: str
    picture: str
    # People, or `EVERYONE`.
    shown_to: tuple[str, ...] = ()

    def is_for(self, viewer: Viewer) -> bool:
        return viewer.gm or EVERYONE in self.shown_to or viewer.person in self.shown_to


class Drawing(Data, frozen=True):
    id: int
    person: str
    points: tuple[MapPoint, ...]


class Journal(Data, frozen=True):
    handouts: tuple[Handout, ...] = ()
    # The handout that is open on its readers' screens, and the step that opened it.
    showing: tuple[int, int] | None = field(default=None, name="spotlight")
    # A picture for a piece, by the piece's id.
    portraits: dict[str, str] = field(default_factory=dict)
    drawings: tuple[Drawing, ...] = ()

    def handouts_for(self, viewer: Viewer) -> list[Handout]:
        return [handout for handout in self.handouts if handout.is_for(viewer)]

    def is_showing(self, handout: Handout) -> bool:
        return self.showing is not None and self.showing[0] == handout.id
