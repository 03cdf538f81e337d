from itertools import product

import pytest

from engine.tactics.model import commands as c
from engine.tactics.model.content import Technique
from tests.engine.scripted import refused
from tests.engine.tactics.kit import HIT, HOME_FIRST, MISS, Game, spell

# The sheet's table, row by row: Minor, Medium, Major and Massive d6.
SHEET = {
    1: (1, 3, 5, 7), 2: (1, 3, 5, 7), 3: (1, 3, 5, 7),
    4: (2, 4, 6, 8), 5: (2, 4, 6, 8), 6: (2, 4, 6, 8),
    7: (3, 5, 7, 9), 8: (3, 5, 7, 9), 9: (3, 5, 7, 9),
    10: (4, 6, 8, 10),
}  # fmt: skip
COLUMNS = ("minor", "medium", "major", "massive")
TONIC = Technique("tonic", "Tonic", least=0, affects="allies", does="healing", dice=2)


@pytest.mark.parametrize(("tier", "column"), list(product(SHEET, range(4))))
def test_every_cell_of_the_table(tier, column):
    dice = SHEET[tier][column]
    game = Game("A> X<", tier=tier, a={"abilities": (spell(column=COLUMNS[column]),)}, x={"hp": 99})
    assert game.cast("a", "x", HIT, *[6] * dice)["x"].hp == 99 - 6 * dice


@pytest.mark.parametrize(("faces", "hp"), [((4, 5), 24), ((1, 2), 30), ((1, 1), 30)])
def test_mitigation_comes_off_the_dice_down_to_nothing(faces, hp):
    assert Game("A> X<", x={"mitigation": 3}).attack("a", "x", HIT, *faces)["x"].hp == hp


def test_healing_needs_no_roll_to_hit_and_stops_at_full_hp():
    heal = {"abilities": (spell(affects="allies", does="healing", column="medium"),)}
    assert Game("A> B> X<", a=heal).put("b", hp=10).cast("a", "b", 1, 2, 3)["b"].hp == 16
    assert Game("A> B> X<", a=heal).put("b", hp=28).cast("a", "b", 1, 2, 3)["b"].hp == 30


def test_an_item_is_used_up_and_an_ability_has_its_uses():
    game = Game("A> X<", a={"items": (TONIC,), "abilities": (spell(uses=1),)}).put("a", hp=10)
    drink = c.UseItem(unit="a", item="tonic", target="a")
    game.do(drink, 3, 4).wait("a").wait("x", *HOME_FIRST)
    assert game["a"].hp == 17
    with refused("Tonic is used up"):
        game.do(drink)
    game.cast("a", "x", MISS).wait("a").wait("x", *HOME_FIRST)
    with refused("Spell is used up"):
        game.cast("a", "x")


def test_a_knocked_out_unit_is_not_waited_for():
    game = Game("A> X< Y<").put("x", hp=2).attack("a", "x", HIT, 6, 6).wait("a")
    with refused("X is knocked out"):
        game.wait("x")
    assert (game["x"].hp, game.wait("y", *HOME_FIRST).state.round) == (0, 2)


REVIVER = {"abilities": (spell(affects="fallen", does="healing"),)}


@pytest.mark.parametrize(("acted", "faces", "now"), [(False, (), 1), (True, HOME_FIRST, 2)])
def test_revival_never_gives_a_second_turn(acted, faces, now):
    game = Game("A> B> X<", a=REVIVER).put("b", hp=0, acted=acted).cast("a", "b", 5).wait("a").wait("x", *faces)
    assert (game["b"].hp, game.state.round) == (5, now)


def test_revival_needs_the_tile_free():
    with refused("standing where B fell"):
        Game("A> B> X<", a=REVIVER).put("b", hp=0).put("x", tile=(1, 0)).cast("a", "b")
