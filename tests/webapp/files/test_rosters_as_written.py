"""Rosters in the words, languages and forms that players have them in."""

import io
import json
import zipfile

import pytest

from engine.core.errors import Malformed
from tests.webapp.files.kit import checked

ENGLISH = "Name;MOV;INI;ATT;STR;DEF;RES;COU;DIS;Abilities"
FRENCH = "Nom;MOU;INI;ATT;FOR;DEF;RES;COU;DIS;Compétences"
NUMBERS = "10;3;4;5;2;6;1;2"


def names(found):
    return [entry["name"] for entry in found["entries"]]


def army(headings, *abilities):
    return "\n".join([headings, *(f"Ogre;{NUMBERS};{each}" for each in abilities)])


@pytest.mark.parametrize("written", [["Bjørn"], ["Håkon"], ["Bjørn", "Håkon"], ["João", "Ægir"], ["Müller", "Maître"]])
@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-16-le"])
def test_names_keep_their_letters(tmp_path, written, encoding):
    text = "\r\n".join([ENGLISH, *(f"{name};{NUMBERS};" for name in written)])
    assert names(checked(tmp_path, text.encode(encoding))) == written


@pytest.mark.parametrize("name", ["Sœur Anne", "Cœur", "Æsa", "Þórr", "O’Brien", "Núñez"])
def test_one_accent_in_a_windows_1252_roster_is_read(tmp_path, name):
    assert names(checked(tmp_path, f"Name,Skills\r\n{name},Oars 3\r\n".encode("cp1252"))) == [name]


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8"])
def test_an_accent_at_the_end_of_a_long_roster_is_read(tmp_path, encoding):
    text = f"{ENGLISH};Notes\n" + f"Ogre;{NUMBERS};;{'A big one. ' * 150}\n" * 150 + f"Bjørn;{NUMBERS};;\n"
    assert names(checked(tmp_path, text.encode(encoding)))[-1] == "Bjørn"


@pytest.mark.parametrize(
    ("headings", "written", "read"),
    [
        (FRENCH, "Brutal", ("Ruthless",)),
        (FRENCH, "Brute épaisse", ("Brutal",)),
        (ENGLISH, "Brutal", ("Brutal",)),
        (ENGLISH, "Brutal, Brute epaisse", ("Ruthless", "Brutal")),
        (ENGLISH, "Brutal, Tueur né", ("Ruthless", "Born Killer")),
        (FRENCH, "Leadership / 10, Brutal", ("Leadership/10", "Brutal")),
        (
            FRENCH,
            "Commandement/10, Autorité, Étendard, Musicien, Dur à cuire, Régénération/5",
            ("Leadership/10", "Authority", "Standard Bearer", "Musician", "Hard-boiled", "Regeneration/5"),
        ),
    ],
)
def test_an_ability_is_read_in_the_language_of_its_card(tmp_path, headings, written, read):
    assert checked(tmp_path, army(headings, written))["entries"][0]["abilities"] == read


def test_the_preview_says_how_brutal_was_read(tmp_path):
    remarks = checked(tmp_path, army(FRENCH, "Brutal"))["remarks"]
    assert remarks == ["Ogre: “Brutal” is taken as French, and read as Ruthless."]


@pytest.mark.parametrize(
    "text", [army(ENGLISH.replace("STR", "FOR"), "Musician", "Brutal"), army(ENGLISH, "Musicien", "Brutal")]
)
def test_brutal_is_asked_about_in_a_roster_of_both_languages(tmp_path, text):
    with pytest.raises(Malformed, match=r"Row 3, column J.*“Ruthless”.*“Brute épaisse”"):
        checked(tmp_path, text)


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        (
            "Figure;MV;INI;ATK;Str;Def;Res;COU;DIS;SIZ;Force;Struct\nRam;10;3;4;9;2;6;1;2;Very Large;3;5",
            {"name": "Ram", "mov": 10, "att": 4, "str": 9, "size": "enormous", "structure": 5},
        ),
        (
            f"Nom;MOU;INI;ATT;Force;DEF;RES;COU;DIS;Taille;Pow;Elements\nMage;{NUMBERS};Grande taille;4;Dark",
            {"str": 5, "size": "large", "elements": ("darkness",)},
        ),
        (
            "Character;Skills;Action Pool;Strike Pool;Charge Pool;Passions;Soulbound Weapon\n"
            "Iris;Kites 4;8;2;3;Self-Loathing;Fan",
            {"name": "Iris", "action": 8, "strike": 2, "charge": 3, "passion": "self-loathing", "weapon": "Fan"},
        ),
        (
            "UNIT;HP;MOVE;Jump;To Hit;Shield bonus;ABILITY;Item Pouch\nIlsa;30;4;2;85%;10;Gust;Rope",
            {"name": "Ilsa", "accuracy": 85, "shield": 10, "abilities": ("Gust",), "items": ("Rope",)},
        ),
    ],
    ids=["confrontation", "french", "anima", "tactics"],
)
def test_headings_are_read_as_the_games_spell_them(tmp_path, text, wanted):
    [entry] = checked(tmp_path, text)["entries"]
    assert {key: entry[key] for key in wanted} == wanted


