from engine.anima.model.content import Goal
from engine.core.errors import Late, NotYours
from engine.core.rules.decisions import Answer
from tests.engine.anima.kit import TWO, Game, ada, bo, ogre, sheet
from tests.engine.scripted import refused, seat

TRAITS = ("Bold", "Quick")
GATE = Goal("gate", "Gate", 3)


def test_a_trait_rerolls_all_the_failed_dice_and_is_unmarked():
    game = Game([ada(traits=("Bold",))]).maneuver("ada", TWO, 2, 1, 6, 2, 3).answer("ada.0", 4, 1)
    assert game.state.last_action.faces == (4, 6, 1, 3)
    assert (game.pools("ada"), game["ada"].marked_traits) == ((8, 2, 1), ())


def test_another_trait_rerolls_again():
    game = Game([ada(traits=TRAITS, strike=2)]).strike("ada", "ogre", 2, 1, 1)
    game.answer("ada.1", 5, 2).answer("ada.0", 3)
    assert game["ogre"].wounds == 1


def test_an_achievement_can_be_rerolled_until_it_succeeds():
    game = Game([ada(traits=TRAITS, strike=2)], goals=(GATE,)).achieve("ada", "gate", TWO, 2, 3, 1, 1, 1)
    game.answer("ada.0", 3, 3, 1)
    assert (game.state.achieved, game["ada"].marked_traits) == (("gate",), (1,))


def test_keeping_the_roll_keeps_the_traits():
    game = Game([ada(traits=TRAITS)]).maneuver("ada", TWO, 1, 1, 1, 3).answer("keep")
    assert (game["ada"].marked_traits, game["ada"].strike) == ((0, 1), 1)


def test_a_roll_with_no_failed_dice_asks_nothing():
    assert Game([ada(traits=TRAITS)]).maneuver("ada", TWO, 1, 3, 3, 3).asked == []


def test_a_summoner_spends_traits_on_the_eidolons_roll():
    game = Game([ada(traits=("Bold",), eidolons=(sheet("Fox"),))]).put("ada_fox", place="field")
    game.maneuver("ada_fox", TWO, 1, 1, 1, 1).answer("ada.0", 3, 3, 6)
    assert (game.pools("ada_fox"), game["ada"].marked_traits) == ((9, 2, 1), ())


def test_an_answer_is_taken_once_from_its_own_seat_and_from_its_choices():
    game = Game([ada(traits=TRAITS), bo()]).maneuver("ada", TWO, 1, 1, 1, 3)
    asked = game.state.decisions[0].id
    with refused("another seat", NotYours):
        game.do(Answer(asked, "keep"), by=seat("bo"))
    with refused("The answers open are"):
        game.do(Answer(asked, "bo.0"))
    game.do(Answer(asked, "ada.0"), 1, 1, by=seat("ada"))
    with refused("Too late", Late):
        game.do(Answer(asked, "ada.1"), by=seat("ada"))


def test_a_reroll_that_could_add_no_wound_is_not_offered():
    assert Game([ada(traits=TRAITS, strike=3)]).strike("ada", "ogre", 3, 3, 3, 1).asked == []
    already_felled = Game([ada(traits=TRAITS, strike=4)], [ogre(wound_boxes=1)])
    assert already_felled.strike("ada", "ogre", 4, 3, 3, 1, 1).asked == []
