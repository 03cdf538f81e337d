"""Deployment, the Strategic phase, the cards, and victory."""

import pytest

from engine.confrontation.model import commands
from engine.confrontation.model.changes import End, Remove
from engine.confrontation.model.options import Options
from engine.confrontation.rules.contract import RULES
from engine.core.dice.sources import ScriptedDice
from engine.core.errors import Late, NotYours
from tests.engine.confrontation.kit import Game, blue, red
from tests.engine.scripted import refused, seat

PASS, END = commands.EndTurn(army="red"), commands.EndTurn(army="blue")


def ford():
    game = Game()
    game.state = RULES.start(RULES.samples["ford"], Options(), ScriptedDice(())).state
    return game


def ordering(*reds):
    return Game(*reds, blue("b", 100, 50)).set(stage="order", tactician="")


def seal(game, *faces, commander="a"):
    for army, chosen, dice in (("red", commander, ()), ("blue", "b", faces)):
        cards = tuple(card.id for card in game.state.cards if card.army == army)
        game.do(commands.OrderCards(army=army, cards=cards, commander=chosen), *dice)
    return game


def cards(*talents, refusals=(0, 0), **state):
    reds = (red("a", 20, 50, *talents, **state), red("a2", 20, 60), red("a3", 20, 70))
    game = Game(*reds, *(blue(name, 90, y) for name, y in (("b", 50), ("b2", 60), ("b3", 70))))
    return game.piles(["a2", "a3", "a"], ["b", "b2", "b3"], refusals).settle()


def test_cards_are_deployed_in_turn_and_inside_the_zone():
    game = ford()
    with refused("wholly inside its army’s zone"):
        game.do(commands.Place(figure="captain-1", to="16,35"))
    with refused("Pikeman 1 is in the way"):
        game.do(commands.Place(figure="captain-1", to="14,23"))
    with refused("The Lantern Watch is next"):
        game.do(commands.Deploy(army="brood", card="card-4"))
    game.do(commands.Place(figure="captain-1", to="15.75,35")).do(commands.Deploy(army="watch", card="card-1"))
    assert [(figure.id, figure.at) for figure in game.state.standing()] == [("captain-1", (15.75, 35))]
    with refused("The Fen Brood is next"):
        game.do(commands.Deploy(army="watch", card="card-2"))
    game.do(commands.Deploy(army="brood")).do(commands.Deploy(army="watch"))
    assert str(game.game.rules.status(game.view()).phase) == "Round 1 of 6 · Strategic"


def test_the_six_phases_come_in_order():
    priest = {"faith": {"rank": "devout", "aura": 5}, "magic": {"power": 1, "rank": "initiate", "elements": ["air"]}}
    game = Game(red("a", 50, 50, ("regeneration", 6), wound=1, **priest), blue("b", 52.5, 50), rear=False)
    for army in ("red", "blue"):
        for kind in ("lead", "cards", "dice", "blocks"):
            game.order(army, kind, "default")
    game.set(stage="muster", round=0).settle(5, 2).do(PASS).do(END, 5, 2, 1, 1, 3, 2, 5, 2)
    kinds = list(dict.fromkeys(event.kind for event in game.events))
    assert kinds[:5] == ["round", "ordered", "tactical", "tactician", "played"]
    assert kinds[5:] == ["combat", "initiative", "leads", "placed", "attack", "faith", "mana", "gems", "ability"]
    assert [told["round"] for told in game.logged("round")] == [1, 2]


def test_the_pile_holds_each_living_card_once():
    game = ordering(red("a", 20, 50), red("dead", 20, 60, fate="killed"))
    for wrong in (("a",), ("a", "a"), ("a", "red-rear", "dead")):
        with refused("each of your 2 cards once"):
            game.do(commands.OrderCards(army="red", cards=wrong))
    with refused("not yours", NotYours):
        game.do(commands.OrderCards(army="red", cards=("a", "red-rear")), by=seat("blue"))
    game.do(commands.OrderCards(army="red", cards=("red-rear", "a")))
    with refused("already been put in order", Late):
        game.do(commands.OrderCards(army="red", cards=("a", "red-rear")))


def test_the_side_with_fewer_cards_gets_the_difference_in_refusals():
    game = seal(ordering(red("a", 20, 50), red("a2", 20, 60), red("a3", 20, 70)), 5, 2)
    assert [army.refusals for army in game.state.armies] == [0, 2]


def test_the_tactical_roll_is_a_die_and_dis_and_the_winner_says_who_starts():
    game = seal(ordering(red("a", 20, 50, discipline=5)), 2, 5)
    assert [roll["total"] for roll in game.logged("tactical")] == [7, 8]
    assert game.asked == [("lead", "blue")]
    assert game.answer("red").asked == [("cards", "red")]


