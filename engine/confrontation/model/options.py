"""Table options. The first reading of each is the default."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.core.data import Data


class Options(Data, frozen=True):
    measuring: Annotated[
        Literal["free", "declare first"],
        Meta(title="Measuring", description="Declaring first hides the ruler, so a charge or a shot can fall short."),
    ] = "free"
    sustained_defence: Annotated[
        Literal["defence at most attack", "defence at least attack", "only the last die"],
        Meta(title="Sustained defence needs", description="Of the figure’s own dice, as placed."),
    ] = "defence at most attack"
    defence_committed: Annotated[
        Literal["after the attack roll", "before the attack roll"], Meta(title="Defence dice are committed")
    ] = "after the attack roll"
    strength_disengage: Annotated[Literal["STR", "STR minus RES"], Meta(title="Disengaging by STR rolls")] = "STR"
    wnd: Annotated[
        Literal["attacker's penalty", "target's wound level"], Meta(title="“Wnd” on the damage roll is the")
    ] = "attacker's penalty"
    stacking: Annotated[Literal["worsen a step", "add levels"], Meta(title="Further wounds")] = "worsen a step"
    avatar_monk_faith: Annotated[
        Literal[8, 4], Meta(title="An Avatar war monk’s base faith", description="8 is printed; 4 fits the row.")
    ] = 8
