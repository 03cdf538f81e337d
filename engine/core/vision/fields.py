"""A field is all that can be seen from one place, in full light."""

from engine.core.game.ui import Place
from engine.core.vision.masks import Lattice, Mask

Box = tuple[float, float, float, float]


class Field:
    def __init__(self, lattice: Lattice, at: Place, mask: Mask, bounds: Box) -> None:
        self.lattice, self.at, self.mask = lattice, at, mask
        # No door outside these makes any difference to it.
        self.bounds = bounds
        self._within: dict[float, Mask] = {}

    def within(self, distance: float) -> Mask:
        if distance not in self._within:
            self._within[distance] = self.mask & self.lattice.stroke((self.at,), distance)
        return self._within[distance]

    def sees(self, place: Place, radius: float = 0.0) -> bool:
        """Whether a point, or a round base, is in view."""
        return self.lattice.cell_at(place) in self.mask
