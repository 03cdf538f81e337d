"""The sentences of the log."""

from pathlib import Path

import pytest

from engine.anima.model import changes, events, gm_events
from engine.anima.model import commands as c
from engine.anima.model.hooks import Moment
from engine.core.game.events import Event, Facts, event
from tests.engine.anima.kit import RENDERER, Game, ada, imp, ogre, sheet
from webapp.folders import TEMPLATES


def test_every_kind_of_event_has_a_sentence():
    declared = [each for module in (events, gm_events) for each in vars(module).values() if isinstance(each, type)]
    own = [kind for kind in declared if issubclass(kind, Facts) and kind.__module__.startswith("engine.anima")]
    macros = Path(TEMPLATES, "anima/events.html").read_text("utf-8")
    assert len(own) > 50
    assert [kind for kind in own if f"macro {kind.__struct_config__.tag}(" not in macros] == []


@pytest.mark.parametrize("moment", Moment)
def test_a_trait_can_give_dice_at_any_event(moment):
    sentence = RENDERER.sentence("anima", event(events.TraitGave("Ada", "anger", moment, 2, 0))).striptags()
    assert sentence.startswith("Anger: Ada ")
    assert "2 charge dice" in sentence


def test_a_pick_is_told_in_the_passions_own_words_and_names_stay_text():
    game = Game([ada(passion="fear")], [ogre(), imp()]).do(changes.Rename("imp", "<i>{who}"))
    game.do(c.Pick(who="ada", target="imp"))
    assert RENDERER.sentence("anima", game.events[-1]).strip() == "<b>Ada</b> fears <b>&lt;i&gt;{who}</b>."


def test_the_cap_and_a_full_pool_each_say_what_they_cost():
    sentence = RENDERER.sentence("anima", event(events.DiceGained("Ada", 3, 1, over_cap=2, lost=1))).striptags()
    assert sentence == "Ada gains 3 strike dice and 1 charge die (2 lost to the cap of 5) (1 lost to a full pool)."


def test_a_hidden_namesakes_new_number_is_told_to_the_gm():
    game = Game(foes=[ogre(), sheet("Wolf")], opener=None).do(changes.Bench("wolf")).do(changes.Copy("wolf"))
    assert "Wolf 2 is now Wolf" in game.do(changes.Bench("wolf-2", benched=False)).log()


def test_history_that_holds_english_still_shows():
    old = Event("gm_number", "gm", {"who": "Ada", "number": "Action dice", "old": 1, "new": 2})
    assert RENDERER.sentence("anima", old).striptags() == "The GM changes Action dice for Ada from 1 to 2."
