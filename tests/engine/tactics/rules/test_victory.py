from engine.tactics.model import changes
from engine.tactics.model.content import Hold
from engine.tactics.rules.contract import RULES
from tests.engine.scripted import refused
from tests.engine.tactics.kit import HIT, HOME_FIRST, Game, spell


def result(game):
    return game.state.outcome and (game.state.outcome.team, game.state.outcome.reason)


def test_knocking_out_the_other_team_wins():
    game = Game("A> X<").put("x", hp=2).attack("a", "x", HIT, 1, 1)
    assert (result(game), RULES.offers(game.view())) == ((1, "knockout"), [])


def test_teams_win_together_and_do_not_attack_each_other():
    game = Game("X> A> P<", teams=(1, 1, 2), initiative=(9, 5, 1)).put("p", hp=2)
    with refused("affects enemies"):
        game.attack("a", "x")
    assert game.attack("a", "p", HIT, 1, 1).logged("ended") == [{"result": "Victory to Home and Away."}]


def test_felling_a_leader_wins():
    assert result(Game("A> X< Y<", x={"leader": True}).put("x", hp=2).attack("a", "x", HIT, 1, 1)) == (1, "leader")


def test_with_a_third_team_a_leaderless_one_yields_and_the_rest_fight_on():
    game = Game("A> X< Y< P<", initiative=(9, 5, 1), x={"leader": True}).put("x", hp=2).attack("a", "x", HIT, 1, 1)
    assert (result(game), game["y"].standing, game.wait("a").state.order[0]) == (None, False, "third")


def test_holding_the_tiles_wins_at_the_given_round_and_a_tie_plays_on():
    game = Game("A> . X<", hold=Hold(((0, 0), (2, 0)), 2)).wait("a").move("x", 1, 0).wait("x", *HOME_FIRST)
    assert result(game) is None
    game.wait("a").move("x", 2, 0).wait("x", *HOME_FIRST)
    assert result(game) is None
    assert result(game.move("a", 1, 0).wait("a").wait("x")) == (2, "hold")


def test_the_round_limit_is_a_draw_unless_extended():
    assert result(Game("A> X<", round_limit=1).wait("a").wait("x")) == (None, "rounds")
    assert result(Game("A> X<", round_limit=1).do(changes.Extend(1)).wait("a").wait("x", *HOME_FIRST)) is None


def test_the_fall_of_all_at_once_is_a_draw():
    game = Game("A> X<", a={"abilities": (spell(area="cross", size=1, affects="everyone"),)})
    assert result(game.put("a", hp=1).put("x", hp=1).cast("a", "x", HIT, HIT, 1)) == (None, "knockout")
