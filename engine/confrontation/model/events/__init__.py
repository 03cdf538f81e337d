"""Each kind of event that a battle logs. Its tag names the macro in `templates/confrontation/events.html`.

`who`, `army`, `target` and `name` are names as they were at the time. A length in `cm` is already rounded for showing.
"""

# ruff: noqa: F403
from engine.confrontation.model.events.activation import *
from engine.confrontation.model.events.by_hand import *
from engine.confrontation.model.events.combat import *
from engine.confrontation.model.events.injury import *
from engine.confrontation.model.events.maintenance import *
from engine.confrontation.model.events.mystical import *
from engine.confrontation.model.events.strategy import *
from engine.confrontation.model.events.trials import *
