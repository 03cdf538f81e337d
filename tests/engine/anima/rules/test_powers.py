import pytest

from engine.anima.model import changes
from engine.anima.model import commands as c
from tests.engine.anima.kit import Game, ada, bo, imp, ogre
from tests.engine.scripted import refused


def caster(*powers, foes=None, **fields):
    return Game([ada(charge=6, powers=powers, **fields), bo()], foes or [ogre(), imp()])


@pytest.mark.parametrize(
    ("power", "target", "condition"),
    [
        ("blindness", "ogre", "blinded"),
        ("poison", "ogre", "poisoned"),
        ("power-block", "ogre", "hexed"),
        ("slow", "ogre", "slowed"),
        ("touch-of-decay", "ogre", "diseased"),
        ("empower", "bo", "empowered"),
        ("quicken", "ada", "quickened"),
        ("shield", "bo", "shielded"),
    ],
)
def test_a_condition_power_costs_two_and_is_the_turns_action(power, target, condition):
    game = caster(power).power("ada", power, target)
    assert (game[target].conditions, game["ada"].charge, game["ada"].turn) == ((condition,), 4, "done")


def test_the_option_buys_one_more_target():
    game = caster("slow")
    with refused("reaches 1 target, not 2"):
        game.power("ada", "slow", "ogre", more=("imp",))
    with refused("Pick the further target"):
        game.power("ada", "slow", "ogre", options=("one-more",))
    game.power("ada", "slow", "ogre", more=("imp",), options=("one-more",))
    assert (game["ogre"].conditions, game["imp"].conditions, game["ada"].charge) == (("slowed",), ("slowed",), 2)


@pytest.mark.parametrize("kind", ["squad", "swarm"])
def test_only_a_boost_lets_a_power_for_individuals_reach_a_group(kind):
    game = caster("slow", "wide-cast", foes=[ogre(kind=kind)])
    with refused("only individuals"):
        game.power("ada", "slow", "ogre")
    game.power("ada", "slow", "ogre", boosts=("wide-cast",))
    assert (game["ogre"].conditions, game["ada"].charge) == (("slowed",), 3)


def test_a_power_must_be_paid_for_and_a_harmful_one_aimed_at_an_enemy():
    with refused("costs 2 charge dice, and Ada has 1"):
        caster("slow").put("ada", charge=1).power("ada", "slow", "ogre")
    with refused("used on an enemy"):
        caster("slow").power("ada", "slow", "bo")


def test_nightvision_reaches_several():
    game = caster("nightvision").power("ada", "nightvision", "ada", more=("bo",))
    assert (game["ada"].conditions, game["bo"].conditions, game["ada"].charge) == (("darksighted",),) * 2 + (5,)


def test_darkness_is_conjured_and_brightened():
    game = Game([ada(charge=2, powers=["conjure-darkness"]), bo(charge=2, powers=["brighten"])])
    assert game.power("ada", "conjure-darkness").state.darkness
    assert not game.power("bo", "brighten").state.darkness
    assert (game["ada"].charge, game["bo"].charge) == (0, 0)


BOONS = ("darksighted", "empowered", "quickened", "shielded")
BANES = ("blinded", "diseased", "hexed", "poisoned", "weakened")


@pytest.mark.parametrize(("power", "target", "left"), [("dispel", "ogre", BANES), ("restore", "bo", BOONS)])
def test_dispel_and_restore_each_lift_their_own_list(power, target, left):
    game = caster(power).put(target, conditions=(*BOONS, *BANES, "slowed")).power("ada", power, target)
    assert (game[target].conditions, game["ada"].charge) == ((*left, "slowed"), 4)


@pytest.mark.parametrize(("before", "after"), [(3, 7), (8, 10)])
def test_refresh(before, after):
    game = caster("refresh").put("bo", action=before).power("ada", "refresh", "bo")
    assert (game["bo"].action, game["ada"].charge) == (after, 4)


