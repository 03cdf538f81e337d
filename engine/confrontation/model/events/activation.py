"""The events of the Activation phase."""

from typing import Literal

from engine.api import OMITTED, Facts, Omittable, Words
from engine.confrontation.model.commands import Approach, Pace
from engine.confrontation.model.events.trials import TrialRolled

AuthorityUse = Literal["keep", "pass", "cancel", "overrule"]


class CardsPlayed(Facts, frozen=True, tag="played"):
    rule = "activation"

    army: str
    cards: tuple[str, ...]
    empty: bool


class CardReserved(Facts, frozen=True, tag="reserved"):
    rule = "reserve"

    army: str


class RefusalSpent(Facts, frozen=True, tag="refused"):
    rule = "refusals"

    army: str


class NoCardLeft(Facts, frozen=True, tag="no_card_left"):
    """For the GM. Under fog, the enemy reads it as a turn out of sight."""

    rule = "fog"

    army: str


class AuthorityUsed(Facts, frozen=True, tag="authority"):
    rule = "authority"

    who: str
    use: AuthorityUse


class Moved(Facts, frozen=True, tag="moved"):
    rule = "actions"

    who: str
    pace: Pace
    cm: str
    short: bool


class Turned(Facts, frozen=True, tag="turned"):
    rule = "actions"

    who: str


class AltitudeChanged(Facts, frozen=True, tag="altitude"):
    rule = "altitude"

    who: str
    level: int


class DoorUsed(Facts, frozen=True, tag="door"):
    rule = "terrain"

    who: str
    opened: bool


class Assaulted(Facts, frozen=True, tag="assault"):
    rule = "charge"

    who: str
    how: Approach
    target: str
    cm: str


class FellShort(Facts, frozen=True, tag="fell_short"):
    rule = "charge"

    who: str
    how: Approach
    target: str
    cm: str
    most: str


class ForcesCompared(Facts, frozen=True, tag="force"):
    rule = "force"

    who: str
    reels: bool
    force: int
    against: int
    # The ability that kept the charge penalty from it.
    spared_by: Omittable[Words] = OMITTED
    # The ability that gave it whatever the Forces.
    forced_by: Omittable[Words] = OMITTED


class CourageRolled(TrialRolled, frozen=True, tag="courage"):
    rule = "fear"
    # A failure is not yet a rout.
    has_second_test: Omittable[bool] = OMITTED


class DisciplineRolled(TrialRolled, frozen=True, tag="discipline"):
    rule = "fear"


class Fled(Facts, frozen=True, tag="fled"):
    rule = "rout"

    who: str
    cm: str
    lost: bool


class DisengageRolled(TrialRolled, frozen=True, tag="disengage"):
    rule = "disengage"


class TooWeakToDisengage(Facts, frozen=True, tag="outmatched"):
    rule = "disengage"

    who: str


class ShotRolled(TrialRolled, frozen=True, tag="shot"):
    rule = "shooting"

    target: str


class ShotOutOfRange(Facts, frozen=True, tag="out_of_range"):
    rule = "shooting"

    who: str
    target: str
    cm: str


class Obstructed(Facts, frozen=True, tag="obstructed"):
    rule = "fog"

    who: str
    target: str


class ShotIntoFray(Facts, frozen=True, tag="into_fray"):
    rule = "shooting"

    who: str
    friend: bool


class ShotScattered(Facts, frozen=True, tag="scattered"):
    rule = "artillery"

    cm: int
    way: Words


class ZoneStruck(Facts, frozen=True, tag="zone_struck"):
    rule = "artillery"

    figures: tuple[str, ...]


class ShotRanOn(Facts, frozen=True, tag="ran_on"):
    rule = "artillery"

    who: str
