import pytest

from engine.anima.model import changes
from engine.anima.model import commands as c
from engine.anima.model.content import Skill, Weapon, WeaponEffect
from engine.core.errors import Late
from tests.engine.anima.kit import FOUR, THREE, TWO, Game, ada, bo, imp, ogre, sheet
from tests.engine.scripted import refused, seat


def test_ones_and_twos_are_discarded_threes_to_fives_strike_and_sixes_charge():
    game = Game().maneuver("ada", FOUR, 2, 1, 2, 3, 4, 5, 6)
    assert game.pools("ada") == (8, 3, 1)


@pytest.mark.parametrize(("skill", "rating"), [(FOUR, 4), (THREE, 3), (TWO, 2)])
@pytest.mark.parametrize("action_dice", [1, 2, 3])
def test_the_roll_is_the_skill_and_one_to_three_action_dice(skill, rating, action_dice):
    game = Game().maneuver("ada", skill, action_dice, 3, *[1] * (rating + action_dice - 1))
    assert game.pools("ada") == (10 - action_dice, 1, 0)
    assert game["ada"].marked_skills == (skill,)


@pytest.mark.parametrize(
    ("held", "dice", "words"),
    [(10, 0, "1 to 3"), (10, 4, "1 to 3"), (2, 3, "only 2 action dice"), (0, 1, "no action dice")],
)
def test_other_numbers_of_action_dice_are_refused(held, dice, words):
    with refused(words):
        Game([ada(action=held)]).maneuver("ada", FOUR, dice)


def test_the_description_is_in_the_log():
    game = Game().do(c.Maneuver(who="ada", skill=TWO, dice=1, text="I swing in"), 1, 1, 3)
    assert game.logged("rolled")[0]["text"] == "I swing in"


def test_the_player_is_reminded_what_may_be_said_of_the_enemies_present():
    game = Game(foes=[ogre(kind="squad"), imp(kind="swarm")])
    [reminder] = game.forecast(c.Maneuver(who="ada", skill=FOUR, dice=1)).remarks
    assert "squad" in reminder
    assert "swarm" in reminder
    assert "individual" not in reminder


@pytest.mark.parametrize(("choice", "pools"), [("charge", (7, 3, 2)), ("strike", (7, 5, 0)), ("both", (7, 4, 1))])
def test_three_marked_skills_earn_two_dice_and_clear(choice, pools):
    game = Game().maneuver("ada", FOUR, 1, 3, 1, 1, 1, 1).breathe("ogre")
    game.maneuver("ada", THREE, 1, 3, 1, 1, 1).breathe("ogre")
    game.maneuver("ada", TWO, 1, 3, 1, 1).answer(choice)
    assert game.pools("ada") == pools
    assert game["ada"].marked_skills == ()


def test_the_reward_comes_even_on_a_miss_and_outside_the_cap():
    missed = Game().put("ada", marked_skills=(0, 1)).maneuver("ada", TWO, 1, 1, 1, 1).answer("strike")
    assert missed.pools("ada") == (10, 2, 0)
    full = Game().put("ada", marked_skills=(0, 1)).maneuver("ada", TWO, 3, 3, 3, 3, 3, 3).answer("strike")
    assert full["ada"].strike == 7


def test_a_marked_skill_may_be_used_again_and_two_skills_earn_no_reward():
    game = Game([ada(skills=(Skill("A", 1), Skill("B", 1)))]).put("ada", marked_skills=(0, 1))
    game.maneuver("ada", 0, 1, 3, 1)
    assert (game.asked, game["ada"].marked_skills, game["ada"].strike) == ([], (0, 1), 1)


def declared(party):
    game = Game(party).do(c.Maneuver(who="ada", skill=TWO, dice=1))
    return game, lambda who: c.Give(who=who, action=action_id(game))


def action_id(game):
    return (game.state.action or game.state.last_action).id


def test_each_other_player_may_give_one_die():
    game, gift = declared([ada(), bo(), sheet("Cy"), sheet("Di")])
    game.do(gift("bo"), by=seat("bo")).do(gift("cy"), by=seat("cy"))
    with refused("already given"):
        game.do(gift("bo"))
    game.answer("roll", 3, 3, 3, 3, 1)
    assert [game[who].action for who in ("ada", "bo", "cy", "di")] == [9, 9, 9, 10]
    assert game["ada"].strike == 4
    with refused("Too late", Late):
        game.do(gift("di"))


