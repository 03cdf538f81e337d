"""Standing orders by post. Red is at the table, and blue is away."""

import pytest

from engine.confrontation.model import commands
from engine.confrontation.model.commands import FigureOrder
from engine.core.errors import NotYours
from engine.core.game.orders import Order
from engine.core.game.viewer import GM, PUBLIC
from tests.engine.confrontation.kit import BOW, KILL, Game, blue, duel, red
from tests.engine.confrontation.mystics import cast, magician
from tests.engine.scripted import refused, seat

HERO = {"character": True}
RED_LEADS, BLUE_LEADS = (5, 2), (2, 5)


def by_post(game):
    return game.set(by_post=True, acting="red")


def placed(game, name="b"):
    return game.state.fray.hand(name).placed


def test_a_default_answers_for_the_player_who_is_away_and_the_other_is_asked():
    game = by_post(duel()).combat_phase(*RED_LEADS)
    assert (placed(game), game.state.fray.hand("a").placed) == ((1, 1), None)
    assert [army for army, _task in game.waiting] == ["red"]


def test_at_a_live_table_no_default_answers():
    assert placed(duel().combat_phase(*RED_LEADS)) is None


def test_an_order_can_be_set_back_to_asking():
    assert placed(by_post(duel()).order("blue", "dice", "ask").combat_phase(*RED_LEADS)) is None


def test_whoever_answers_a_wait_is_at_the_table_but_not_one_who_only_gives_an_order():
    game = by_post(duel()).combat_phase(*BLUE_LEADS)
    game.do(FigureOrder("blue", "dice", "defend", "b"), by=seat("blue"))
    assert placed(game, "a") is None
    game = by_post(duel()).order("blue", "dice", "ask").combat_phase(*RED_LEADS)
    # Red's default places its dice, and it attacks with a 4.
    game.do(commands.PlaceDice(army="blue", attack=("b",)), 4, by=seat("blue"))
    assert (placed(game, "a"), game.asked) == ((1, 1), [("block", "b")])


@pytest.mark.parametrize(
    ("order", "state", "dice"),
    [
        ("attack", {}, (2, 0)),
        ("defend", {}, (0, 2)),
        ("careful", {}, (1, 1)),
        ("careful", {"wound": 1}, (0, 2)),
        ("characters", {}, (1, 1)),
        ("characters", HERO, None),
    ],
)
def test_dice_are_placed_as_ordered(order, state, dice):
    assert placed(by_post(duel(b=state)).order("blue", "dice", order).combat_phase(*RED_LEADS)) == dice


def test_a_careful_figure_defends_with_everything_when_outnumbered():
    game = by_post(Game(red("a", 50, 50), red("c", 55, 50), blue("b", 52.5, 50))).order("blue", "dice", "careful")
    assert placed(game.combat_phase(*RED_LEADS)) == (0, 3)


def test_an_enemy_character_in_the_combat_is_reason_to_ask():
    assert placed(by_post(duel(a=HERO)).order("blue", "dice", "characters").combat_phase(*RED_LEADS)) is None


def test_a_figures_own_order_comes_before_its_armys_until_it_is_taken_back():
    def fought(*choices):
        game = by_post(Game(red("a", 52.5, 50), blue("b", 50, 50), blue("d", 55, 50))).turn("a")
        for choice in choices:
            game.do(FigureOrder("blue", "dice", choice, "b"), by=seat("blue"))
        game.order("blue", "dice", "attack").combat_phase(*RED_LEADS)
        return placed(game), placed(game, "d")

    assert fought("defend") == ((0, 2), (2, 0))
    assert fought("defend", "army") == ((2, 0), (2, 0))
    assert fought("ask") == (None, None)


def test_a_figures_order_is_refused_for_an_enemy_or_for_the_whole_armys_questions():
    game = by_post(duel()).turn("a")
    with refused("Blue", NotYours):
        game.do(FigureOrder("blue", "dice", "attack", "b"), by=seat("red"))
    for order in (FigureOrder("red", "dice", "attack", "b"), FigureOrder("red", "lead", "default", "a")):
        with refused("cannot be given to this figure"):
            game.do(order, by=seat("red"))


@pytest.mark.parametrize(("profile", "asked"), [(HERO, True), ({}, False)])
def test_a_block_is_asked_only_for_a_character(profile, asked):
    game = by_post(duel(a=profile)).order("blue", "blocks", "characters").order("blue", "dice", "defend")
    # Red attacks with a 4. If blue is not asked, it blocks with a 5, and then a 3 with another.
    faces = (4,) if asked else (4, 5, 3, 5)
    game.combat_phase(*RED_LEADS).place("red", *faces, a=2)
    assert (game.asked == [("block", "b")]) == asked