@pytest.mark.parametrize(("held", "after"), [(10, (7, 5)), (1, (0, 3))])
def test_body_drain_moves_up_to_three_action_dice(held, after):
    game = caster("body-drain", action=2).put("ogre", action=held).power("ada", "body-drain", "ogre")
    assert (game["ogre"].action, game["ada"].action, game["ada"].charge) == (*after, 2)


@pytest.mark.parametrize(
    ("power", "recipient", "wounds"), [("life-drain", "", [1, 1, 2]), ("life-transfer", "bo", [1, 2, 1])]
)
def test_life_drain_and_life_transfer(power, recipient, wounds):
    game = caster(power).put("ada", wounds=2).put("bo", wounds=2).power("ada", power, "ogre", recipient=recipient)
    assert ([game[who].wounds for who in ("ogre", "ada", "bo")], game["ada"].charge) == (wounds, 0)


@pytest.mark.parametrize(("turn", "side"), [("waiting", "party"), ("done", "foes")])
def test_the_phoenix_revives_but_never_gives_a_second_turn(turn, side):
    game = caster("rise-of-the-phoenix").put("bo", wounds=3, defeated=True, turn=turn)
    game.power("ada", "rise-of-the-phoenix", "bo")
    assert (game["bo"].wounds, game["bo"].standing, game["ada"].charge, game.state.side) == (2, True, 1, side)


def test_super_combo_adds_a_die_for_each_paid_to_the_next_strike_only():
    game = caster("super-combo-strike").put("bo", strike=2)
    with refused("at least 1"):
        game.power("ada", "super-combo-strike", "bo", pay=0)
    game.power("ada", "super-combo-strike", "bo", pay=3).strike("bo", "ogre", 1, 3, 3, 1, 1)
    game.breathe("ogre", "imp").strike("bo", "ogre", 1, 1)
    assert (game["ada"].charge, game["ogre"].wounds) == (3, 1)


@pytest.mark.parametrize(
    ("power", "condition"),
    [("aura-of-decay", "diseased"), ("aura-of-weakness", "weakened"), ("poison-cloud", "poisoned")],
)
def test_an_aura_reaches_every_enemy_and_is_for_adversaries(power, condition):
    game = Game([ada(), bo()], [ogre(charge=3, powers=[power])], opener="foes").power("ogre", power)
    assert [game[who].conditions for who in ("ada", "bo", "ogre")] == [(condition,), (condition,), ()]
    assert game["ogre"].charge == 0
    with refused("adversaries only"):
        caster(power).power("ada", power)


def test_the_gm_makes_a_power_with_an_effect():
    game = caster().do(changes.MakePower("ada", "Firestorm", cost=5, targets="every_enemy", effect="wound", amount=2))
    game.power("ada", game["ada"].sheet.powers[0].id)
    assert (game["ogre"].wounds, game["imp"].wounds, game["ada"].charge) == (2, 2, 1)


def test_a_text_only_power_is_paid_for_and_left_to_the_gm():
    game = caster().do(changes.MakePower("ada", "Truth", cost=1, text="It cannot lie.", targets="enemy"))
    game.power("ada", game["ada"].sheet.powers[0].id, "ogre")
    assert (game["ada"].charge, game.logged("power")[0]["by_hand"]) == (5, ["Truth: It cannot lie."])


def test_restore_reaches_a_defeated_ally():
    game = caster("restore").put("bo", wounds=3, defeated=True, conditions=("diseased",))
    assert game.power("ada", "restore", "bo")["bo"].conditions == ()


def test_the_forecast_warns_of_a_heal_that_would_be_wasted():
    game = caster("life-transfer").put("bo", wounds=1, conditions=("diseased",))
    odds = game.forecast(c.UsePower(who="ada", power="life-transfer", target="ogre", recipient="bo"))
    assert "This would change nothing for Bo." in odds.remarks
