"""A spreadsheet of any columns, read as the open table's tokens."""

import pytest

from engine.core.errors import Refusal
from engine.open.game import GAME
from engine.open.model.tokens import Number, SavedRoll
from tests.webapp.files.kit import workbook
from webapp.files.map_pictures import plan_of
from webapp.files.reading import change_from_file

HEADINGS = ["Monster", "Qty", "Size", "HP", "AC", "Str", "CR", "Ammo", "Bite", "Habitat"]
ROWS = [
    ["Dire rat", "2", "Small", "7 (2d6)", "12", "−1", "1/4", "", "d20+@str", "Sewers, docks"],
    ["Ogre", "", "Large", "59", "11", "+4", "2", "3/5", "", ""],
]


def tokens(folder, data):
    (folder / "file").write_bytes(data.encode() if isinstance(data, str) else data)
    return change_from_file(folder / "file", "file", GAME, folder).tokens


def text(rows, delimiter=","):
    return "\n".join(delimiter.join(f'"{cell}"' if delimiter in cell else cell for cell in row) for row in rows)


def test_numbers_bars_rolls_and_text_each_go_to_their_place(tmp_path):
    rat, second_rat, ogre = tokens(tmp_path, text([HEADINGS, *ROWS]))
    assert (rat.name, second_rat, rat.size, rat.hidden, ogre.size) == ("Dire rat", rat, 1, True, 2)
    assert rat.numbers == (Number("HP", 7, 7, "bar"), Number("AC", 12), Number("Str", -1))
    assert rat.rolls == (SavedRoll("Bite", "d20+@str"),)
    assert rat.notes == "HP: 7 (2d6)\nCR: 1/4\nHabitat: Sewers, docks"
    assert ogre.numbers[2:] == (Number("Str", 4), Number("CR", 2), Number("Ammo", 3, 5, "bar"))


@pytest.mark.parametrize(
    "saved",
    [
        text([HEADINGS, *ROWS], ";").encode("utf-8-sig"),
        text([["My bestiary"], [], HEADINGS, *ROWS, ["Total", "3"]], "\t").encode("utf-16"),
        "\n".join(f"| {' | '.join(row)} |" for row in [HEADINGS, ["---"] * len(HEADINGS), *ROWS]),
        workbook(Beasts=[HEADINGS, *ROWS], Empty=[]),
    ],
    ids=["semicolons", "a title and a total", "markdown", "xlsx"],
)
def test_it_reads_alike_however_it_was_saved(tmp_path, saved):
    assert tokens(tmp_path, saved) == tokens(tmp_path, text([HEADINGS, *ROWS]))


def test_a_bare_list_is_a_list_of_names(tmp_path):
    assert [token.name for token in tokens(tmp_path, "Wolf\nBear\nOsk, the Red\n")] == ["Wolf", "Bear", "Osk, the Red"]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("Name,HP\nWolf,3\n,4", "Row 3: “Name” needs a name"),
        ("Name,Count\nWolf,many", "Row 2: its count is “many”"),
        ("Name,Count\nWolf,501", "more than 500 tokens"),
        ("Wolf,3,12\nBear,9,11", "Row 1 has numbers where the headings should be"),
        ("Name,HP\n", "no rows below the headings"),
        ("", "empty"),
    ],
)
def test_a_bad_sheet_is_refused_with_its_cause(tmp_path, data, cause):
    with pytest.raises(Refusal, match=cause):
        tokens(tmp_path, data)


@pytest.mark.parametrize(
    ("name", "pixels", "squares"),
    [
        ("Crypt 24x18.jpg", (3360, 2520), (24, 18)),
        ("crypt_18x24_night.jpg", (3360, 2520), (24, 18)),
        ("Crypt 3360x2520.jpg", (3360, 2520), (30, 22.5)),
        ("Crypt 10x10.jpg", (3360, 2520), (30, 22.5)),
        ("corridor.png", (6000, 100), (60, 1)),
    ],
)
def test_a_pictures_squares_come_from_its_name_if_they_fit_it(name, pixels, squares):
    plan = plan_of("", name, pixels)
    assert (plan.width, plan.height) == squares


@pytest.mark.parametrize("written", ["1,000", "1.000", "1 000", "1\u202f000", "１０００", "1,000 (80d20)", "1000.00"])
def test_hit_points_are_read_with_a_mark_for_thousands(tmp_path, written):
    [dragon] = tokens(tmp_path, text([["Name", "HP"], ["Dragon", written]], "\t"))
    assert dragon.numbers == (Number("HP", 1000, 1000, "bar"),)


def test_a_number_that_could_be_thousands_or_a_fraction_stays_as_it_was_written(tmp_path):
    [dragon] = tokens(tmp_path, "Name;Weight;XP\nDragon;2.000;18 000")
    assert (dragon.numbers, dragon.notes) == ((Number("XP", 18000),), "Weight: 2.000")


def test_dice_and_notes_are_not_taken_for_missing_names(tmp_path):
    with pytest.raises(Refusal, match="No column holds names"):
        tokens(tmp_path, "Name,HP,Attack,Notes\n,7,d20+3,Shy")


def test_a_token_gets_the_emblem_of_its_name_or_class_or_else_shows_its_initials(tmp_path):
    found = tokens(tmp_path, "Nom;Classe;PV\nAraignée;;5\nMaëlle;Prêtresse;9\nJoss;;7")
    assert [token.emblem for token in found] == ["spider-alt", "sun-priest", ""]
