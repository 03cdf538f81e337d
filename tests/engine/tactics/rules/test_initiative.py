from engine.api import GM, Answer
from engine.core.game.orders import Order
from engine.tactics.model.options import Options
from engine.tactics.rules.view import view_of
from tests.engine.scripted import seat
from tests.engine.tactics.kit import Game


def test_only_the_tied_roll_initiative_again():
    game = Game("A> X> P> Q>", initiative=(5, 9, 5, 2, 3, 3, 1, 8))
    assert game.state.order == ("away", "third", "home", "fourth")


def test_the_initiative_die_is_an_option():
    assert Game("A> X<", initiative=(11, 20), options=Options(initiative_die=20)).state.order == ("away", "home")


def test_by_default_nobody_who_has_swagger_bids_unasked():
    game = Game("A> X<").pools(home=1, away=3).wait("a").wait("x")
    assert (game.state.orders, game.state.bids, game.asked) == ((), (), [("bid", "home"), ("bid", "away")])


def test_a_standing_order_bids_at_once_and_the_others_can_see_that_it_has():
    game = Game("A> X<").pools(home=2, away=2).do(Order("home", "bid", "one"), by=seat("home")).wait("a").wait("x")
    seen = game.view(seat("away"))
    assert [wait.seat for wait in game.game.rules.status(seen).waiting] == ["away"]
    assert [(bid.clan, bid.amount) for bid in seen.battle.bids] == [("home", None)]


def test_the_gm_is_shown_a_sealed_bid_that_they_made_and_not_a_players():
    game = Game("A> X> P>", initiative=(9, 5, 1)).pools(home=3, away=3, third=3).wait("a").wait("x").wait("p")
    for clan, viewer in (("home", GM), ("away", seat("away"))):
        [asked] = [decision for decision in game.state.decisions if decision.seat == clan]
        game.do(Answer(asked.id, "2"), by=viewer)
    assert [bid.amount for bid in view_of(game.state, GM).battle.bids] == [2, None]
    assert [bid.amount for bid in view_of(game.state, seat("third")).battle.bids] == [None, None]
