"""What a game with fog gives its pages, and the web application that cuts its picture."""

from abc import ABC, abstractmethod
from collections.abc import Collection

from engine.core.content.floor_plans import Backdrop, Light
from engine.core.data import Data
from engine.core.game.rules import View
from engine.core.game.ui import Ui
from engine.core.vision.masks import Lattice, Mask
from engine.core.vision.shares import Share
from engine.core.vision.state import FogMode


class FogLayer(Data, frozen=True):
    """What a script needs to draw fog. Each mask is as `Mask.packed` gives it."""

    lattice: Lattice
    mode: FogMode
    dark: bool
    # For the GM: draw the players' fog as a tint, and hide nothing.
    tint: bool
    seen: str
    known: str
    lit: str
    lights: tuple[Light, ...]


class PictureCut(Data, frozen=True):
    """The part of a backdrop that a viewer may have. The GM's view has the picture's hash, and this does not."""

    backdrop: Backdrop
    lattice: Lattice
    known: Mask


class FogUi(Ui[View], ABC):
    """The `Ui` of a game that has fog."""

    mapped = True

    @abstractmethod
    def share(self, view: View) -> Share | None:
        """The one in the view, if the game at this table uses fog."""

    @abstractmethod
    def backdrop(self, view: View) -> Backdrop | None:
        """The map's picture, as the view has it."""

    def pictures(self, view: View) -> Collection[str]:
        return (backdrop.picture,) if (backdrop := self.backdrop(view)) else ()

    def fog_layer(self, view: View) -> FogLayer | None:
        """The value of the region that draws the fog. With fog off there is none."""
        share = self.share(view)
        if not share or share.mode == "off":
            return None
        masks = share.seen.packed, share.known.packed, share.lit.packed
        dark = share.dark and share.mode == "sight"
        return FogLayer(share.lattice, share.mode, dark, share.whole, *masks, (*share.lights, *share.carried_lights))

    def picture_cut(self, view: View) -> PictureCut | None:
        """None if there is no picture, or the viewer may have all of it."""
        share, backdrop = self.share(view), self.backdrop(view)
        return PictureCut(backdrop, share.lattice, share.known) if share and share.hides and backdrop else None
