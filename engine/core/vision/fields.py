"""A field is all that can be seen from one place, in full light."""

from engine.core.game.ui import Place
from engine.core.vision.masks import Lattice, Mask
from engine.core.vision.state import MapPiece

Box = tuple[float, float, float, float]


class Field:
    def __init__(self, lattice: Lattice, at: Place, mask: Mask, bounds: Box) -> None:
        self.lattice, self.at, self.mask = lattice, at, mask
        # No door outside these makes any difference to it.
        left, top, right, bottom = map(float, bounds)
        self.bounds = left, top, right, bottom
        self._within: dict[float, Mask] = {}
        self._last_looked_for: tuple[MapPiece, ...] = ()
        self._last_found: list[MapPiece] = []

    def among(self, pieces: tuple[MapPiece, ...]) -> list[MapPiece]:
        """Those in view. At each step of a move, all the mover's allies look for the same pieces again."""
        if pieces != self._last_looked_for:
            left, top, right, bottom = self.bounds
            near = [
                piece
                for piece in pieces
                if left - piece.radius <= piece.at[0] <= right + piece.radius
                and top - piece.radius <= piece.at[1] <= bottom + piece.radius
            ]
            self._last_looked_for, self._last_found = pieces, self._in_view(near)
        return self._last_found

    def _in_view(self, pieces: list[MapPiece]) -> list[MapPiece]:
        return [piece for piece in pieces if self.sees(piece.at, piece.radius)]

    def within(self, distance: float) -> Mask:
        if distance not in self._within:
            self._within[distance] = self.mask & self.lattice.stroke((self.at,), distance)
        return self._within[distance]

    def sees(self, place: Place, radius: float = 0.0) -> bool:
        """Whether a point, or a round base, is in view."""
        return self.lattice.cell_at(place) in self.mask
