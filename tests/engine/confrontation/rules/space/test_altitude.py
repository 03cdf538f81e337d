"""Flight, and the three levels of altitude."""

from fractions import Fraction

import pytest

from engine.confrontation.game import GAME
from engine.confrontation.model import changes, commands
from engine.confrontation.rules import stats, victory
from engine.confrontation.rules.space import contact
from tests.engine.confrontation.kit import BOW, Game, blue, red, terrain
from tests.engine.confrontation.mystics import call, cast, magician, priest
from tests.engine.scripted import refused


def flier(*abilities, x=50, **more):
    return red("a", x, 50, "flight", *abilities, air_move=20, **more)


def fly(x, altitude=None, pace="walk"):
    return commands.Move(figure="a", to=f"{x},50", altitude=altitude, pace=pace)


@pytest.mark.parametrize(
    ("start", "end", "furthest"), [(0, 0, 10), (0, 1, 15), (0, 2, 10), (1, None, 20), (1, 0, 15), (2, 1, 15)]
)
def test_a_move_in_the_air_has_the_second_mov_less_5_cm_for_each_level(start, end, furthest):
    game = Game(flier(altitude=start)).turn("a")
    with refused("a walk is"):
        game.do(fly(50.1 + furthest, end))
    moved = game.do(fly(50 + furthest, end))["a"]
    assert (moved.at, moved.altitude) == ((50 + furthest, 50), start if end is None else end)


def test_only_a_flier_is_offered_a_level_or_may_leave_the_ground():
    def fields(game):
        offers = GAME.rules.offers(game.view())
        return [param.name for offer in offers if offer.key == "a.move" for param in offer.params]

    walker = Game(red("a", 50, 50, air_move=20), blue("b", 55, 50, altitude=1)).turn("a")
    assert "altitude" in fields(Game(flier()).turn("a"))
    assert fields(walker) == ["pace", "to", "via"]
    for command in (fly(51, 1), commands.Assault(figure="a", target="b")):
        with refused("a cannot fly"):
            walker.do(command)


def test_in_the_air_it_ignores_terrain_and_bases_below_but_needs_room_to_land():
    rock = terrain(54, 0, 62, 150, blocks_movement=True, rough=True)
    game = Game(flier(altitude=1), blue("b", 65, 50), ground=rock).turn("a")
    for x, obstacle in ((58, "the thing"), (65, "b")):
        with refused(f"{obstacle} is in the way"):
            game.do(fly(x, 0))
    assert game.do(fly(65)).last("moved")["cm"] == "15"
    assert contact.touching(game.state, game["a"]) == []


def test_it_goes_round_a_base_at_its_own_level():
    game = Game(flier(altitude=1), blue("b", 55, 50, altitude=1)).turn("a").do(fly(60))
    assert float(game.last("moved")["cm"]) > 11


def test_it_holds_no_objective_from_the_air():
    objectives = [{"name": "Well", "at": [50, 50]}]
    holders = [victory.holders(Game(flier(altitude=level), objectives=objectives).state) for level in (0, 1)]
    assert holders == [("red",), ("",)]


def test_a_shot_across_a_level_is_2_harder_and_never_crosses_two():
    def game(level):
        return Game(red("a", 50, 50, **BOW), blue("b", 65, 50, altitude=level)).turn("a")

    shot = commands.Fire(figure="a", target="b")
    # AIM 3 needs anything but a 1 against 4, and a 3 against 6.
    assert [game(level).forecast(shot).chances[0][1] for level in (0, 1)] == [Fraction(5, 6), Fraction(4, 6)]
    assert game(1).fire("a", "b", 2).last("shot")["difficulty"] == 6
    with refused("two levels"):
        game(2).do(shot)


