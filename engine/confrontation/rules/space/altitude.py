"""Altitude, from 0 on the ground up to 2. It adds nothing to the gap between two figures."""

from engine.api import Modifier, require
from engine.confrontation.messages.refusals import RefusedShot
from engine.confrontation.messages.rolls import Reason
from engine.confrontation.model.figures import Figure

HIGHEST = 2
# In centimetres of MOV in the air.
COST_OF_A_LEVEL = 5
DIFFICULTY_ACROSS_A_LEVEL = 2


def in_reach(user: Figure, target: Figure) -> bool:
    """For a shot, a spell or a miracle."""
    return abs(user.altitude - target.altitude) < 2


def check_reach(user: Figure, target: Figure) -> None:
    require(in_reach(user, target), RefusedShot.two_levels_away(target.name))


def difficulty_terms(user: Figure, target: Figure) -> tuple[Modifier, ...]:
    return (Modifier(Reason.other_altitude, DIFFICULTY_ACROSS_A_LEVEL),) if user.altitude != target.altitude else ()
