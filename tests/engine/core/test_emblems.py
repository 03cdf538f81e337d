"""Emblems for pieces that come without one."""

import pytest

from engine.core.content.emblems import choose_emblems, emblems_suiting
from engine.open.ui.pickers import EMBLEMS
from engine.tactics.data.samples import CLASSES


@pytest.mark.parametrize(
    ("texts", "emblem"),
    [
        (["Goblin"], "goblin-head"),
        (["Goblin Archers"], "bowman"),
        (["Arbalétriers de la Garde"], "crossbow"),
        (["Dire WOLVES"], "wolf-head"),
        (["Spearmen"], "spears"),
        (["Magicienne"], "wizard-face"),
        (["Giant rat"], "rat"),
        (["Temple Guard", "Hallebarde"], "halberd"),
    ],
)
def test_the_most_telling_word_decides_in_english_or_french(texts, emblem):
    assert emblems_suiting(*texts)[0] == emblem


def test_a_part_of_a_word_suggests_nothing():
    assert emblems_suiting("Strategist of the March", "", "野武士") == []


def test_each_emblem_of_the_token_tool_and_each_sample_class_is_suggested_by_its_name():
    named = [(str(name), emblem) for emblem, name in EMBLEMS.items()]
    named += [(sheet.role, sheet.emblem) for sheet in CLASSES]
    assert [name for name, emblem in named if emblems_suiting(name)[:1] != [emblem]] == []


def test_two_names_share_an_emblem_only_when_none_is_left():
    names = ("Goblin", "Goblin boss", "Orc", "Orc ogre", "Ogre")
    chosen = choose_emblems(((name, [name]) for name in names), spare=["moon"])
    assert chosen == {
        "Goblin": "goblin-head", "Goblin boss": "moon", "Orc": "orc-head", "Orc ogre": "ogre", "Ogre": "ogre"
    }  # fmt: skip


def test_with_no_spare_emblem_a_piece_that_nothing_suits_has_none():
    assert choose_emblems([("Wren", ["Wren"])], spare=()) == {"Wren": ""}
