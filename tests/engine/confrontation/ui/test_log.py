"""Wounds are told apart by their ids, even in a language that has one word for them all."""

import pytest

from engine.api import Region
from engine.confrontation.game import GAME
from engine.confrontation.messages.names import DAMAGE_RESULTS
from engine.confrontation.model.events import Healed
from engine.confrontation.model.trials import Blow
from engine.core.game.events import event
from engine.core.language import Language
from engine.core.messages import in_language
from tests.playthroughs.recording import RENDERER


class OneWord(Language):
    def gettext(self, message):
        return "Ouch" if message in ("Unhurt", "Light", "Serious") else message


@pytest.mark.parametrize(
    ("wound", "unhurt"),
    [(DAMAGE_RESULTS["unhurt"], True), (DAMAGE_RESULTS["light"], False), ("Unhurt", True), ("Light", False)],
)
def test_healing_says_whether_a_wound_is_left(wound, unhurt):
    with in_language(OneWord()):
        assert ("now unhurt" in RENDERER.sentence(GAME.id, event(Healed("Ana", wound)))) == unhurt


@pytest.mark.parametrize(
    ("leaves", "arrow"),
    [(DAMAGE_RESULTS["light"], False), (DAMAGE_RESULTS["serious"], True), ("Light", False), ("Serious", True)],
)
def test_an_arrow_follows_a_result_that_leaves_something_else(leaves, arrow):
    roll = {"who": "Ana", "side": 0, "damage": Blow("a", (2, 3), 3, "light", leaves)}
    region = Region(
        "confrontation/latest_rolls.html",
        {"id": "1", "rolls": [roll], "caption": "", "victim": "", "cell": None, "double_six": False},
    )
    with in_language(OneWord()):
        assert ("→" in RENDERER.draw(region)) == arrow
