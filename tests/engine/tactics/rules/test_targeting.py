from random import Random

import pytest

from engine.core.dice.sources import ScriptedDice
from engine.tactics.data import samples
from engine.tactics.model.grid import Edge
from engine.tactics.model.options import Options
from engine.tactics.rules import sight, targeting
from engine.tactics.rules.contract import RULES
from tests.engine.scripted import refused
from tests.engine.tactics.kit import BOW, HIT, MISS, Game, spell


def shoot(drawing, **more):
    return Game(drawing, a={"weapon": BOW}, **more).attack("a", "x", MISS)


@pytest.mark.parametrize(
    ("drawing", "reason"), [("A> X<", "1 tile away"), ("A> . . . / . . . . / . . . . / . . . X<", "6 tiles away")]
)
def test_range_is_counted_in_orthogonal_steps_between_a_least_and_a_greatest(drawing, reason):
    with refused(f"{reason}: the range of Bow is 2 to 5"):
        shoot(drawing)


@pytest.mark.parametrize("drawing", ["A> 1 X<", "1A> 2 X<", "A> 2 1X<", "A> # X<", "A> Y< X<", "A> 5 / . X<"])
def test_lines_that_are_clear(drawing):
    assert len(shoot(drawing).chances()) == 1


@pytest.mark.parametrize("drawing", ["A> 2 X<", "1A> 3 X<", "A> 5 / 5 X<", "A> 2 . / . . X<"])
def test_a_tile_two_above_both_ends_blocks_the_line(drawing):
    with refused("blocked by higher ground"):
        shoot(drawing)


@pytest.mark.parametrize("barrier", ["walls", "doors"])
def test_a_wall_or_a_closed_door_blocks_the_line_and_melee_too(barrier):
    with refused("blocked by a wall"):
        shoot("A> . X<", **{barrier: (Edge(2, 0, "west"),)})
    with refused("blocked by a wall"):
        Game("A> X<", **{barrier: (Edge(1, 0, "west"),)}).attack("a", "x")


def test_sight_is_the_same_both_ways():
    battle = RULES.start(samples.SCENARIOS["crow-keep"], Options(), ScriptedDice()).state
    tiles = Random(0).sample(list(battle.grid.around((6, 5), 12)), 60)
    seen = {(a, b): not sight.obstacle(battle, a, b) for a in tiles for b in tiles}
    assert set(seen.values()) == {True, False}
    assert all(seen[a, b] == seen[b, a] for a, b in seen)


FIELD = ". . . . . . / . . . . . . / A> . . X< . . / . . . . . . / . . . . . ."


@pytest.mark.parametrize(
    ("shape", "size", "covered"),
    [
        ("one", 0, ". . . . . . / . . . . . . / . . . o . . / . . . . . . / . . . . . ."),
        ("cross", 2, ". . . o . . / . . . o . . / . o o o o o / . . . o . . / . . . o . ."),
        ("burst", 2, ". . . o . . / . . o o o . / . o o o o o / . . o o o . / . . . o . ."),
        ("line", 0, ". . . . . . / . . . . . . / . o o o o . / . . . . . . / . . . . . ."),
    ],
)
def test_the_four_areas(shape, size, covered):
    game = Game(FIELD)
    assert game.drawn(targeting.area(game.state, game["a"], spell(area=shape, size=size), (3, 2))) == covered


def test_an_area_on_a_tile_rolls_to_hit_for_each_unit_and_damage_once():
    game = Game("A> . X< . Y< / . . . B> Z<", a={"abilities": (spell(area="burst", size=2),)}, y={"mitigation": 2})
    game.cast("a", "3,0", HIT, HIT, MISS, 5)
    assert [game[unit].hp for unit in "xyzb"] == [25, 27, 30, 30]


def test_some_areas_hit_friends_and_a_wall_shelters():
    fire = {"abilities": (spell(area="cross", size=1, affects="everyone"),)}
    game = Game("A> B> X< Y<", a=fire, walls=(Edge(3, 0, "west"),)).cast("a", "x", HIT, HIT, 4)
    assert [game[unit].hp for unit in "bxy"] == [26, 26, 30]


def test_a_target_must_be_of_the_kind_that_is_affected():
    game = Game("A> B> . / . . X<", a={"abilities": (spell(area="line"),)})
    with refused("affects enemies, and so not B"):
        game.attack("a", "b")
    with refused("along a row or a column"):
        game.cast("a", "x")


@pytest.mark.parametrize(
    ("drawing", "does", "aimed_at"),
    [("A> B> . . . . X<", "damage", ""), ("A> B> . X<", "damage", "x"), ("A> B> . . . . X<", "healing", "b")],
)
def test_harm_is_never_offered_at_friends_alone(drawing, does, aimed_at):
    ability = spell(does=does, dice=1, affects="everyone")
    game = Game(drawing, a={"abilities": (ability,)}).put("b", hp=10)
    [offer] = [offer for offer in RULES.menu(game.view()) if offer.label == "Spell"]
    assert offer.command.target == aimed_at
    assert ("No enemy is in reach" in str(offer.closed)) == (not aimed_at)
