"""Which game is being played, and how it is paced."""

from typing import Literal

from msgspec import field

from engine.core.data import Data

Pace = Literal["slow", "normal", "fast", "instant"]


class Fight(Data, frozen=True):
    ruleset: str
    scenario: str
    # The introduction to a scenario that is not a sample.
    blurb: str = ""
    # The step that set it up.
    began: int = 1
    # The version of the ruleset's state that the table's `game` is in.
    version: int = field(default=1, name="game_version")
    # How quickly the computer plays.
    pace: Pace = "normal"
    # Seconds that an interrupt waits before it takes its default. 0 is for ever.
    timer: int = 0
    # When each question on the timer takes its default, in milliseconds since 1970.
    deadlines: dict[str, int] = field(default_factory=dict)


def own_scenario_id(seq: int) -> str:
    """Tells a table's own scenarios from each other and from the samples."""
    return f"own_{seq}"
