"""Square and oblong bases: contact, slots, paths, turning and sight."""

from math import hypot

import msgspec
import pytest
from msgspec.structs import replace

from engine.confrontation.game import GAME
from engine.confrontation.model import changes, commands
from engine.confrontation.model.content import Scenario
from engine.confrontation.rules.space import contact
from engine.core.dice.sources import SeededDice
from engine.core.messages import worded
from tests.engine.confrontation.kit import BOW, Game, blue, box, red, terrain
from tests.engine.scripted import refused

CAVALRY = {"base": "cavalry", "size": "large"}


def square(*figures, **more):
    return Game(*figures, bases="square", **more)


def touch(game, a="a", b="b"):
    return contact.touch(game.state, game[a], game[b])


@pytest.mark.parametrize(
    ("profile", "width", "length"),
    [({}, 2.5, 2.5), (CAVALRY, 2.5, 5), ({"size": "large"}, 3.75, 3.75), ({"size": "enormous"}, 5, 5),
     ({"size": "gigantic"}, 10, 10), ({"size": "small", "base": "big"}, 5, 5)],
)  # fmt: skip
def test_a_base_is_the_one_on_its_card_or_else_the_usual_one_for_its_size(profile, width, length):
    game = square(red("a", 50, 50, **profile), blue("ahead", 70, 50), blue("aside", 50, 70), blue("slant", 70, 70))
    ahead, aside = 20 - 1.25 - length / 2, 20 - 1.25 - width / 2
    gaps = [game["a"].gap(game[name]) for name in ("ahead", "aside", "slant")]
    assert gaps == pytest.approx([ahead, aside, hypot(ahead, aside)])


def test_a_round_base_goes_by_size_alone():
    assert Game(red("a", 50, 50, **CAVALRY), blue("b", 70, 50))["a"].radius == 3.75 / 2


def test_the_samples_have_square_bases_and_a_scenario_that_names_no_shape_has_round_ones():
    def shapes(scenario):
        state = GAME.rules.start(scenario, scenario.options, SeededDice(b"")).state
        return {figure.square for figure in state.figures}

    assert all(shapes(sample) == {True} for sample in GAME.rules.samples.values())
    stored = msgspec.json.decode(msgspec.json.encode(GAME.rules.samples["ford"]))
    del stored["options"]["bases"]
    assert shapes(msgspec.convert(stored, Scenario)) == {False}


def test_sides_are_contact_and_corners_are_not():
    assert touch(square(red("a", 50, 50), blue("b", 52.5, 51.5)))
    assert not touch(square(red("a", 50, 50), blue("b", 52.5, 52.5)))
    corner_first = square(red("a", 50, 50), blue("b", 51.25 + hypot(1.25, 1.25), 50, facing=45))
    assert corner_first["a"].gap(corner_first["b"]) == pytest.approx(0)
    assert not touch(corner_first)


def test_a_charger_lines_its_front_up_with_a_side_of_its_target():
    game = square(red("a", 50, 50, **CAVALRY), blue("b", 65, 55, facing=210)).turn("a").assault("a", "b")
    # 1.25 + 2.5 from the target's centre, along its facing.
    assert game["a"].at == pytest.approx((65 - 3.75 * 3**0.5 / 2, 55 - 3.75 / 2), abs=1e-3)
    assert (game["a"].facing, touch(game)) == (30, True)


def surround(target, attacker, most):
    """How many can be put against it, one after another."""
    crowd = [red(f"a{n}", 10 + 6 * n, 10, **attacker) for n in range(most + 1)]
    game = square(*crowd, blue("b", 100, 100, facing=20, **target))
    for figure in crowd[:-1]:
        game.do(changes.Put(figure=figure.id, to="100,100"))
    assert len(contact.touching(game.state, game["b"])) == most
    return game.turn(crowd[-1].id), crowd[-1].id


@pytest.mark.parametrize(
    ("target", "attacker", "most"),
    [({}, {}, 4), (CAVALRY, {}, 6), ({"size": "large"}, {}, 8), ({"size": "enormous"}, {}, 8),
     ({"size": "gigantic"}, {}, 16), ({"size": "enormous"}, CAVALRY, 8), ({"size": "enormous"}, {"size": "large"}, 4),
     ({"size": "gigantic"}, {"size": "enormous"}, 8)],
)  # fmt: skip
def test_each_side_has_slots_of_two_and_a_half_centimetres(target, attacker, most):
    game, last = surround(target, attacker, most)
    with refused("Every slot round the base of b is taken"):
        game.assault(last, "b", how="engage")


