"""The kinds of event that fog and exploring log."""

from engine.core.game.events import Facts


class FogFacts(Facts, frozen=True):
    rule = "fog"


class CameIntoView(FogFacts, frozen=True, tag="fog_sighted"):
    """A team sighted these pieces."""

    names: tuple[str, ...]


class UnseenTurn(FogFacts, frozen=True, tag="fog_unseen"):
    """What others read of a turn that they cannot see."""


class LockTried(FogFacts, frozen=True, tag="fog_locked"):
    """A piece found a door locked."""

    who: str


class FogSet(FogFacts, frozen=True, tag="gm_fog"):
    mode: str
    dark: bool


class GroundShown(FogFacts, frozen=True, tag="gm_fog_ground"):
    uncovered: bool


class WallsEdited(FogFacts, frozen=True, tag="gm_fog_walls"):
    # What was drawn, or nothing for erasing.
    kind: str


class DoorSet(FogFacts, frozen=True, tag="gm_fog_door"):
    open: bool
    locked: bool
    secret: bool


class LightsEdited(FogFacts, frozen=True, tag="gm_fog_lights"):
    pass


class ExploringPaused(FogFacts, frozen=True, tag="exploring_paused"):
    paused: bool


class FightStarted(FogFacts, frozen=True, tag="exploring_fight"):
    pass


class LetPassed(FogFacts, frozen=True, tag="exploring_passed"):
    pass


class GroupJoined(FogFacts, frozen=True, tag="exploring_joined"):
    group: str


class ExploringResumed(FogFacts, frozen=True, tag="exploring_resumed"):
    pass
