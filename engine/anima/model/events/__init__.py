"""What happens in play, as the log stores it. `who` and `target` are names. Each chapter of the rules has a module.

A fact that may be omitted is either kept from some viewers, or needed only now and then.
"""

# ruff: noqa: F403

from engine.anima.model.events.challenges import *
from engine.anima.model.events.combined import *
from engine.anima.model.events.goals import *
from engine.anima.model.events.maneuvers import *
from engine.anima.model.events.party import *
from engine.anima.model.events.powers import *
from engine.anima.model.events.rolls import *
from engine.anima.model.events.scenes import *
from engine.anima.model.events.strikes import *
from engine.anima.model.events.tokens import *
from engine.anima.model.events.traits import *
from engine.anima.model.events.turns import *
