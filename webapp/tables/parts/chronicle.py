"""What has been played at a table, in order. Everyone may read it."""

from typing import Literal

from msgspec import field

from engine.core.data import Data
from engine.core.messages import Words


class Reward(Data, frozen=True, array_like=True):
    who: Words
    reward: Words


class Played(Data, frozen=True, omit_defaults=True):
    """A scene, or a fight from when it was begun or resumed until something else was shown."""

    # The step that began it, and when that was, in milliseconds since 1970.
    id: int
    at: int
    # An interlude holds rewards that were given before any scene.
    kind: Literal["picture", "map", "fight", "open", "interlude"]
    title: str = ""
    scene: str = ""
    # The steps of its replay. `last` is 0 while it is being shown.
    first: int = 0
    last: int = 0
    resumed: bool = False
    result: Words = ""
    rewards: tuple[Reward, ...] = ()
    # The step that last gave it a result or a reward.
    changed: int = 0
    # The game has gone back to before it.
    undone: bool = False
    # The GM has taken it out. It stays only while it is the latest, or it would be listed again at once.
    struck: bool = False


class Chronicle(Data, frozen=True):
    played: tuple[Played, ...] = field(default=(), name="chronicle")
