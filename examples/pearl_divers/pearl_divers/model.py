from typing import Annotated

from msgspec import Meta

from engine.api import SECRET, BaseScenario, Caption, Command, Data, Facts, Piece, PieceState, _


class Options(Data, frozen=True):
    rounds: Annotated[int, Meta(ge=1, le=9), Caption(_("Rounds"))] = 3


class Scenario(BaseScenario, frozen=True):
    divers: tuple[str, ...]
    options: Options = Options()


class Diver(Piece, frozen=True):
    pearls: Annotated[int, Meta(ge=0), Caption(_("Pearls"))] = 0
    breath: Annotated[int, Meta(ge=0, le=9), Caption(_("Breath"))] = 1
    pocket: Annotated[int, Meta(ge=0, le=6), Caption(_("In the pocket")), SECRET] = 0
    dives: int = 0


class Reef(PieceState[Diver], frozen=True):
    options: Options = Options()
    # The dice of the dive under way.
    faces: tuple[int, ...] = ()

    @property
    def diver(self) -> Diver:
        """The one whose turn it is."""
        return min(self.pieces, key=lambda diver: diver.dives)


class Dive(Command, frozen=True, tag="dive"):
    dice: int


class Surface(Command, frozen=True, tag="surface"):
    pass


class Pocketed(Facts, frozen=True, tag="pocketed"):
    rule = "pocket"
    who: str


class Dived(Facts, frozen=True, tag="dived"):
    rule = "dive"
    who: str
    haul: int
