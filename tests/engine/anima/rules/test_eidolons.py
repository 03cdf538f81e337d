from engine.anima.model import commands as c
from tests.engine.anima.kit import TWO, Game, ada, ogre, sheet
from tests.engine.scripted import refused, seat


def summoner():
    bonded = (sheet("Fox", level=2, strike=1), sheet("Owl", level=1))
    foe = ogre(charge=6, strike=6, powers=["banishment"])
    return Game([ada(charge=6, powers=["summoning"], eidolons=bonded)], [foe]).power("ada", "summoning", "ada_fox")


def test_summoning_costs_one_and_the_level_and_the_eidolon_acts_from_the_next_round():
    game = summoner()
    assert (game["ada"].charge, game["ada_fox"].standing, game.state.side) == (3, True, "foes")
    game.breathe("ogre").do(c.Breathe(who="ada_fox"), by=seat("ada"))
    assert game["ada_fox"].turn == "done"


def test_one_at_a_time_and_dismissing_is_free():
    game = summoner().breathe("ogre")
    with refused("One eidolon at a time"):
        game.power("ada", "summoning", "ada_owl")
    game.do(c.Dismiss(who="ada")).power("ada", "summoning", "ada_owl")
    assert (game["ada_fox"].place, game["ada_owl"].place, game["ada"].charge) == ("away", "field", 1)


def test_it_is_dismissed_only_at_the_start_of_the_turn():
    game = summoner().breathe("ogre").put("ada", tokens=1, strike=1).breathe("ada")
    with refused("start of the turn"):
        game.do(c.Dismiss(who="ada"))


def test_called_again_it_keeps_its_pools_and_gets_no_second_turn():
    game = summoner().breathe("ogre").maneuver("ada_fox", TWO, 1, 3, 6, 1)
    game.do(c.Dismiss(who="ada")).power("ada", "summoning", "ada_fox")
    assert (game.pools("ada_fox"), game.state.side) == ((9, 2, 1), "foes")


def test_banishment_costs_two_and_the_level():
    game = summoner().power("ogre", "banishment", "ada_fox")
    assert (game["ogre"].charge, game["ada_fox"].place) == (2, "away")
    with refused("an enemy’s eidolon"):
        summoner().power("ogre", "banishment", "ada")


def test_a_defeated_eidolon_cannot_be_called_until_healed():
    game = summoner().strike("ogre", "ada_fox", 6, *[3] * 6)
    with refused("until healed"):
        game.power("ada", "summoning", "ada_fox")
    assert game.power("ada", "summoning", "ada_owl")["ada_fox"].place == "away"
