"""Play by post, where people come at different times."""

from msgspec import field

from engine.core.data import Data

MAX_HOURS = 30 * 24


class Post(Data, frozen=True):
    on: bool = field(default=False, name="by_post")
    # How long the table waits for a person. 0 is for ever.
    hours: int = field(default=0, name="post_hours")


LIVE = Post()
