from engine.anima.model import changes
from engine.anima.model import commands as c
from engine.core.errors import Late
from engine.core.rules.decisions import Answer
from tests.engine.anima.kit import TWO, Game, ada, bo, ogre, sheet
from tests.engine.scripted import refused


def test_a_benched_character_is_not_waited_for_and_comes_back_as_they_were():
    game = Game([ada(), bo(strike=2)]).breathe("ada").do(changes.Bench("bo"))
    assert game.state.side == "foes"
    game.breathe("ogre").do(changes.Bench("bo", benched=False)).breathe("ada")
    assert (game.state.side, game["bo"].strike) == ("party", 2)


def test_the_last_of_a_side_cannot_be_benched():
    with refused("nobody standing"):
        Game().do(changes.Bench("ogre"))


def test_a_copy_is_fresh_and_has_a_seat_and_eidolons_of_its_own():
    game = Game([ada(passion="vengeance", eidolons=(sheet("Fox"),))]).put("ada", wounds=2).do(changes.Copy("ada"))
    copy = game["ada-2"]
    assert (copy.name, copy.seat, copy.wounds, copy.charge) == ("Ada 2", "ada-2", 0, 1)
    assert [eidolon.seat for eidolon in game.state.eidolons(copy)] == ["ada-2"]
    assert game.do(changes.Copy("ada-2"))["ada-3"].name == "Ada 3"


def test_renaming_keeps_a_pending_answer_valid():
    game = Game([ada(traits=("Bold",))]).maneuver("ada", TWO, 1, 1, 1, 3)
    keep = Answer(game.state.decisions[0].id, "keep")
    game.do(changes.Rename("ada", " Ada  O’Hara "))
    assert str(game.state.decisions[0].question).startswith("Ada O’Hara has")
    assert game.do(keep)["ada"].strike == 1
    with refused("already someone called Ogre"):
        game.do(changes.Rename("ada", "Ogre"))


def test_benching_the_roller_settles_the_roll():
    game = Game([ada(traits=("Bold",)), bo()]).maneuver("ada", TWO, 1, 1, 1, 3).do(changes.Bench("ada"))
    assert (game.asked, game["ada"].strike) == ([], 1)
    assert game.breathe("bo").state.side == "foes"


def test_benching_a_giver_takes_the_gift_out_of_the_roll():
    game = Game([ada(), bo(), sheet("Cy")]).do(c.Maneuver(who="ada", skill=TWO, dice=1))
    game.do(c.Give(who="bo", action=game.state.action.id)).do(changes.Bench("bo")).answer("roll", 3, 3, 3)
    assert game["bo"].action == 10


def test_taking_an_allys_token_withdraws_the_question():
    game = Game([ada(), bo()], [ogre(strike=2)], opener="foes").put("bo", tokens=2).strike("ogre", "ada", 2, 3, 3)
    game.do(changes.Adjust("bo", "tokens", -1))
    assert (game.asked, game["ada"].wounds) == ([], 1)


def test_ending_the_conflict_settles_the_roll_first():
    game = Game([ada(traits=("Bold",), strike=4)]).strike("ada", "ogre", 4, 3, 3, 1, 1)
    assert game.asked == [("reroll", "ada")]
    game.do(changes.End())
    assert (game.asked, game["ogre"].wounds, game.state.outcome.reason) == ([], 1, "gm")


def test_numbers_are_changed_within_their_bounds():
    game = Game([ada(passion="self-loathing"), bo()]).do(changes.Adjust("ada", "wounds", 3))
    assert (game["ada"].defeated, game["ada"].charge) == (True, 6)
    assert game.do(changes.Adjust("ada", "wound_boxes", 1))["ada"].standing
    assert game.do(changes.Adjust("ada", "charge_cap", -2))["ada"].charge == 4
    with refused("must be from 0 to 10"):
        game.do(changes.Adjust("ada", "action", 1))
    assert game.do(changes.AdjustSkill("ada", TWO, -1)).maneuver("ada", TWO, 1, 3, 3)["ada"].strike == 2


def test_standard_powers_are_given_and_taken():
    game = Game([ada(charge=2)]).do(changes.Teach("ada", "slow"))
    with refused("adversaries only"):
        game.do(changes.Teach("ada", "poison-cloud"))
    assert game.power("ada", "slow", "ogre").do(changes.Forget("ada", "slow"))["ada"].sheet.powers == ()


def test_a_fallen_summoner_cannot_be_benched_with_the_sides_last_eidolon():
    game = Game(foes=[ogre(eidolons=(sheet("Wyrm"),))]).put("ogre_wyrm", place="field")
    with refused("nobody standing"):
        game.put("ogre", wounds=3, defeated=True).do(changes.Bench("ogre"))


def test_love_outlasts_the_bench_but_may_be_picked_again():
    game = Game([ada(passion="love", loves="cy"), bo(), sheet("Cy")]).breathe("ada").do(changes.Bench("cy"))
    assert game["ada"].focus == "cy"
    assert game.do(c.Pick(who="ada", target="bo"))["ada"].focus == "bo"


def test_an_answer_about_one_target_does_not_pass_to_the_next():
    game = Game([ada(), bo(), sheet("Cy")], [ogre(strike=2)], opener="foes").put("cy", tokens=2).put("ogre", tokens=3)
    game.strike("ogre", "ada", 2, 3, 3, second="bo")
    for_ada = Answer(game.state.decisions[0].id, "step_in")
    game.do(changes.Bench("ada"))
    with refused("Too late", Late):
        game.do(for_ada)
