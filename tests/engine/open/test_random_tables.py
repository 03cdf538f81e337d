from collections import Counter
from fractions import Fraction
from itertools import product
from random import Random

import pytest

from engine.api import GM, Refusal
from engine.open.rules import random_tables, table_lists
from tests.engine.open.kit import BLUE, RED, Table


def with_table(text, **more):
    return Table().do(GM, "write_table", name="Road", text=text, **more)


def typed(text):
    """Its dice, and each row's range and text."""
    [table] = with_table(text).state.tables
    assert table_lists.read(table_lists.written(table)) == (table.rows, table.dice)
    return table.notation, [(*each, row.text) for each, row in zip(table.ranges, table.rows, strict=True)]


@pytest.mark.parametrize(
    "text",
    [
        "1-3 Wolves\n4 A bear\n5-6 2 trolls",
        "d6 Encounter\n1 – 3: Wolves\n4. A bear\n\n5—6) 2 trolls",
        "On the road\n1-3 - Wolves\n4 - A bear\n5-6 - 2 trolls",
        "3 x Wolves\nA bear\n2 trolls x2",
        "Roll\tResult\r\n1-3\tWolves\r\n4\tA bear\r\n5-6\t2 trolls\r\n",
        "Result\tWeight\nWolves\t3\nA bear\t1\n2 trolls\t2",
        "3\tWolves\n1\tA bear\n2\t2 trolls",
        "| d6 | Result |\n|:-:|---|\n| 1–3 | Wolves |\n| 4 | A bear |\n| 5–6 | 2 trolls |",
    ],
)
def test_a_table_is_read_in_its_usual_forms(text):
    assert typed(text) == ("d6", [(1, 3, "Wolves"), (4, 4, "A bear"), (5, 6, "2 trolls")])


@pytest.mark.parametrize(
    ("text", "dice", "ranges"),
    [
        ("01–15 Rain\n16–99 Sun\n00 Frogs", "d100", [(1, 15), (16, 99), (100, 100)]),
        ("01-95 Rain\n96-00 Sun", "d100", [(1, 95), (96, 100)]),
        ("00-09 Rain\n10-99 Sun", "d100", [(1, 10), (11, 100)]),
        ("1-9 Rain\n0 Sun", "d10", [(1, 9), (10, 10)]),
        ("30%\tRain\n70%\tSun", "d100", [(1, 30), (31, 100)]),
        ("11-26 Rain\n31-66 Sun", "d36", [(1, 12), (13, 36)]),
        ("2-6 Rain\n7 Fog\n8-12 Sun", "2d6", [(2, 6), (7, 7), (8, 12)]),
        ("1\tRain\n3\tFog\n1\tSun", "d5", [(1, 1), (2, 4), (5, 5)]),
        ("Rain", "d1", [(1, 1)]),
    ],
)
def test_the_numbers_say_which_dice_are_rolled(text, dice, ranges):
    notation, rows = typed(text)
    assert (notation, [row[:2] for row in rows]) == (dice, ranges)


@pytest.mark.parametrize(
    "text", ["2 wolves\n3 bandits\n4 rats", "1d6 wolves\nA bear\n1-3 rats", "10 gold\n50 gold\nA gem"]
)
def test_a_number_that_is_part_of_a_row_stays_there(text):
    assert typed(text) == ("d3", [(n, n, line) for n, line in enumerate(text.splitlines(), 1)])


@pytest.mark.parametrize(
    ("text", "error"),
    [
        ("1-3 Wolves\n5-6 A bear", "Line 2, “5-6 A bear”: It should start at 4."),
        ("1-3 Wolves\n3-6 A bear", "Line 2, “3-6 A bear”: It should start at 4."),
        ("1 Wolves\n2 Rats\n4 A bear", "Line 3, “4 A bear”: It should start at 3."),
        ("1-3 Wolves\n6-4 A bear", "Line 2, .*from low to high"),
        ("1-3 Wolves\nA bear\n5-6 Rats", "Line 2, “A bear”: It has no number"),
        ("1-3 Wolves\n4-6", "Line 2, “4-6”: It has a number, and nothing else"),
        ("1-3 Wolves\n4-2000 Rats", "Line 2, .*at most 1,?000"),
        ("Rats\n[[2d0]] wolves", "Line 2, .*cannot be rolled"),
        ("Rats\n" * 201, "Line 201, .*at most 200 rows"),
    ],
)
def test_a_bad_line_is_named(text, error):
    with pytest.raises(Refusal, match=error):
        with_table(text)


def test_any_text_is_read_or_refused():
    rng, read = Random(0), 0
    parts = [
        "0",
        "00",
        "1",
        "2",
        "3",
        "6",
        "11",
        "66",
        "-",
        "–",
        " ",
        " ",
        "\t",
        "\n",
        "\n",
        "|",
        "x",
        "d6",
        ".",
        "%",
        "Rat",
    ]
    for _ in range(3000):
        text = "".join(rng.choices(parts, k=rng.randint(1, 14)))
        try:
            rows, dice = table_lists.read(text)
        except Refusal:
            continue
        read += 1
        assert all(row.weight >= 1 and row.text.strip() for row in rows), text
        assert (sum(row.weight for row in rows) + dice - 1) % dice == 0, text
    assert read > 1000


def test_the_chances_are_those_of_every_throw_counted():
    [table] = with_table("3-5 Rain\n6-11 Fog\n12 Hail\n13-18 Sun").state.tables
    totals = Counter(map(sum, product(range(1, 7), repeat=3)))
    counted = [sum(totals[n] for n in range(low, high + 1)) for low, high in ((3, 5), (6, 11), (12, 12), (13, 18))]
    assert random_tables.chances(table) == [Fraction(ways, 216) for ways in counted]


@pytest.mark.parametrize(("faces", "text"), [([3], "Rain"), ([4, 2, 5], "7 (2d6) wolves"), ([5], "[[The inn]]")])
def test_a_roll_gives_its_row_and_rolls_the_dice_in_it(faces, text):
    table = with_table("1-3 Rain\n4 [[2d6]] wolves\n5-6 [[The inn]]").do(GM, "roll_table", faces=faces, table="Road")
    assert table.log(RED)[0][1]["text"] == text


def test_a_secret_roll_is_for_the_roller_and_the_gm_with_all_of_its_dice():
    table = with_table("[[d6]] wolves\n[[d6]] rats", shared=True).do(RED, "roll_table", table="Road", secret=True)
    assert [len(table.log(viewer)) for viewer in (RED, GM, BLUE)] == [1, 1, 0]
    assert [roll.secret for roll in table.last_dice.rolls] == [True, True]


def test_players_know_nothing_of_the_gms_own_table():
    table = with_table("Rain\nSun")
    assert (table.log(RED), table.board(RED).tables) == ([], ())
    with pytest.raises(Refusal, match="no such random table"):
        table.do(RED, "roll_table", table="Road")
