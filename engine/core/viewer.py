"""Who is looking or acting, and who may know a thing."""

from collections.abc import Container

from engine.core.data import Data


class Viewer(Data, frozen=True):
    seats: tuple[str, ...] = ()
    gm: bool = False
    # At a table with no GM, a player may propose the changes that a GM could make.
    proposes: bool = False

    @property
    def amends(self) -> bool:
        return self.gm or self.proposes

    def controls(self, seat: str) -> bool:
        return self.gm or seat in self.seats

    def runs(self, seat: str, taken: Container[str]) -> bool:
        """A GM controls every seat, but is expected to play only the empty ones."""
        return seat in self.seats or (self.gm and seat not in taken)


class Audience(Data, frozen=True):
    """Those who share a secret."""

    seats: tuple[str, ...] = ()
    gm: bool = True

    def admits(self, viewer: Viewer) -> bool:
        return (self.gm and viewer.gm) or any(seat in self.seats for seat in viewer.seats)


class Seat(Data, frozen=True):
    id: str
    name: str
    emblem: str = ""
    blurb: str = ""
    gm_only: bool = False
    benched: bool = False


PUBLIC = Viewer()
GM = Viewer(gm=True)