@pytest.mark.parametrize(("who", "words"), [("ada", "another player"), ("ogre", "another player"), ("cy", "no action")])
def test_who_cannot_give(who, words):
    game, gift = declared([ada(), bo(), sheet("Cy", action=0)])
    with refused(words):
        game.do(gift(who))


def test_with_nobody_able_to_give_the_dice_roll_at_once():
    game = Game([ada(), bo(action=0)]).do(c.Maneuver(who="ada", skill=TWO, dice=1), 3, 3, 3)
    assert game["ada"].strike == 3


def test_when_every_die_fails_action_dice_and_gifts_return_but_no_others():
    game, gift = declared([ada(action=5, weapon=Weapon("Fan", (WeaponEffect("maneuver", 1),))), bo(action=5)])
    game.do(gift("bo")).answer("roll", 1, 2, 1, 2, 1)
    assert (game.pools("ada"), game.pools("bo")) == ((5, 0, 0), (5, 0, 0))


def test_a_maneuver_taken_back_costs_nothing_and_frees_the_turn():
    game, gift = declared([ada(), bo()])
    game.do(gift("bo")).answer("withdraw")
    assert (game["ada"].action, game["bo"].action, game["ada"].marked_skills) == (10, 10, ())
    assert game.breathe("bo", "ada").state.side == "foes"


def test_bonus_dice_come_from_the_weapon_and_conditions():
    game = Game([ada(weapon=Weapon("Fan", (WeaponEffect("maneuver", 1), WeaponEffect("strike", 1))))])
    game.put("ada", conditions=("quickened", "empowered")).maneuver("ada", TWO, 1, 3, 3, 3, 3, 1)
    assert game["ada"].strike == 4


@pytest.mark.parametrize(("faces", "tokens"), [((3, 3, 3, 6, 1), 0), ((3, 3, 3, 6, 6), 1)])
def test_five_dice_at_once_earn_an_awesome_token(faces, tokens):
    assert Game().maneuver("ada", TWO, 3, *faces)["ada"].tokens == tokens


def test_the_gm_may_award_a_token_at_any_time():
    assert Game(opener="foes").do(changes.Award("ada"))["ada"].tokens == 1


def test_only_five_dice_are_gained_and_the_player_picks_them():
    game = Game().maneuver("ada", FOUR, 3, 3, 4, 5, 5, 6, 6, 6)
    [pick] = game.state.decisions
    assert [str(choice.label) for choice in pick.choices] == [
        "4 strike, 1 charge",
        "3 strike, 2 charge",
        "2 strike, 3 charge (best)",
    ]
    assert pick.default == "3"
    assert game.answer("1").pools("ada") == (7, 4, 1)


def test_the_best_pick_wastes_no_die_on_a_full_charge_pool():
    game = Game([ada(charge=4)]).maneuver("ada", FOUR, 3, 3, 4, 5, 5, 6, 6, 6)
    assert game.state.decisions[0].default == "2"


def test_a_pick_with_one_answer_is_not_asked():
    game = Game().maneuver("ada", FOUR, 3, *[4] * 7)
    assert (game.asked, game["ada"].strike) == ([], 5)


def test_maneuver_boost_lifts_the_cap():
    game = Game([ada(powers=["maneuver-boost"])]).maneuver("ada", FOUR, 3, 3, 4, 5, 5, 6, 6, 6)
    assert (game.pools("ada"), game["ada"].tokens) == ((7, 4, 3), 1)


def test_the_charge_pool_holds_six_and_the_strike_pool_any_number():
    game = Game([ada(charge=5, strike=40)]).maneuver("ada", TWO, 2, 6, 6, 6, 3)
    assert game.pools("ada") == (8, 41, 6)


def test_a_roll_reduced_to_no_dice_fails():
    game = Game([ada(skills=(Skill("Poor", 1),))]).put("ada", conditions=("slowed", "blinded"))
    game.maneuver("ada", 0, 1)
    assert (game.pools("ada"), game.state.side) == ((10, 0, 0), "foes")


def test_a_maneuver_can_be_rolled_without_the_pause_for_gifts():
    maneuver = {"who": "ada", "skill": TWO, "dice": 1}
    assert Game([ada(), bo()]).do(c.Maneuver(**maneuver)).state.action.stage == "gifts"
    game = Game([ada(), bo()]).do(c.Maneuver(**maneuver, at_once=True), 3, 4, 6)
    assert (game.pools("ada"), game.state.action) == ((9, 2, 1), None)
