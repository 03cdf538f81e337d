import pytest

from engine.anima.model import changes
from engine.anima.model import commands as c
from engine.anima.model.content import Goal
from tests.engine.anima.kit import TWO, Game, ada, bo, imp, ogre, sheet
from tests.engine.scripted import refused, seat

MISS, ONE_WOUND, TWO_WOUNDS = (1, 1, 1, 1), (3, 3, 1, 1), (3, 3, 3, 3)


def struck(party, target, faces):
    return Game(party, [ogre(strike=4)], opener="foes").strike("ogre", target, 4, *faces)


@pytest.mark.parametrize(
    ("target", "faces", "charge"), [("ada", MISS, 1), ("ada", TWO_WOUNDS, 1), ("bo", ONE_WOUND, 0)]
)
def test_anger(target, faces, charge):
    assert struck([ada(passion="anger"), bo()], target, faces)["ada"].charge == charge


@pytest.mark.parametrize(("boxes", "charge"), [(3, 2), (1, 1)])
def test_bloodlust_counts_the_wounds_really_marked(boxes, charge):
    game = Game([ada(passion="bloodlust", strike=4)], [ogre(wound_boxes=boxes), imp()])
    assert game.strike("ada", "ogre", 4, *TWO_WOUNDS)["ada"].charge == charge


def test_bloodlust_counts_a_wound_from_a_power():
    game = Game([ada(passion="bloodlust", charge=6, powers=["life-drain"])]).power("ada", "life-drain", "ogre")
    assert game["ada"].charge == 1


@pytest.mark.parametrize(("target", "faces", "charge"), [("bo", TWO_WOUNDS, 1), ("bo", MISS, 0), ("ada", ONE_WOUND, 0)])
def test_compassion(target, faces, charge):
    assert struck([ada(passion="compassion"), bo()], target, faces)["ada"].charge == charge


@pytest.mark.parametrize(("faces", "charge"), [(MISS, 3), (ONE_WOUND, 0)])
def test_doubt_on_a_strike(faces, charge):
    game = Game([ada(passion="doubt", strike=1, charge=3, powers=["heavy-blow"])])
    assert game.strike("ada", "ogre", 1, *faces, powers=("heavy-blow",))["ada"].charge == charge


def test_doubt_on_an_achievement():
    game = Game([ada(passion="doubt", strike=1, charge=2, powers=["steady-hands"])], goals=(Goal("gate", "Gate", 3),))
    assert game.achieve("ada", "gate", TWO, 1, 1, *MISS, powers=("steady-hands",))["ada"].charge == 2


def test_fear_of_one_enemy_who_strikes_or_earns_a_token():
    game = Game([ada(passion="fear"), bo()], [ogre(strike=1), imp(strike=1)], opener="foes")
    game.do(c.Pick(who="ada", target="imp"), by=seat("ada")).strike("ogre", "ada", 1, 1)
    assert game["ada"].charge == 0
    assert game.strike("imp", "bo", 1, 1)["ada"].charge == 1
    assert game.do(changes.Award("imp"))["ada"].charge == 2
    with refused("pick stands"):
        game.do(c.Pick(who="ada", target="ogre"))


def test_fear_is_of_the_first_enemy_unless_another_is_picked():
    game = Game([ada(passion="fear")], [ogre(), imp()], opener="foes").maneuver("ogre", TWO, 3, 3, 3, 3, 3, 3)
    assert game["ada"].charge == 1


@pytest.mark.parametrize(("foes", "phase"), [([ogre(wound_boxes=1), imp()], "play"), ([ogre(wound_boxes=1)], "over")])
def test_glory_gains_two_and_the_last_defeat_escapes_the_halving(foes, phase):
    game = Game([ada(passion="glory", strike=2, charge=3), bo(charge=5)], foes).strike("ada", "ogre", 2, 3, 3)
    assert (game["ada"].charge, game.state.phase) == (5, phase)
    assert game["bo"].charge == (2 if phase == "over" else 5)


def test_glory_is_halved_when_someone_else_fells_the_last():
    game = Game([ada(passion="glory", strike=2), bo(strike=2)], [ogre(wound_boxes=1), imp(wound_boxes=1)])
    assert game.strike("ada", "ogre", 2, 3, 3).strike("bo", "imp", 2, 3, 3)["ada"].charge == 1


@pytest.mark.parametrize(("target", "faces", "charge"), [("cy", MISS, 1), ("cy", TWO_WOUNDS, 3), ("bo", ONE_WOUND, 0)])
def test_love(target, faces, charge):
    assert struck([ada(passion="love", loves="cy"), bo(), sheet("Cy")], target, faces)["ada"].charge == charge


def test_love_is_for_another_player_character():
    game = Game([ada(passion="love"), bo(), sheet("Cy")])
    with refused("another character on your side"):
        game.do(c.Pick(who="ada", target="ogre"))
    assert game.do(c.Pick(who="ada", target="cy"))["ada"].focus == "cy"


def test_self_loathing():
    assert struck([ada(passion="self-loathing")], "ada", TWO_WOUNDS)["ada"].charge == 4


@pytest.mark.parametrize(
    ("foes", "rate"),
    [([ogre()], 1), ([ogre(faction="Horde")], 2), ([ogre(), sheet("King")], 2), ([sheet("King")], 3)],
)
def test_vengeance(foes, rate):
    game = Game([ada(passion="vengeance", nemesis="king", nemesis_faction="Horde", charge_cap=9)], foes, opener="foes")
    assert game["ada"].charge == rate
    attacker = foes[0].id
    assert game.put(attacker, strike=4).strike(attacker, "ada", 4, *TWO_WOUNDS)["ada"].charge == 3 * rate


def test_when_an_ally_steps_in_the_aim_stays_and_the_wounds_move():
    game = Game([ada(passion="anger"), bo(passion="self-loathing")], [ogre(strike=4)], opener="foes").put(
        "bo", tokens=2
    )
    game.strike("ogre", "ada", 4, *ONE_WOUND).answer("step_in")
    assert (game["ada"].charge, game["bo"].charge) == (1, 2)
    assert [facts["passion"] for facts in game.logged("passion")] == ["anger", "self-loathing"]


def test_fear_stays_on_a_defeated_enemy_and_pays_only_in_play():
    game = Game([ada(passion="fear"), bo(strike=6)], [ogre(), imp()], opener=None).do(changes.Award("ogre"))
    game.do(c.Begin()).strike("bo", "ogre", 6, *[3] * 6)
    assert (game["ada"].focus, game["ada"].charge) == ("ogre", 0)


@pytest.mark.parametrize(("first", "second"), [("ada", "bo"), ("bo", "ada")])
def test_two_targets_are_wounded_at_the_same_moment(first, second):
    game = Game([ada(passion="compassion", wound_boxes=1), bo()], [ogre(strike=4)], opener="foes").put("ogre", tokens=3)
    assert game.strike("ogre", first, 4, *ONE_WOUND, second=second)["ada"].charge == 1
