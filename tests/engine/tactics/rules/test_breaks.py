import pytest

from engine.core.errors import Late
from engine.core.game.orders import Order
from engine.core.game.viewer import GM, PUBLIC
from engine.core.rules.decisions import Answer
from engine.tactics.model.content import Reaction
from tests.engine.scripted import refused, seat
from tests.engine.tactics.kit import HIT, MISS, Game, spell

COUNTER = {"reaction": Reaction("Counter", "", "hit_in_melee")}
VENOM = {"abilities": (spell(bane="poison", rate=40),)}


def bidding(**pools):
    return Game("A> X<").wait("a").pools(**pools).wait("x")


def test_each_swagger_bid_adds_one_to_initiative_and_leaves_the_pool_at_the_reveal():
    game = bidding(home=5, away=2).answer(3, piece="home")
    assert game.swagger == (5, 2)
    game.answer(1, 5, 6)
    assert (game.state.order, game.swagger) == (("home", "away"), (2, 1))


def test_a_bid_is_seen_only_by_its_own_seat_until_all_are_in():
    low, high = bidding(home=5, away=2), bidding(home=5, away=2)
    for game, amount in ((low, "0"), (high, "5")):
        (question,) = (decision for decision in game.state.decisions if decision.seat == "home")
        game.do(Answer(question.id, amount), by=seat("home"))
    for viewer in (seat("away"), GM, PUBLIC):
        assert low.view(viewer) == high.view(viewer)
    assert low.events == high.events
    assert high.view(seat("home")).battle.bids[0].amount == 5


def test_a_tactician_with_no_swagger_is_never_asked():
    assert bidding(away=1).asked == [("bid", "away")]
    assert Game("A> X<", a=VENOM).cast("a", "x", HIT, 1, 1).asked == []


def test_offensive_to_hit_then_defensive_with_the_amount_known():
    game = Game("A> X<").pools(home=3, away=4).attack("a", "x", aim=1)
    assert game.asked == [("guard", "away")]
    assert "with 1 Swagger behind it" in str(game.state.decisions[0].question)
    game.answer(3, MISS)
    assert (game.chances(), game.swagger) == ([60], (2, 1))


def test_offensive_dice_then_defensive_mitigation_of_the_clan_tier():
    game = Game("A> X<", tier=4, x={"mitigation": 1}).pools(home=2, away=2).attack("a", "x").answer(0, HIT)
    assert game.asked == [("force", "home")]
    assert game.answer(2).asked == [("brace", "away")]
    game.answer(2, 6, 6, 6, 6)
    assert (game["x"].hp, game.swagger) == (30 - (24 - 1 - 8), (0, 0))


def test_offensive_affliction_comes_after_the_damage():
    game = Game("A> X<", a=VENOM).pools(home=3).cast("a", "x", HIT, 2, force=0)
    assert (game.asked, game["x"].hp) == ([("venom", "home")], 28)
    assert game.answer(2, 60)["x"].has("poison")
    assert game.logged("affliction")[0]["chance"] == 60


def test_a_reactions_to_hit():
    game = Game("A> X<", x=COUNTER).do(Order("away", "guard", "never")).do(Order("away", "brace", "never"))
    game.pools(away=1).attack("a", "x", HIT, 1, 1)
    assert game.asked == [("riposte", "away")]
    assert (game.answer(1, MISS).chances(), game.swagger) == ([80, 90], (0, 0))


@pytest.mark.parametrize(("faces", "left"), [((HIT, 1, 1, 1, 70), 0), ((MISS,), 5)])
def test_breaks_set_ahead_ask_nothing_and_are_paid_only_if_their_moment_comes(faces, left):
    game = Game("A> X<", a=VENOM).pools(home=6).cast("a", "x", *faces, aim=1, force=2, venom=3)
    assert (game.asked, game.swagger[0], game["x"].has("poison")) == ([], left, left == 0)


def test_what_is_set_ahead_is_hidden_from_the_defender():
    small, large = (Game("A> X<").pools(home=3, away=1).attack("a", "x", force=amount) for amount in (0, 3))
    assert small.view(seat("away")) == large.view(seat("away"))


def test_no_more_is_spent_than_the_pool_holds_but_risky_arrives_in_time_for_damage():
    with refused("takes 3 Swagger, and Home has 2"):
        Game("A> X<").pools(home=2).attack("a", "x", aim=2, force=1)
    assert Game("A> X<").attack("a", "x", HIT, 1, 1, 1, risky=True, force=1)["x"].hp == 27


def test_a_defender_gets_one_prompt_a_moment_for_all_of_an_areas_targets():
    game = Game("A> X< Y< P<", initiative=(9, 5, 1), a={"abilities": (spell(area="line"),)}).pools(away=3, third=1)
    assert game.cast("a", "x").asked == [("guard", "away"), ("guard", "third")]
    game.answer(2, piece="away").answer(0, HIT, HIT, MISS)
    assert (game.chances(), game.asked) == ([60, 60, 80], [("brace", "away")])
    assert [game.answer(1, 4)["x"].hp, game["y"].hp] == [27, 27]


@pytest.mark.parametrize(("order", "chance", "left"), [("never", 80, 3), ("one", 70, 2), ("all", 50, 0)])
def test_standing_orders_spend_unasked(order, chance, left):
    game = Game("A> X<").do(Order("away", "guard", order)).pools(away=3).attack("a", "x", MISS)
    assert (game.chances(), game.swagger[1]) == ([chance], left)


def test_an_answer_is_taken_once():
    game = Game("A> X<").pools(away=3).attack("a", "x")
    answer = Answer(game.state.decisions[0].id, "1")
    with refused("Too late", Late):
        game.do(answer, HIT).do(answer)


def test_the_gm_cannot_work_out_a_bid_from_a_standing_order():
    never, always = (Game("A> X<").do(Order("home", "bid", order), by=seat("home")) for order in ("never", "all"))
    assert never.view(GM) == always.view(GM)
    assert never.view(seat("home")) != always.view(seat("home"))
