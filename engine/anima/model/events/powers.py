"""Powers and eidolons."""

from engine.api import OMITTED, Facts, Omittable, Words


class PowerUsed(Facts, frozen=True, tag="power"):
    rule = "powers"

    who: str
    power: str
    targets: tuple[str, ...]
    by_hand: tuple[Words, ...]
    cost: Omittable[int] = OMITTED


class Refreshed(Facts, frozen=True, tag="refreshed"):
    rule = "powers"

    who: str
    dice: int


class Drained(Facts, frozen=True, tag="drained"):
    rule = "powers"

    who: str
    user: str
    dice: Omittable[int] = OMITTED


class ComboSetUp(Facts, frozen=True, tag="combo"):
    rule = "powers"

    who: str
    dice: int


class Summoned(Facts, frozen=True, tag="summoned"):
    rule = "eidolons"

    who: str
    last: bool


class SentAway(Facts, frozen=True, tag="sent_away"):
    rule = "eidolons"

    who: str


class TokenPassed(Facts, frozen=True, tag="token_passed"):
    rule = "eidolons"

    summoner: str


class GateChanged(Facts, frozen=True, tag="gate"):
    rule = "spontaneous-gating"

    # The last round in which it stands, or 0 as it closes.
    until: int


class VortexChanged(Facts, frozen=True, tag="vortex"):
    rule = "magic-vortex"

    who: str
    on: bool


class Spawned(Facts, frozen=True, tag="spawned"):
    rule = "powers"

    who: str
    swarm: str
