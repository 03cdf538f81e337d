"""Imported pieces get emblems that tell them apart."""

import pytest

from engine.core.content import emblem_words
from engine.registry import installed_games
from webapp.files.card_lists import read_cards
from webapp.files.cells import Sheet
from webapp.files.rosters import read_roster
from webapp.folders import icon_files

NAMES = ["Hallebardiers", "Wolf", *(f"Kin of {letter}" for letter in "ABCDEFGHIJKLMNOPQR")]
NUMBERS = {
    "anima": {"Skills": "Climbing 4"},
    "confrontation": dict.fromkeys(("MOV", "INI", "ATT", "STR", "DEF", "RES", "COU", "DIS"), "3"),
    "tactics": {"HP": "20", "Move": "3", "Jump": "1", "Accuracy": "80"},
}


def emblems_in(game, reading):
    return [entry.get("profile", entry)["emblem"] for entry in reading.draft.raw[game.content.entries]]


@pytest.mark.parametrize("ruleset", NUMBERS)
def test_twenty_rows_get_twenty_emblems(ruleset):
    game, numbers = installed_games()[ruleset], NUMBERS[ruleset]
    rows = [["Name", *numbers], *([name, *numbers.values()] for name in NAMES)]
    emblems = emblems_in(game, read_roster(game, [Sheet("", list(enumerate(rows, 1)))], "Roster"))
    assert emblems[:2] == ["halberd", "wolf-head"]
    assert len(set(emblems)) == 20


def test_a_pasted_card_gets_the_emblem_of_its_calling():
    game, numbers = installed_games()["confrontation"], "MOV 10, INI 2, ATT 3, STR 4, DEF 3, RES 5, COU 3, DIS 2"
    text = f"Ondine\n{numbers}\nPOU=3. Adepte de l'Eau/Marées.\n30 PA\n\nFrondeurs\n{numbers}\n12 PA"
    assert emblems_in(game, read_cards(game, text, "Army")) == ["wizard-face", "slingshot"]


def test_every_emblem_that_can_be_chosen_has_an_icon():
    chosen = " ".join((*emblem_words.TELLING, *emblem_words.VAGUE, emblem_words.SPARE)).split()
    assert set(chosen) <= set(icon_files())
