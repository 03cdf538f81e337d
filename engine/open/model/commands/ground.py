"""Commands for the map, its grid, its doors, and the areas and text on it."""

from collections.abc import Iterable
from typing import Annotated, ClassVar

from msgspec import UNSET, Meta, UnsetType

from engine.api import Change, Command, Plan, Reference
from engine.open.model import ground as g
from engine.open.model.marks import MarkText, Shape
from engine.open.model.tokens import Colour


class SetMap(Change, frozen=True, tag="set_map"):
    """A plan with walls turns on fog by sight."""

    plan: Plan
    conceals: ClassVar[bool] = True
    needs_gm: ClassVar[bool] = True

    def pictures(self) -> Iterable[str]:
        return (self.plan.picture,)


class SetGrid(Change, frozen=True, tag="set_grid"):
    kind: g.GridKind | UnsetType = UNSET
    size: g.CellSize | UnsetType = UNSET
    origin: g.Spot | UnsetType = UNSET
    scale: g.Scale | UnsetType = UNSET
    unit: g.Unit | UnsetType = UNSET
    diagonals: g.Diagonals | UnsetType = UNSET
    lines: bool | UnsetType = UNSET


class AlignGrid(Change, frozen=True, tag="align_grid"):
    """Two places that are so many `cells` apart: corners of squares, or centres of hexes in a straight line."""

    a: g.Spot
    b: g.Spot
    cells: Annotated[int, Meta(ge=1, le=g.MAX_CELLS_ACROSS)] = 1


class UseDoor(Command, frozen=True, tag="door"):
    """Opens or closes a door that the token is at. A door is named by its middle."""

    token: Reference
    door: Reference
    open: bool = True


class PutMark(Command, frozen=True, tag="put_mark"):
    """Adds an area or a text, or puts it in the place of the one that it `replaces`. A text needs no `to`."""

    shape: Shape
    at: g.Spot
    to: g.Spot | None = None
    text: MarkText = ""
    colour: Colour = "orange"
    hidden: bool = False
    replaces: Reference = ""


class RemoveMark(Command, frozen=True, tag="remove_mark"):
    mark: Reference
