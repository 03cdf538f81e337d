"""Table options."""

from typing import Annotated, Literal

from msgspec import Meta

from engine.core.data import Data


class Options(Data, frozen=True):
    action_cap: Annotated[int, Meta(ge=1, le=30, title="Action Pool holds")] = 10
    charge_cap: Annotated[int, Meta(ge=1, le=30, title="Charge Pool holds")] = 6
    strike_cap: Annotated[int, Meta(ge=0, le=99, title="Strike Pool holds", description="0 is no limit.")] = 0
    breath_dice: Annotated[int, Meta(ge=0, le=30, title="Action dice regained by catching your breath")] = 2
    halving: Annotated[Literal["down", "up"], Meta(title="Halved Charge Pools are rounded")] = "down"
    keep_tokens: Annotated[bool, Meta(title="Awesome Tokens carry into the next conflict")] = False
    exhaustion: Annotated[
        bool,
        Meta(
            title="Acting with an empty Action Pool costs a wound",
            description="Catching your breath never does.",
        ),
    ] = False
