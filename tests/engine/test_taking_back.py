"""A move can be taken back once in an activation, by the game's own button or by the table's Undo mine."""

from engine.confrontation.model.commands import Face
from engine.tactics.model.commands import Place, TakeBack
from tests.engine.confrontation import kit as confrontation
from tests.engine.scripted import refused, seat
from tests.engine.tactics import kit as tactics

ALREADY = "has already taken a move back this activation"


def retract(game, play):
    """Plays something, and takes it back as the table does."""
    then = game.state
    play()
    game.state = game.game.rules.retracted(then, game.state)


def test_a_unit_takes_one_move_back_and_the_button_then_says_why_it_is_closed():
    game = tactics.Game("A> . . . X<").move("a", 1, 0).do(TakeBack(unit="a")).move("a", 2, 0)
    with refused(f"A {ALREADY}"):
        game.do(TakeBack(unit="a"), by=seat("home"))
    [button] = [offer for offer in game.game.rules.menu(game.view(seat("home"))) if str(offer.label) == "Take back"]
    assert ALREADY in str(button.closed)


def test_both_ways_of_taking_a_units_move_back_share_the_limit():
    game = tactics.Game("A> . . . X<")
    retract(game, lambda: game.move("a", 1, 0))
    assert game["a"].tile == (0, 0)
    with refused(ALREADY):
        game.move("a", 2, 0).do(TakeBack(unit="a"))

    game = tactics.Game("A> . . . X<").move("a", 1, 0).do(TakeBack(unit="a"))
    with refused(ALREADY):
        retract(game, lambda: game.move("a", 2, 0))


def test_taking_back_a_take_back_does_not_lift_the_limit():
    game = tactics.Game("A> . . . X<").move("a", 1, 0)
    with refused(ALREADY):
        retract(game, lambda: game.do(TakeBack(unit="a")))


def test_the_limit_is_for_each_unit_and_starts_afresh_each_round():
    game = tactics.Game("A> . . X< / B> . . .")
    retract(game, lambda: game.move("a", 1, 0))
    retract(game, lambda: game.move("b", 1, 1))
    game.wait("a").wait("x").wait("b", *tactics.HOME_FIRST)
    assert game.move("a", 1, 0).do(TakeBack(unit="a"))["a"].tile == (0, 0)


def test_placing_a_unit_in_its_zone_is_no_move():
    game = tactics.Game("A> . X< / . . .", initiative=())
    for _ in range(2):
        retract(game, lambda: game.do(Place(unit="a", to="0,1", facing="east")))
    assert game["a"].tile == (0, 0)


def test_a_figure_takes_one_move_back_but_may_turn_and_turn_back():
    game = confrontation.Game(confrontation.red("a", 50, 50), confrontation.blue("b", 90, 50)).turn("a")
    retract(game, lambda: game.move("a", 55, 50))
    retract(game, lambda: game.do(Face(figure="a", toward="50,60")))
    assert (game["a"].at, game["a"].deeds) == ((50, 50), ())
    with refused(f"a {ALREADY}"):
        retract(game, lambda: game.move("a", 50, 55))


def test_going_further_back_forgets_no_take_back():
    figures = (confrontation.red("a", 50, 50), confrontation.red("c", 50, 70, card="a"))
    game = confrontation.Game(*figures).turn("a")
    start = game.state
    game.move("c", 55, 70)
    retract(game, lambda: game.move("a", 55, 50))
    game.state = game.game.rules.retracted(start, game.state)
    with refused(f"a {ALREADY}"):
        retract(game, lambda: game.move("a", 50, 55))