def test_the_audit_finds_two_enemies_in_one_slot():
    game = square(red("a", 50, 50), blue("b", 52.5, 48.75), blue("c", 52.5, 51.25))
    assert [str(fault) for fault in worded(GAME.rules.faults(game.state))] == ["a: its base is not overcrowded"]


def test_a_charger_whose_nearest_side_is_taken_goes_round_to_another():
    game = square(red("a", 50, 49), red("friend", 57.5, 50), blue("b", 60, 50)).turn("a")
    game.assault("a", "b", how="engage")
    assert (game["a"].at, game["a"].facing) == ((60, 47.5), 90)


def test_a_base_passes_a_gap_as_wide_as_its_front_and_no_narrower():
    def length(gap):
        posts = [red(f"post{side}", 55, 50 + side * (1.25 + gap / 2)) for side in (1, -1)]
        game = square(red("a", 49, 50, **CAVALRY), *posts, blue("b", 90, 50)).turn("a")
        return float(game.move("a", 61, 50, "run").last("moved")["cm"])

    assert length(2.5) == 12
    assert length(2.4) > 15


def test_a_move_ends_turned_as_near_to_the_enemy_as_there_is_room_for():
    lane = {"terrain": [terrain(40, y, 70, y + 2, blocks_movement=True)["terrain"][0] for y in (46.7, 51.3)]}
    game = square(red("a", 45, 50, **CAVALRY), blue("b", 56, 90), ground=lane).turn("a").move("a", 54, 50)
    assert game["a"].facing == 0
    assert game.do(commands.Face(figure="a", toward="53,90"))["a"].facing == 180


def test_a_corner_may_not_leave_the_table_or_enter_solid_terrain():
    game = square(red("a", 10, 10, **CAVALRY), blue("b", 3, 40)).turn("a")
    with refused("wholly on the table"):
        game.move("a", 1.5, 1.5, "run")
    rock = square(red("a", 10, 10), blue("b", 90, 90), ground=terrain(16, 16, 30, 30, blocks_movement=True)).turn("a")
    # A round base would fit there at any facing. Squarely, its corner is 0.25 cm inside.
    assert rock.move("a", 15, 15)["a"].facing == 45


def test_a_base_is_deployed_wholly_inside_its_zone():
    game = square(red("a", 10, 10, fate="placing", **CAVALRY), blue("b", 90, 90, fate="placing"))
    game.set(
        stage="deploy", round=0, armies=tuple(replace(a, zone=tuple(box(0, 0, 20, 200))) for a in game.state.armies)
    )
    with refused("wholly inside"):
        game.do(commands.Place(figure="a", to="18,10"))
    assert game.do(commands.Place(figure="a", to="18,10", facing=90))["a"].at == (18, 10)
    assert game.do(commands.Face(figure="a", toward="90,11"))["a"].facing == 75


def test_the_length_of_a_cavalry_base_hides_what_its_width_does_not():
    def game(facing):
        screen = red("screen", 60, 51.5, facing=facing, **CAVALRY)
        return square(red("a", 50, 50, **BOW), screen, blue("b", 70, 50)).turn("a")

    assert game(0).fire("a", "b", 1).logged("shot")
    with refused("screen is in the way"):
        game(90).fire("a", "b")


def test_a_shooter_that_must_turn_stays_in_contact_with_its_friend():
    game = square(red("a", 50, 50, **BOW), red("friend", 52.5, 52), blue("b", 40, 45)).turn("a").fire("a", "b", 1)
    assert (game["a"].facing, touch(game, "a", "friend")) == (180, True)


def test_a_base_dragged_onto_the_edge_of_a_friend_comes_to_touch_it():
    game = square(red("a", 50, 50), red("friend", 58, 50), blue("b", 90, 70)).turn("a")
    game.do(GAME.ui.point(game.view(), "a", ["56,50.5"]).command)
    assert touch(game, "a", "friend")
