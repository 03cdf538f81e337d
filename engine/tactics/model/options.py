"""Table options."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.core.data import Data


class Options(Data, frozen=True):
    initiative_die: Annotated[int, Meta(ge=2, le=100, title="Sides of the Initiative die")] = 10
    risky_needs_hit: Annotated[bool, Meta(title="Risky earns Swagger only on a hit")] = False
    charging: Annotated[
        Literal["column", "row"],
        Meta(title="Charging raises the damage table’s", description="The next band of rows is one more die."),
    ] = "column"
    channeling: Annotated[
        Literal["all", "own"],
        Meta(title="Turns that Channeling counts", description="Every unit’s, or the unit’s own."),
    ] = "all"
    diagonals: Annotated[bool, Meta(title="Units may step diagonally")] = False
