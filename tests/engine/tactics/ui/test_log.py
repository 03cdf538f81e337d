"""The sentences of the log that no sample battle is sure to reach."""

import pytest
from jinja2 import FileSystemLoader

from engine.core.game.events import Event, event
from engine.tactics.model import events
from webapp.folders import TEMPLATES
from webapp.render.environment import TemplateEnvironment
from webapp.render.renderer import Renderer

RENDERER = Renderer(TemplateEnvironment(loader=FileSystemLoader(TEMPLATES), autoescape=True))


@pytest.mark.parametrize(
    ("happened", "html"),
    [
        (event(events.TurnLost("<A>"), rule="sleep"), "<b>&lt;A&gt;</b> sleeps through a turn."),
        (event(events.TurnLost("A"), rule="slow"), "<b>A</b> loses a turn to Slow."),
        (event(events.HpFromCondition("A", "regen", 0)), "<b>A</b> is at full HP, so Regen adds none."),
        (event(events.HpFromCondition("A", "haste", 2, gains=False)), "<b>A</b> loses 2 HP from Haste."),
        (event(events.SwaggerFromCondition("C", "focus", 1)), "<b>C</b> gains 1 Swagger from Focus."),
        (event(events.SwaggerFromCondition("C", "slow", -2)), "<b>C</b> loses 2 Swagger from Slow."),
        (
            event(events.InitiativeRolled("C", 3, 0, False, total=8)),
            "<b>C</b> rolls 3 for Initiative, which comes to 8.",
        ),
        (event(events.ConditionEnded("A", "since-removed")), "since-removed ends for <b>A</b>."),
        # The first release stored these in English.
        (Event("ended", "victory", {"result": "A draw."}), "<strong>A draw.</strong>"),
        (
            Event("gm_number", "gm", {"who": "A", "number": "Full HP", "old": 1, "new": 2}),
            "The GM changes Full HP for <b>A</b> from 1 to 2.",
        ),
    ],
)
def test_the_sentence_for_an_event(happened, html):
    assert RENDERER.sentence("tactics", happened) == html
