"""Whether the game is in sight, and what is shown when it is not."""

from typing import Literal

from msgspec import field

from engine.core.data import Data

# At "rest" everyone sees the scene instead of the game. In "prepare" only the GM has the game in sight.
Stage = Literal["play", "rest", "prepare"]


class Scene(Data, frozen=True):
    stage: Stage = "play"
    text: str = field(default="", name="scene_text")
    picture: str = field(default="", name="scene_picture")
