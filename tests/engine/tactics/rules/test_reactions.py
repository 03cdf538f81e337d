import pytest

from engine.core.game.viewer import PUBLIC
from engine.tactics.model import commands as c
from engine.tactics.model.content import Reaction, Technique
from engine.tactics.model.state import HIDDEN_ROLL
from engine.tactics.rules.view import view_of
from engine.tactics.ui import board
from tests.engine.tactics.kit import BOW, HIT, HOME_FIRST, MISS, Game, spell


def reacts(trigger, technique=None):
    return {"reaction": Reaction("Answer", "", trigger, technique)}


def test_a_hit_in_melee_is_answered_with_a_roll_to_hit():
    game = Game("A> X>", x=reacts("hit_in_melee")).attack("a", "x", HIT, 1, 1, HIT, 3, 4)
    assert (game["a"].hp, game["x"].facing, game.chances()) == (23, "west", [100, 80])


def test_a_miss_or_a_shot_is_no_hit_in_melee():
    assert Game("A> X<", x=reacts("hit_in_melee")).attack("a", "x", MISS).logged("reacted") == []
    shot = Game("A> X<", a={"abilities": (spell(),)}, x=reacts("hit_in_melee")).cast("a", "x", HIT, 1)
    assert shot.logged("reacted") == []


def test_being_missed():
    assert Game("A> X<", x=reacts("missed")).attack("a", "x", MISS, HIT, 2, 2)["a"].hp == 26


@pytest.mark.parametrize(("faces", "hp"), [((HIT, 5, 5, 3), 25), ((HIT, 1, 1), 30)])
def test_being_damaged(faces, hp):
    wind = Technique("wind", "Wind", least=0, most=0, affects="allies", does="healing", dice=1)
    assert Game("A> X<", x={**reacts("damaged", wind), "mitigation": 2}).attack("a", "x", *faces)["x"].hp == hp


@pytest.mark.parametrize(("drawing", "faces", "hp"), [("A> X< Y<", (HIT, 2, 2), 26), ("A> X< . Y<", (), 30)])
def test_an_adjacent_ally_being_hit(drawing, faces, hp):
    assert Game(drawing, y={**reacts("ally_hit"), "weapon": BOW}).attack("a", "x", HIT, 1, 1, *faces)["a"].hp == hp


def test_a_reaction_fires_once_a_round():
    game = Game("A> X< B< . Y<", x=reacts("missed")).attack("a", "x", MISS, MISS).wait("a").wait("y")
    game.do(c.Attack(unit="b", target="x"), HIT, 1, 1).wait("b")
    game.wait("x", *HOME_FIRST).attack("a", "x", MISS, MISS).wait("a").do(c.Wait(unit="x", facing="east"))
    assert len(game.attack("b", "x", MISS).logged("reacted")) == 2


def test_a_reaction_never_triggers_another():
    game = Game("A> X<", a=reacts("missed"), x=reacts("missed")).attack("a", "x", MISS, MISS)
    assert len(game.logged("reacted")) == 1


def test_one_that_cannot_reach_is_kept_and_a_fallen_unit_has_none():
    assert not Game("A> . X<", a={"weapon": BOW}, x=reacts("missed")).attack("a", "x", MISS)["x"].reacted
    assert Game("A> X< Y<", x=reacts("hit_in_melee")).put("x", hp=1).attack("a", "x", HIT, 1, 1).logged("reacted") == []


def test_a_unit_felled_by_a_reaction_loses_the_rest_of_its_turn():
    game = Game("B> A> X<", x=reacts("missed")).put("a", hp=1).attack("a", "x", MISS, HIT, 1, 1)
    assert (game.state.turn, game.state.order[0]) == (None, "away")


def test_the_attack_stays_on_show_beside_each_reaction_that_it_sets_off():
    answers = {"x": reacts("hit_in_melee"), "y": {**reacts("ally_hit"), "weapon": BOW}}
    game = Game("A> X< Y<", **answers).attack("a", "x", HIT, 1, 2, MISS, MISS)
    stage = board.regions(view_of(game.state, PUBLIC), {})["stage"].value
    assert (stage["who"], stage["provoked_by"]["who"], stage["provoked_by"]["faces"]) == ("Y", "A", (1, 2))


def test_the_attack_is_not_shown_without_its_hidden_numbers():
    game = Game("A> X<", x=reacts("missed")).put("a", veiled=True).attack("a", "x", MISS, MISS)
    [shot] = view_of(game.state, PUBLIC).battle.last_clash.provoked_by.shots
    assert (shot.chance, shot.roll) == (None, HIDDEN_ROLL)
