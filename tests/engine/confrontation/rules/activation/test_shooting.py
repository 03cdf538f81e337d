from fractions import Fraction

import pytest

from engine.confrontation.model import commands
from tests.engine.confrontation.kit import BOW, Game, blue, red, terrain
from tests.engine.scripted import refused

FIRE = commands.Fire(figure="a", target="b")


def butts(*others, x=70, target=(), **more):
    return Game(red("a", 50, 50, **BOW), blue("b", x, 50, **dict(target)), *others, **more).turn("a")


def difficulty(game):
    return game.do(FIRE, 1).last("shot")["difficulty"]


@pytest.mark.parametrize(("gap", "needed"), [(20, 4), (20.1, 7), (40, 7), (40.1, 10), (60, 10)])
def test_short_medium_and_long_range(gap, needed):
    assert difficulty(butts(x=52.5 + gap)) == needed


def test_beyond_long_range_a_shot_is_refused_or_if_declared_first_wasted():
    with refused("^60.1 cm; long range is 60.$"):
        butts(x=112.6).do(FIRE)
    assert butts(x=112.6, measuring="declare first").do(FIRE).last("out_of_range")["cm"] == "60.1"


def test_walking_or_turning_first_adds_1():
    assert difficulty(butts().move("a", 51, 50)) == 5
    assert difficulty(butts().do(commands.Face(figure="a", toward="b"))) == 5
    assert difficulty(butts().do(commands.Face(figure="a", toward="b")).move("a", 51, 50)) == 5
    assert difficulty(butts(x=30)) == 5


@pytest.mark.parametrize(("left", "right", "needed"), [(68, 75, 5), (60, 62, 5), (51, 53, 4), (75, 80, 4)])
def test_cover_adds_1_unless_the_shooter_is_leaning_on_it(left, right, needed):
    assert difficulty(butts(ground=terrain(left, 45, right, 55, cover=True))) == needed


def test_moving_under_cover_adds_2_for_the_round():
    game = butts().turn("b").move("b", 69, 50, "cover").turn("a")
    assert difficulty(game) == 6
    assert difficulty(game.maintenance().turn("a")) == 4


@pytest.mark.parametrize(
    ("size", "needed"), [("small", 4), ("large", 3), ("enormous", 2), ("colossal", 2), ("gigantic", 2)]
)
def test_a_large_target_is_easier(size, needed):
    assert difficulty(butts(target={"size": size})) == needed


def test_a_hit_rolls_damage_with_the_weapons_str():
    assert butts().do(FIRE, 2, 4, 6)["b"].wound == 2


def test_terrain_and_bases_as_large_block_sight():
    with refused("the thing is in the way"):
        butts(ground=terrain(60, 45, 62, 55, blocks_sight=True)).do(FIRE)
    with refused("friend is in the way"):
        butts(red("friend", 60, 50)).do(FIRE)
    assert difficulty(butts(red("friend", 60, 50, size="small"))) == 4
    assert difficulty(butts(red("friend", 60, 50), target={"size": "large"})) == 3
    assert difficulty(butts(ground=terrain(65, 45, 75, 55, blocks_sight=True))) == 4


def test_no_shot_with_an_enemy_in_contact():
    with refused("enemy in contact"):
        butts(blue("near", 47.5, 50)).do(FIRE)


@pytest.mark.parametrize(("die", "struck"), [(3, "friend"), (4, "b")])
def test_a_shot_into_a_fray_strikes_a_friend_on_1_to_3(die, struck):
    assert butts(red("friend", 72.5, 50)).do(FIRE, 5, die, 1, 2).last("damage")["who"] == struck


def test_the_forecast_is_what_every_throw_of_the_dice_gives():
    def game():
        return butts(x=80, target={"wound": 1})

    forecast, seen = game().forecast(FIRE), {}
    for faces in ((low, high) for low in range(1, 7) for high in range(1, 7)):
        played = game().do(FIRE, 4, *faces)
        b, result = played["b"], played.last("damage")["result"]
        name = "Killed" if not b.standing else result.title() if b.wound == 1 else ("Serious", "Critical")[b.wound - 2]
        seen[name] = seen.get(name, 0) + Fraction(1, 36)
    assert (forecast.chances[0], dict(forecast.charts[0].outcomes)) == (("to hit", Fraction(1, 2)), seen)
