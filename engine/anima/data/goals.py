"""Ready-made goals that suit any conflict."""

import msgspec

from engine.anima.model.content import Goal
from engine.api import bundled

READY_GOALS = {goal.id: goal for goal in msgspec.convert(bundled(__package__, "goals"), list[Goal])}
