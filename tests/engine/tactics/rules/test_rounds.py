from engine.core.errors import Late, NotYours
from engine.core.game.orders import Order
from engine.tactics.model import commands as c
from engine.tactics.model.options import Options
from tests.engine.scripted import refused, seat
from tests.engine.tactics.kit import HIT, HOME_FIRST, MISS, Game, spell


def test_units_are_placed_in_their_own_zone_and_change_places_with_a_friend():
    game = Game("A> . X< / B> . . / . . .", initiative=None)
    game.do(c.Place(unit="a", to="0,2", facing="south")).do(c.Place(unit="b", to="0,2", facing="east"))
    assert (game["a"].tile, game["a"].facing, game["b"].tile) == ((0, 1), "south", (0, 2))
    with refused("outside the deployment zone"):
        game.do(c.Place(unit="a", to="1,0", facing="east"))
    with refused("still deploying"):
        game.move("a", 1, 1)
    with refused("finished deploying", Late):
        game.do(c.Deployed("home")).do(c.Place(unit="a", to="0,0", facing="east"))


def test_up_to_four_abilities_and_three_items_are_readied_and_only_those_are_used():
    known = tuple(spell(id=f"s{n}") for n in range(5))
    game = Game("A> X<", initiative=None, a={"abilities": known, "items": known[:4]})
    with refused("at most 4 abilities"):
        game.do(c.Ready(unit="a", abilities=("s0", "s1", "s2", "s3", "s4")))
    with refused("at most 3 items"):
        game.do(c.Ready(unit="a", items=("s0", "s1", "s2", "s3")))
    with refused("does not have those items"):
        game.do(c.Ready(unit="a", items=("s0", "s0")))
    game.do(c.Ready(unit="a", abilities=("s4",))).do(c.Deployed("home")).do(c.Deployed("away"), *HOME_FIRST)
    for command in (c.UseAbility(unit="a", ability="s0", target="x"), c.UseItem(unit="a", item="s0", target="x")):
        with refused("has not readied"):
            game.do(command)
    assert game.do(c.UseAbility(unit="a", ability="s4", target="x"), HIT, 4)["x"].hp == 26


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


def test_only_the_tied_roll_initiative_again():
    game = Game("A> X> P> Q>", initiative=(5, 9, 5, 2, 3, 3, 1, 8))
    assert game.state.order == ("away", "third", "home", "fourth")


def test_the_initiative_die_is_an_option():
    assert Game("A> X<", initiative=(11, 20), options=Options(initiative_die=20)).state.order == ("away", "home")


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


def test_by_default_nobody_who_has_swagger_bids_unasked_so_an_instant_bid_tells_nothing():
    game = Game("A> X<").pools(home=1, away=3).wait("a").wait("x")
    assert (game.state.orders, game.state.bids, game.asked) == ((), (), [("bid", "home"), ("bid", "away")])
