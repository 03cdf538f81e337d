import codecs
import csv
import datetime
import io
import zipfile

import pytest
from openpyxl import load_workbook

from engine.core.errors import Malformed
from tests.webapp.files.kit import checked, workbook
from webapp.files import cells

HEAD = "Name,MOV,INI,ATT,STR,DEF,RES,COU,DIS"
CLEAN = f"{HEAD},Cost\nÉclaireur,12.5,3,4,5,2,6,1,0,14\nOgre,10,1,5,11,3,9,7,2,60\n"
FRENCH = (
    "Nom;MOU;INI;ATT;FOR;DÉF;RÉS;COU;DIS;Valeur\r\nÉclaireur;12,5;3;4;5;2;6;1;-;14\r\nOgre;10;1;5;11;3;9;7;2;60\r\n"
)
KEYS = ("name", "mov", "ini", "att", "str", "def", "res", "cou", "dis", "cost")
WANTED = [("Éclaireur", 12.5, 3, 4, 5, 2, 6, 1, 0, 14), ("Ogre", 10, 1, 5, 11, 3, 9, 7, 2, 60)]
ROWS = [[*HEAD.split(","), "Cost"], *map(list, WANTED)]

SAVED_AS = {
    "clean": CLEAN,
    "french": FRENCH.encode("cp1252"),
    "byte order mark": codecs.BOM_UTF8 + CLEAN.encode(),
    "unicode text": CLEAN.replace(",", "\t").encode("utf-16"),
    "old mac lines": CLEAN.replace("\n", "\r"),
    "sep line": "sep=;\n" + FRENCH,
    "title and gaps": "My army, 2nd try\n\n,,,\n" + CLEAN.replace("\nOgre", "\n,,,,,,,,,\n\nOgre"),
    "small letters": CLEAN.replace(HEAD, HEAD.lower()),
    "padded": CLEAN.replace(",", " , "),
    "quoted": "\n".join(",".join(f'"{cell}"' for cell in row) for row in ROWS).replace("12.5", "12,5"),
    "reordered": "\n".join(",".join(map(str, reversed(row))) for row in ROWS),
    "margin": "\n".join(f",{line}," for line in CLEAN.splitlines()),
    "units": CLEAN.replace("MOV", "MOV (cm)").replace("12.5", "12.5 cm").replace(",60", ",60 pts"),
    "decomposed accent": CLEAN.replace("É", "E\u0301"),
    "headings repeated": CLEAN.replace("Ogre", f"{HEAD},Cost\nOgre"),
    "total": CLEAN + "Total,,,,,,,,,74\n",
    "total of every column": CLEAN + "TOTAL,22.5,4,9,16,5,15,8,2,74\n",
    "sections": "[2026] My army\n" + CLEAN.replace("Ogre", "Monsters,,,,,,,,,\nOgre") + ",,,,,,,,,74\n",
    "workbook": workbook(Notes=[["Read me"]], Army=[["The host"], [], *ROWS]),
    "a sheet each": workbook(One=ROWS[:2], Two=[ROWS[0], ROWS[2]]),
}


def figures(found):
    return [tuple(entry[key] for key in KEYS) for entry in found["entries"]]


@pytest.mark.parametrize("way", SAVED_AS)
def test_a_roster_reads_the_same_however_it_was_saved(tmp_path, way):
    found = checked(tmp_path, SAVED_AS[way])
    assert (found["kind"], found["ruleset"], figures(found)) == ("roster", "confrontation", WANTED)


REFUSED = {
    "mac": (FRENCH.encode("mac_roman"), "Row 1 has no heading DEF or RES"),
    "dos": (FRENCH.encode("cp850"), "Row 1 has no heading DEF or RES"),
    "word": (CLEAN.replace(",11,", ",strong,"), r"Row 3, column E \(STR\): expected a whole number.*“strong”"),
    "blank": (CLEAN.replace(",11,", ",,"), r"Row 3, column E \(STR\).*found nothing"),
    "fraction": (CLEAN.replace(",11,", ",11.5,"), r"column E \(STR\): expected a whole"),
    "too high": (CLEAN.replace(",11,", ",100,"), "from 0 to 99"),
    "negative": (CLEAN.replace(",11,", ",-3,"), "from 0 to 99"),
    "thousands": (FRENCH.replace(";60", ";1,000"), r"column J \(Valeur\)"),
    "unit alone": (CLEAN.replace("12.5", "cm"), r"column B \(MOV\)"),
    "bare comma": (CLEAN.replace("12.5", "12,5"), "Row 2 has more cells"),
    "bare comma, empty end": (f"{HEAD},Cost\nScout,12,5,3,4,5,2,6,1,0,\n", "Row 2 has more cells"),
    "no name": (CLEAN.replace("Ogre", ""), r"Row 3, column A \(Name\)"),
    "missing column": (CLEAN.replace("RES", "Armour"), "Row 1 has no heading RES"),
    "twice": (CLEAN.replace("Cost", "FOR"), r"column J \(FOR\) means the same as column E"),
    "open quote": (CLEAN.replace("Écl", '"Écl'), "Row 2"),
    "quote in notes": (f'{HEAD},Notes\nA,1,1,1,1,1,1,1,1,"big\nB,1,1,1,1,1,1,1,1,\n', "Row 2 has a quotation mark"),
    "no courage": (CLEAN.replace(",7,", ",,"), r"column H \(COU\).*or else a FEAR"),
    "no rows": (HEAD, "no rows below"),
    "empty": ("", "empty"),
    "too many": (HEAD + "\nOgre,1,1,1,1,1,1,1,1" * 2001, "at most 2,000 rows"),
    "date": (workbook(A=[ROWS[0], ["Ogre", datetime.date(2020, 5, 12), *ROWS[2][2:]]]), "“A”, row 2, column B.*a date"),
    "formula": (workbook(A=[ROWS[0], [*ROWS[2][:-1], "=1+1"]]), "column J.*no saved result"),
    "one bad sheet": (workbook(A=ROWS, B=[row[:6] for row in ROWS]), "“B”, row 1 has no heading"),
    "cut short": (workbook(A=ROWS)[:900], "damaged"),
    "xls": (b"\xd0\xcf\x11\xe0" + bytes(600), "Save it as xlsx"),
}