@pytest.mark.parametrize(
    ("user", "command"), [({"gems": ("fire",), **magician()}, cast()), ({"held_faith": 2, **priest()}, call())]
)
def test_so_is_a_spell_or_a_miracle(user, command):
    def game(level):
        return Game(red("a", 50, 50, altitude=level, **user), blue("b", 65, 50)).turn("a")

    assert [game(level).forecast(command).summary for level in (0, 1)] == ["4 + d6 to reach 8", "4 + d6 to reach 10"]
    # 4 + 5 would have been enough on the level, and would have rolled damage.
    assert not game(1).do(command, 5).logged("damage")
    with refused("two levels"):
        game(2).do(command)


def numbers(game):
    return [stats.value(game.state, game["a"], stat) for stat in ("initiative", "attack", "strength", "defence")]


def test_a_charge_that_comes_down_is_a_dive_for_its_first_combat():
    with refused("40.1 cm with the change of altitude; a charge is 40"):
        Game(flier(altitude=1), blue("b", 87.6, 50)).turn("a").assault("a", "b")
    game = Game(flier(altitude=1), blue("b", 87.5, 50, resilience=20)).turn("a")
    assert "A dive" in str(game.forecast(commands.Assault(figure="a", target="b")).remarks)
    game.assault("a", "b")
    assert (game["a"].altitude, numbers(game)) == (0, [6, 6, 8, 3])
    # 6 + 2 against 3 + 5, less 1 for being charged.
    assert game.combat_phase(2, 5).state.fray.lead == "red"


def test_the_dive_does_not_carry_into_a_second_combat():
    game = Game(flier(altitude=1), blue("b", 60, 50), blue("c", 60, 55), red("friend", 62.5, 55)).turn("a")
    game.assault("a", "b").combat_phase().answer(game.choices[0], 2, 2).place("blue", b=2).place("red", 5, 6, 6, a=2)
    assert (game["b"].fate, numbers(game)) == ("killed", [6, 6, 8, 3])
    assert numbers(game.assault("a", "c", 5, 2, how="pursue")) == [3, 3, 5, 3]


def test_an_engagement_or_a_charge_upward_is_no_dive():
    down = Game(flier(altitude=1), blue("b", 60, 50)).turn("a").assault("a", "b", how="engage")
    up = Game(flier(), blue("b", 60, 50, altitude=1)).turn("a").assault("a", "b")
    assert numbers(down) == numbers(up) == [3, 3, 5, 3]
    assert (up["a"].altitude, contact.touching(up.state, up["a"])) == (1, [up["b"]])


def test_a_flier_that_fails_its_courage_test_stays_in_the_air_with_no_dive():
    game = Game(flier(altitude=1), blue("b", 60, 50, fear=8)).turn("a").assault("a", "b", 2)
    assert (game["a"].altitude, game["a"].routed, numbers(game)) == (1, True, [3, 3, 5, 3])


def test_a_drag_keeps_its_level_and_passes_under_an_enemy_that_it_cannot_reach():
    game = Game(flier(altitude=1), red("walker", 50, 60), blue("b", 56, 60, altitude=1)).turn("a", "walker")
    for piece, place in (("a", "68,50"), ("walker", "56,60")):
        game.do(GAME.ui.point(game.view(), piece, [place]).command)
    assert (game["a"].altitude, game["a"].deeds, game["walker"].at) == (1, ("walk",), (56, 60))


def test_a_flier_dragged_beyond_its_reach_on_the_ground_takes_off():
    game = Game(flier()).turn("a")
    meant = [GAME.ui.point(game.view(), "a", [f"{x},50"]).command for x in (58, 68, 80)]
    assert [(each.pace, each.altitude) for each in meant] == [("walk", 0), ("run", 0), ("run", 1)]


def test_a_flier_brought_down_by_hand_lands_beside_whatever_is_under_it():
    game = Game(flier(altitude=1), blue("b", 50, 50)).turn("a").do(changes.Adjust("a", "altitude", -1))
    assert game["a"].altitude == 0
    assert 0 < game["a"].gap(game["b"]) < 1