@pytest.mark.parametrize(
    "text",
    [
        "| Name | Skills |\n|---|---|\n| Iris | Kites 4, Lies 2 |\n| A\\|B_c | Oars 3 |\n",
        "Name | Skills\r\n:--- | ---:\r\nIris | Kites 4, Lies 2\r\nA\\|B\\_c | Oars 3",
        "# The party\n\nHere it is, as asked:\n```\n| **Name** | **Skills** |\n| - | - |\n"
        "| **Iris** | *Kites* 4<br>Lies 2 |\n| `A\\|B_c` | Oars 3 |\n```\nHave fun, all!",
    ],
    ids=["plain", "no outer bars", "in a message"],
)
def test_a_markdown_table_is_a_roster(tmp_path, text):
    found = checked(tmp_path, text)
    read = [(entry["name"], entry["skills"]) for entry in found["entries"]]
    assert (read, found["remarks"]) == ([("Iris", ("Kites 4", "Lies 2")), ("A|B_c", ("Oars 3",))], [])


@pytest.mark.parametrize(("headings", "numbers"), [("HP;Move;Jump;Accuracy", "30;4;2;85"), ("Skills", "Oars 3")])
def test_later_rows_of_one_name_are_numbered(tmp_path, headings, numbers):
    written = ["Guard", "Guard", "Guard 2", "guard", "N" * 40, "N" * 40]
    found = checked(tmp_path, "\n".join([f"Name;{headings}", *(f"{name};{numbers}" for name in written)]))
    assert names(found) == ["Guard", "Guard 3", "Guard 2", "guard 4", "N" * 40, "N" * 38 + " 2"]
    assert "Row 3 has the name of an earlier row, so it is called “Guard 3”." in found["remarks"]


def zipped(name, text):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as packed:
        packed.writestr(name, text)
    return file.getvalue()


ROS = '<?xml version="1.0" encoding="UTF-8"?>\n<roster name="Host" battleScribeVersion="2.03"><forces/></roster>'
FOREIGN = {
    "scene": ({"name": "Crypt", "grid": {"size": 100}, "walls": [{"c": [0, 0, 1, 1]}]}, "Foundry VTT scene.*Universal"),
    "ros": (ROS, "BattleScribe.*CSV or xlsx"),
    "rosz": (zipped("Host.ros", ROS), "BattleScribe.*CSV or xlsx"),
    "list": (json.dumps([{"Name": "Ogre", "MOV": 10}]), "roster in JSON.*CSV or xlsx"),
    "nested": ({"roster": {"forces": [{"name": "Ogres"}]}}, "roster in JSON.*CSV or xlsx"),
    "other": ({"volume": 11}, "JSON, but not a Universal VTT map"),
}


@pytest.mark.parametrize("kind", FOREIGN)
def test_another_programs_file_is_named_with_what_to_bring_instead(tmp_path, kind):
    with pytest.raises(Malformed, match=FOREIGN[kind][1]):
        checked(tmp_path, FOREIGN[kind][0])


@pytest.mark.parametrize(
    "text",
    [
        f"```csv\n{ENGLISH}\nOgre;12.5;3;4;5;2;6;1;2;\n```\n",
        f"{ENGLISH}\n;(cm);-;-;-;-;-;-;-;\nOgre;12.5;3;4;5;2;6;1;2;",
        f"{ENGLISH}\nOgre;1.25E+01;3E+00;4;5;2;6;1;2;",
        f"{ENGLISH}\n\x1b[32mOg\x07re\x1b[0m;12.5;3;4;5;2;6;1;2;" + ";\n" * 200,
    ],
    ids=["code fence", "row of units", "scientific", "control characters"],
)
def test_what_a_chat_or_a_spreadsheet_adds_is_no_part_of_a_roster(tmp_path, text):
    found = checked(tmp_path, text)
    assert ([(e["name"], e["mov"], e["ini"]) for e in found["entries"]], found["remarks"]) == ([("Ogre", 12.5, 3)], [])
