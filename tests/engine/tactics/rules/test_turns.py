from engine.core.errors import Late, NotYours
from engine.core.game.orders import Order
from engine.tactics.model import commands as c
from tests.engine.scripted import refused, seat
from tests.engine.tactics.kit import HOME_FIRST, MISS, Game


def test_clans_alternate_one_unit_each_until_every_unit_has_had_a_turn():
    game = Game("A> B> C> X<", initiative=(2, 7))
    with refused("It is the turn of Away"):
        game.wait("a")
    game.wait("x").wait("c")
    with refused("has had its turn"):
        game.wait("c")
    assert game.wait("a").state.round == 1
    game.wait("b", *HOME_FIRST)
    assert (game.state.round, game.state.order) == (2, ("home", "away"))


def test_one_move_and_one_action_in_either_order_and_then_a_facing():
    game = Game("A> . X< . .").move("a", 1, 0).attack("a", "x", MISS)
    with refused("has moved"):
        game.move("a", 0, 0)
    with refused("has used its Action"):
        game.attack("a", "x")
    game.do(c.Wait(unit="a", facing="north")).attack("x", "a", MISS).move("x", 4, 0)
    assert (game["a"].facing, game["x"].tile) == ("north", (4, 0))


def test_wait_ends_the_turn_at_once():
    game = Game("A> X<").wait("a")
    assert (game["a"].acted, game.state.order[0]) == (True, "away")


def test_one_unit_finishes_before_another_starts():
    with refused("A is in the middle of its turn"):
        Game("A> . B> X<").move("a", 1, 0).attack("b", "x")


def test_a_stale_or_foreign_command_is_refused():
    game = Game("A> . . X<")
    move = c.Move(unit="a", to="1,0", stamp=game.state.stamp)
    with refused("not yours", NotYours):
        game.do(move, by=seat("away"))
    with refused("Too late", Late):
        game.do(move).do(c.TakeBack(unit="a")).do(move)


def test_an_order_faces_the_nearest_enemy_unasked():
    game = Game("X> A< . .").do(Order("home", "facing", "auto")).attack("a", "x", MISS).move("a", 3, 0)
    assert (game["a"].facing, game["a"].acted) == ("west", True)