def test_leadership_takes_the_better_of_two_dice():
    assert seal(ordering(red("a", 20, 50, ("leadership", 10))), 1, 4, 2).logged("tactical")[0]["total"] == 7


def test_a_figure_in_rout_lends_no_dis():
    game = ordering(red("a", 20, 50, discipline=9, routed=True))
    with refused("in rout"):
        seal(game)
    alone = Game(red("a", 20, 50, discipline=9, routed=True), blue("b", 90, 50), rear=False).set(stage="order")
    assert seal(alone, 4, 2, commander="").logged("tactical")[0]["total"] == 4


def test_turns_alternate_and_only_the_played_card_acts():
    game = cards().answer("top")
    with refused("acts when its card is played"):
        game.move("a", 22, 50)
    assert game.move("a2", 22, 60).do(PASS).asked == [("cards", "blue")]


def test_the_tactician_may_reserve_two_cards_in_a_round_and_the_other_one():
    game = cards().answer("reserve").answer("reserve").answer("reserve")
    assert game.choices == ["top", "0", "top+0"]
    game.answer("0").do(END)
    assert game.choices == ["top", "0", "1", "top+0", "top+1", "0+1", "top+0+1"]
    assert game.answer("top+1").state.turn.cards == ("a", "a3")
    # Blue's reserve is empty again, but it has had its one.
    assert game.do(PASS).state.turn.cards == ("b2",)


def test_a_refusal_passes_the_turn_and_is_spent():
    game = cards(refusals=(1, 0)).answer("refuse")
    assert (game.asked, len(game.state.army("red").pile)) == ([("cards", "blue")], 3)
    assert "refuse" not in game.answer("reserve").choices


def test_a_player_with_no_cards_is_skipped_and_an_emptied_card_does_nothing():
    game = Game(red("a", 20, 50), blue("b", 90, 50, fate="killed"), blue("b2", 90, 60)).piles([], ["b", "b2"]).settle()
    game.answer("top")
    assert [(told["cards"], told["empty"]) for told in game.logged("played")] == [(["b"], True), (["b2"], False)]


def test_authority_passes_or_keeps_the_lead_once_a_round():
    game = cards("authority").answer("pass").answer("reserve")
    assert "pass" not in game.choices
    game = cards("authority").answer("top").do(commands.EndTurn(army="red", keep_lead=True))
    assert game.asked == [("cards", "red")]
    with refused("Authority to spare"):
        game.answer("top").do(commands.EndTurn(army="red", keep_lead=True))


def test_authority_cancels_a_refusal():
    game = cards("authority", refusals=(0, 2)).answer("reserve").answer("refuse")
    assert game.asked == [("cancel", "red")]
    assert (game.answer("yes").asked, game.state.army("blue").refusals) == ([("cards", "blue")], 1)
    assert "refuse" not in game.choices


def test_a_figure_in_rout_has_no_authority():
    assert "pass" not in cards("authority", routed=True).choices


def test_a_command_offered_for_an_earlier_turn_is_late():
    game = cards().answer("top")
    [end] = [offer.command for offer in game.game.rules.offers(game.view()) if str(offer.label) == "End the turn"]
    game.do(end).answer("reserve").answer("top")
    with refused("Too late", Late):
        game.do(end)


@pytest.mark.parametrize(
    ("cost", "result"), [(19, "Victory to Blue, 20 to 19 in points."), (20, "A draw, 20 to 20 in points.")]
)
def test_after_the_last_round_the_points_destroyed_or_fled_decide(cost, result):
    lost = (
        red("a", 20, 50, fate="killed"),
        red("a2", 20, 60, fate="fled"),
        blue("b", 90, 50, fate="killed", cost=cost),
    )
    assert Game(*lost).set(round=6).maintenance().last("outcome")["result"] == result


def test_an_objective_is_held_by_more_figures_that_are_not_in_rout():
    there = (
        red("a", 50, 41.25),
        blue("b", 50, 54, routed=True),
        blue("far", 58.8, 50),
        red("dead", 9, 9, fate="killed"),
    )
    game = Game(*there, objectives=[{"name": "Well", "at": (50, 50)}]).set(round=6).maintenance()
    assert game.last("outcome")["result"] == "Victory to Red, 1 to 0 in objectives."


def test_the_battle_ends_early_only_when_nobody_is_left_to_arrive():
    def without_b(*more):
        return Game(red("a", 20, 50), blue("b", 90, 50), *more, rear=False).piles(["a"], []).settle().do(Remove("b"))

    assert without_b().state.outcome.winner == "red"
    game = without_b(blue("late", 90, 60, fate="coming"))
    assert game.state.outcome is None
    assert game.do(End()).last("outcome")["result"] == "A draw."
