"""Which game is being played, and how it is paced."""

from typing import Literal

from msgspec import field

from engine.core.data import Data

Pace = Literal["slow", "normal", "fast", "instant"]


class Fight(Data, frozen=True):
    ruleset: str
    # Empty while the table has no fight, and its game holds only the party.
    scenario: str
    # The introduction to a scenario that is not a sample.
    blurb: str = ""
    # The step that set it up, or that brought it back after another fight.
    began: int = 1
    # The version of the ruleset's state that the table's `game` is in.
    version: int = field(default=1, name="game_version")
    # How quickly the computer plays.
    pace: Pace = "normal"
    # Seconds that an interrupt waits before it takes its default. 0 is for ever.
    timer: int = 0
    # When each question on the timer takes its default, in milliseconds since 1970.
    deadlines: dict[str, int] = field(default_factory=dict)
    # The scene that it was started from, if any.
    scene: str = field(default="", name="fight_scene")
    # It was set up in private, and the players have not been shown it yet.
    unseen: bool = field(default=False, name="fight_unseen")

    @property
    def exists(self) -> bool:
        return bool(self.scenario)

    @property
    def scene_id(self) -> str:
        """What it is listed under among the scenes."""
        return self.scene or (f"f{self.began}" if self.exists else "")


def own_scenario_id(seq: int) -> str:
    """Tells a table's own scenarios from each other and from the samples."""
    return f"own_{seq}"
