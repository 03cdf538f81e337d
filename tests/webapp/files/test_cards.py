"""Confrontation's cards in a file: as text, and in spreadsheets that follow the card."""

import pytest

from engine.core.errors import Malformed
from tests.engine.confrontation.editor.test_card_text import HERON, NUMBERS, PROVOST
from tests.webapp.files.kit import checked, workbook
from webapp.files import cells, rosters

PAIRED = [
    ["Nom", "MOU", "INI", "ATT/FOR", "DEF / RES", "COU/DIS", "Compétences", "Taille", "Rang", "PA"],
    ["Héron", "10/25", "2", "6/12", "2/11", "-7/-", "Énorme/1. Brutal. Vol. (Contre-attaque.)", "Très grande taille.",
     "Champion élite des Salines", "133 PA"],
]  # fmt: skip
MYSTICS = f"""
Ondine\n{NUMBERS}\nPOU=3. Adepte de l'Eau/Marées.\nBrute épaisse, Pugnacité.\nGras : INI, FOR\n+ Conque (8 PA)\n30 PA

2 x Frère\n{NUMBERS}\nFOI=0/1/2. Zélote. Aura 15. Destrier. Servant/Onagre.\n20 PA

Onagre\n{NUMBERS}\nPierre : FOR 12, 30/60/90. Artillerie lourde de zone. PS=5\n60 PA
"""


@pytest.mark.parametrize("encoding", ["utf-8", "cp1252", "utf-16"])
def test_card_text_is_checked_with_its_abilities_in_english(tmp_path, encoding):
    found = checked(tmp_path, f"2 x {PROVOST}\n{HERON}".encode(encoding))
    assert (found["kind"], found["ruleset"]) == ("roster", "confrontation")
    assert found["summary"] == "235 points, 3 figures, 2 cards"
    assert found["entries"][1]["abilities"] == ("Enormous", "Brutish Charge", "Flight")
    assert "Héron de fer: “Énorme/1” is read as Enormous." in found["remarks"]


def test_a_number_that_is_out_of_bounds_is_refused_with_its_card(tmp_path):
    with pytest.raises(Malformed, match=r"Line 7: Garde.*POW"):
        checked(tmp_path, f"{HERON}\nGarde\n{NUMBERS}\nPOU=40")


@pytest.mark.parametrize("saved", [workbook(Ost=PAIRED), "\n".join(map("\t".join, PAIRED))], ids=["xlsx", "pasted"])
def test_a_spreadsheet_may_have_the_habits_of_a_card(tmp_path, saved):
    [entry] = checked(tmp_path, saved)["entries"]
    wanted = {
        "mov": 10, "air_mov": 25, "att": 6, "str": 12, "def": 2, "res": 11, "cou": 0, "fear": 7, "dis": 0, "cost": 133,
        "size": "enormous", "character": True, "rank": "elite", "people": "Salines",
        "abilities": ("Enormous", "Ruthless", "Flight"),
    }  # fmt: skip
    assert {key: entry[key] for key in wanted} == wanted


def test_a_champions_rank_may_stand_among_its_abilities(tmp_path):
    rows = [PAIRED[0][:7], [*PAIRED[1][:6], "Feinte. Champion régulier des Marais."]]
    [entry] = checked(tmp_path, "\n".join(map("\t".join, rows)))["entries"]
    assert (entry["character"], entry["rank"], entry["abilities"]) == (True, "regular", ("Feint",))


def test_half_of_a_pair_is_refused_with_its_place(tmp_path):
    with pytest.raises(Malformed, match=r"Row 2, column D \(ATT/FOR\): expected two values"):
        checked(tmp_path, "\n".join(map(";".join, PAIRED)).replace("6/12", "6"))


@pytest.mark.parametrize("write", [cells.as_csv, cells.as_workbook])
def test_every_field_of_a_card_is_exported_and_read_back(tmp_path, write):
    entries = checked(tmp_path, f"{PROVOST}\n{HERON}{MYSTICS}")["entries"]
    assert all(any(entry[key] for entry in entries) for key in entries[0].keys() - {"scenery", "notes"})
    rows = [list(entries[0]), *([rosters._written(value) for value in entry.values()] for entry in entries)]
    assert checked(tmp_path, write(rows))["entries"] == entries
