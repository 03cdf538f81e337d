"""A scenario that is made on an imported map."""

import msgspec

from engine.core.content.floor_plans import Light, Plan, Segment
from engine.core.random_play import stored
from engine.core.vision.state import FogSetting
from engine.tactics.game import GAME
from engine.tactics.model.content import Scenario

LAMP = Light((1.0, 1.0), 3.0)


def made_on(*segments):
    schema = GAME.content
    draft = stored(schema.forms["scenario"].blank)
    draft["grid"] = stored(schema.from_plan(Plan("Vault", 10, 10, segments, lights=(LAMP,)), 1))
    schema.mend(draft)
    return msgspec.convert(draft, Scenario)


def test_a_map_with_walls_is_dark_keeps_its_lights_and_has_room_for_a_party():
    scenario = made_on(Segment((5, 0), (5, 4), "wall"))
    assert scenario.fog == FogSetting("sight", dark=True, lights=(LAMP,), explores=True)
    assert (scenario.clans[0].places, len(scenario.clans[0].zone)) == (4, 12)


def test_a_map_with_no_walls_has_no_fog():
    assert made_on().fog == FogSetting()
