"""Areas and text on the map."""

from hashlib import sha256
from typing import Annotated, Literal

import msgspec
from msgspec import Meta

from engine.api import Data, Reference
from engine.open.model.ground import Spot
from engine.open.model.tokens import GM_SEAT, Colour

MAX_GM_MARKS = 200
MAX_PLAYER_MARKS = 30

Shape = Literal["circle", "cone", "line", "text"]
MarkText = Annotated[str, Meta(max_length=200)]


class Mark(Data, frozen=True):
    """An area runs from `at` to `to`. A cone ends as wide as it is long, and a line is one cell wide."""

    shape: Shape
    at: Spot
    to: Spot
    text: MarkText = ""
    colour: Colour = "orange"
    owner: Reference = GM_SEAT
    hidden: bool = False

    @property
    def id(self) -> str:
        """It is made from the mark itself, since a count would tell of the hidden ones."""
        return sha256(msgspec.json.encode(self)).hexdigest()[:12]