@pytest.mark.parametrize("fault", REFUSED)
def test_a_bad_roster_is_refused_with_the_place_and_the_cause(tmp_path, fault):
    with pytest.raises(Malformed, match=REFUSED[fault][1]):
        checked(tmp_path, REFUSED[fault][0], "confrontation")


def test_two_thousand_rows_are_read(tmp_path):
    assert len(checked(tmp_path, HEAD + "\nOgre,1,1,1,1,1,1,1,1" * 2000)["entries"]) == 2000


def test_a_workbook_that_unpacks_too_far_is_refused(tmp_path):
    file = io.BytesIO(workbook(A=ROWS))
    with zipfile.ZipFile(file, "a", zipfile.ZIP_DEFLATED) as packed:
        packed.writestr("xl/filler.xml", bytes(101 * 2**20))
    with pytest.raises(Malformed, match="unpacks to over 100 MB"):
        checked(tmp_path, file.getvalue())


def test_what_the_rules_will_not_apply_is_remarked_on(tmp_path):
    text = f'{HEAD},TIR,PEUR,Count,Abilities,Painted\nArcher,10,2,2,3,2,4,-,3,4,6,5,"Commandement/10, Sly/2",yes'
    found = checked(tmp_path, text)
    [archer], remarks = found["entries"], " ".join(found["remarks"])
    assert [archer[key] for key in ("aim", "fear", "cou", "count")] == [4, 6, 0, 5]
    assert archer["abilities"] == ("Leadership/10", "Sly/2")
    assert found["summary"] == "0 points, 5 figures, 2 cards"
    assert all(word in remarks for word in ("“Painted”", "“Sly/2”", "weapon"))


def test_the_other_games_have_rosters_too(tmp_path):
    [hero] = checked(tmp_path, "Name,Skills,Passion,Powers\nIris,Kites 4 / Lies: 2,Glory,slow")["entries"]
    assert (hero["skills"], hero["passion"], hero["powers"]) == (("Kites 4", "Lies 2"), "glory", ("Slow",))
    [unit] = checked(tmp_path, "Name;HP;Move;Jump;Accuracy;Damage;Range\nIlsa;30;4;2;85%;2D8;5")["entries"]
    assert [unit[key] for key in ("accuracy", "damage", "max_range", "melee")] == [85, "2d8", 5, False]


def test_a_percentage_in_a_workbook_is_read_as_it_is_shown(tmp_path):
    book, file = (
        load_workbook(io.BytesIO(workbook(A=[["Name", "HP", "Move", "Jump", "Acc"], ["I", 9, 4, 2, 0.85]]))),
        io.BytesIO(),
    )
    book["A"]["E2"].number_format = "0%"
    book.save(file)
    assert checked(tmp_path, file.getvalue())["entries"][0]["accuracy"] == 85


@pytest.mark.parametrize("name", ["=1+1", "+SUM(A1)", "-2+3", "@cmd", "\uff1d1"])
def test_an_exported_name_is_never_a_formula_and_reads_back(tmp_path, name):
    rows = [ROWS[0], [name, *ROWS[1][1:]]]
    as_csv, as_workbook = cells.as_csv(rows), cells.as_workbook(rows)
    assert list(csv.reader(as_csv.decode("utf-8-sig").splitlines()))[1][0] == f"'{name}"
    assert load_workbook(io.BytesIO(as_workbook)).active["A2"].data_type == "s"
    assert [checked(tmp_path, data)["entries"][0]["name"] for data in (as_csv, as_workbook)] == [name, name]