@pytest.mark.parametrize(("order", "cost", "joins"), [(None, 30, True), ("weaker", 30, False), ("weaker", 10, True)])
def test_a_wary_pursuer_keeps_away_from_a_costlier_enemy(order, cost, joins):
    game = by_post(Game(blue("b", 52.5, 50), red("a", 50, 50), red("c", 58, 50, cost=cost), blue("d", 60.5, 50)))
    if order:
        game.order("blue", "pursuit", order)
    game.order("blue", "dice", "attack").combat_phase()
    game.answer(game.choices[0], *BLUE_LEADS).place("red", 4, *KILL, *BLUE_LEADS, a=2)
    assert ("b" in game.state.fray.figures) == joins


@pytest.mark.parametrize(("target", "asked"), [("b", False), ("m", True)])
def test_a_spell_is_opposed_unasked_unless_it_is_aimed_at_a_character(target, asked):
    opposer = blue("m", 70, 55, gems=("water",), **magician(), **HERO)
    game = by_post(Game(red("a", 50, 50, gems=("fire",), **magician()), blue("b", 70, 45), opposer)).turn("a")
    game.order("blue", "oppose", "characters").do(cast(target), by=seat("red"))
    assert (game.asked == [("oppose", "blue")], game["m"].gems) == (asked, ("water",) if asked else ())


def test_a_tactician_who_is_away_lets_the_enemy_start():
    game = by_post(Game(red("a", 50, 50), blue("b", 90, 50))).piles(["a", "red-rear"], ["b", "blue-rear"])
    assert game.set(stage="lead", tactician="blue").settle().asked == [("cards", "red")]


@pytest.mark.parametrize(
    ("order", "state", "waits"),
    [
        (None, {}, False),
        (None, BOW, False),
        (None, {"gems": ("fire",), **magician()}, True),
        ("ask", {}, True),
        ("unhurt", {}, False),
        ("unhurt", {"wound": 1}, True),
        ("characters", {}, False),
        ("characters", HERO, True),
    ],
)
def test_nobody_is_called_for_a_card_whose_figures_could_only_disengage(order, state, waits):
    game = by_post(duel(b=state)).piles(["a", "red-rear"], ["b", "blue-rear"]).set(lead="blue")
    if order:
        game.order("blue", "engaged", order)
    assert game.settle().asked == [("cards", "blue" if waits else "red")]


def test_gems_are_picked_while_the_cards_are_ordered():
    game = by_post(Game(red("a", 50, 50), blue("m", 90, 50, **magician()))).mystical_phase(3)
    assert (game.state.stage, game["m"].gems_owed) == ("order", 5)
    game.do(commands.TakeGems(figure="m", air=5), by=seat("blue"))
    assert game["m"].gems == ("air",) * 5


def test_only_its_own_player_learns_of_an_order():
    def fought(*orders):
        game = by_post(duel()).turn("a")
        for order in orders:
            game.do(order, by=seat("blue"))
        return game.combat_phase(*RED_LEADS)

    def known(game, viewer):
        return game.view(viewer), [seen for told in game.events if (seen := told.seen_by(viewer))]

    plain, ordered = fought(), fought(FigureOrder("blue", "dice", "careful", "b"))
    assert known(plain, seat("red")) == known(ordered, seat("red"))
    assert known(plain, PUBLIC) == known(ordered, PUBLIC)
    assert "All in defence if wounded or outnumbered" in ordered.last("order_followed").values()
    assert known(ordered, seat("blue"))[1][-2].kind == "order_followed"


def test_a_gm_does_not_learn_the_orders_that_a_player_gives():
    game = by_post(duel()).turn("a").do(Order("blue", "dice", "attack"), by=seat("blue"))
    game.do(FigureOrder("blue", "pursuit", "no", "b"), by=seat("blue")).combat_phase(*RED_LEADS)
    known = game.view().battle
    assert ({order.choice for order in known.orders if order.seat == "blue"}, known.figure_orders) == ({"private"}, ())
    assert [told.seen_by(GM) for told in game.events if told.kind == "order_followed"] == [None]


def test_orders_that_are_only_for_post_lapse_at_a_live_table():
    game = by_post(duel()).turn("a").order("blue", "dice", "attack").do(FigureOrder("blue", "dice", "defend", "b"))
    assert placed(game.set(by_post=False).combat_phase(*RED_LEADS)) is None
